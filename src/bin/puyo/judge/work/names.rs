//! What the names of files and folders tell.

use super::node::Node;

/// How each report that is written to a file starts.
pub const REPORT_HEADING: &str = "puyo judge: ";

/// What systems leave in any folder, beside hidden files. These lists are in lower case.
const LITTER: [&str; 4] = ["__macosx", "__pycache__", "thumbs.db", "desktop.ini"];
/// Folders of packages and of what was built.
const TOOL_FOLDERS: [&str; 13] = [
    "_deps",
    "build",
    "cmakefiles",
    "debug",
    "dist",
    "node_modules",
    "obj",
    "out",
    "site-packages",
    "target",
    "vcpkg_installed",
    "venv",
    "x64",
];
/// What shows that a folder of any name is a Python environment, and the folders that it then has.
const ENVIRONMENT_MARKS: [&str; 2] = ["pyvenv.cfg", "conda-meta"];
const ENVIRONMENT_FOLDERS: [&str; 10] =
    ["bin", "dlls", "etc", "include", "lib", "lib64", "library", "scripts", "share", "tools"];

pub fn is_litter(node: &Node) -> bool {
    node.name.starts_with('.') || LITTER.contains(&node.name.to_lowercase().as_str())
}

pub fn is_tool_folder(node: &Node) -> bool {
    let name = node.name.to_lowercase();
    node.is_folder() && (TOOL_FOLDERS.contains(&name.as_str()) || name.starts_with("cmake-build-"))
}

pub fn is_environment(children: &[Node]) -> bool {
    children.iter().any(|child| ENVIRONMENT_MARKS.contains(&child.name.as_str()))
}

/// What may be someone's work, of a folder's children. It can lie in an environment's own folder.
pub fn without_clutter(mut children: Vec<Node>) -> Vec<Node> {
    if is_environment(&children) {
        children.retain(|child| !ENVIRONMENT_FOLDERS.contains(&child.name.to_lowercase().as_str()));
    }
    children.retain(|child| !is_litter(child) && !is_tool_folder(child));
    children
}

/// Who sent a file that a course site has renamed, and what they called it.
///
/// Moodle writes `Name_12_assignsubmission_file_main.py`. Canvas writes `name_1234_5678_main.py`,
/// with `LATE_` after the name if it was, and `main-1.py` for a file that was sent again.
pub fn sender_and_name(name: &str) -> Option<(String, String)> {
    if let Some((sender, name)) = name.split_once("_assignsubmission_file_") {
        return (!name.is_empty()).then(|| (sender.to_owned(), name.to_owned()));
    }
    let is_number = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let parts: Vec<_> = name.split('_').collect();
    let at = parts.windows(3).position(|three| is_number(three[0]) && is_number(three[1]))?;
    let (sender, name) = (parts[..=at].join("_"), parts[at + 2..].join("_"));
    let (stem, extension) = name.split_once('.')?;
    let first_sent = stem.rsplit_once('-').filter(|(_, count)| is_number(count));
    Some((sender, format!("{}.{extension}", first_sent.map_or(stem, |(stem, _)| stem))))
}

/// A name that any system takes for a file's, and that does nothing to a terminal.
pub fn safe(name: &str) -> String {
    // Systems take 255 bytes, and a number and an extension may be added.
    const LONGEST: usize = 200;
    const DEVICES: [&str; 6] = ["con", "prn", "aux", "nul", "com", "lpt"];
    let is_unfit = |letter: char| letter.is_control() || "/\\<>:\"|?*".contains(letter);
    let name = puyochain::notation::printable(&name.replace(is_unfit, "_"));
    // The end is kept, as it has the extension.
    let start = name.char_indices().map(|(at, _)| at).find(|at| name.len() - at <= LONGEST);
    let name = &name[start.unwrap_or_default()..];
    let stem = name.split('.').next().unwrap_or_default().to_lowercase();
    let is_device = cfg!(windows) && DEVICES.contains(&stem.trim_end_matches(char::is_numeric));
    if stem.is_empty() || is_device { format!("_{name}") } else { name.to_owned() }
}

#[test]
fn a_course_sites_names_are_undone() {
    let cases = [
        ("Kim Min_12_assignsubmission_file_my_board.py", "Kim Min_12", "my_board.py"),
        ("kimmin_4021_90417_my_board-2.py", "kimmin_4021", "my_board.py"),
        ("kimmin_LATE_4021_90417_1_2_a.h", "kimmin_LATE_4021", "1_2_a.h"),
    ];
    for (renamed, sender, name) in cases {
        assert_eq!(sender_and_name(renamed), Some((sender.to_owned(), name.to_owned())));
    }
    for name in ["main.py", "2024_11559.py", "Kim_12_assignsubmission_file_"] {
        assert_eq!(sender_and_name(name), None);
    }
}
