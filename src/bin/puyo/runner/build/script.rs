//! Python and JavaScript.

use super::workshop::{Stop, Workshop, argument};
use crate::runner::built::Launches;
use crate::runner::launch::Launch;
use crate::runner::source::{SourceFile, Toolchain};

pub fn python(shop: &mut Workshop) -> Result<Launches, Stop> {
    let is_python = |file: &SourceFile| Toolchain::of(&file.path) == Some(Toolchain::Python);
    for file in shop.files.iter_mut().filter(|file| is_python(file)) {
        file.text = without_coding_line(&file.text);
    }
    shop.copy_source()?;
    let check = shop.write_tool("check.py", include_str!("tools/check.py"))?;
    let start = shop.write_tool("start.py", include_str!("tools/start.py"))?;
    let serve = shop.write_tool("serve.py", include_str!("tools/serve.py"))?;
    let python = shop.tool.with(["-B", "-X", "utf8"]);
    let modules = shop.files.iter().filter(|file| is_python(file)).map(|file| argument(&file.path));
    let found = shop.compile(&shop.compiler(&python).with(["-S"]).with([check]).with(modules))?;

    let mut found = found.lines();
    // The packages' start-up hooks take longer than most programs.
    let skips_packages = (found.next() == Some("standard")).then_some("-S");
    let mut python = Launch { stack: None, ..shop.runner(&python).with(skips_packages) };
    // A lone file such as queue.py must not hide the library's module, as it was Main.py online.
    if shop.files.len() > 1 {
        let main = shop.main();
        let folders = main.ancestors().skip(1).take(shop.files[0].path.components().count());
        python.set("PUYO_MODULES", std::env::join_paths(folders).map_err(anyhow::Error::from)?);
    }
    let imported = found.next().unwrap_or_default().split_whitespace();
    Ok(Launches {
        cold: python.with([start, shop.main()]),
        // The server forks.
        server: cfg!(unix).then(|| python.with([serve, shop.main()]).with(imported)),
        probe: None,
    })
}

/// The copy is in UTF-8, whatever a comment in its first two lines declares.
fn without_coding_line(text: &str) -> String {
    let is_declaration = |line: &str| line.trim_start().starts_with('#') && line.contains("coding");
    let lines = text.split_inclusive('\n').enumerate();
    lines
        .map(|(index, line)| if index < 2 && is_declaration(line) { "#\n" } else { line })
        .collect()
}

pub fn javascript(shop: &mut Workshop) -> Result<Launches, Stop> {
    // In KB. Node must not count on more than there is, and only Linux lets us raise that from 8 MB.
    const STACK: &str =
        if cfg!(target_os = "linux") { "--stack-size=65536" } else { "--stack-size=7000" };
    // Optimised code dies with its context, and takes longer to make than a run takes.
    const NO_OPTIMIZER: &str = "--no-opt";
    // This keeps `Function` from leading out of a context.
    const NO_EVAL: &str = "--disallow-code-generation-from-strings";
    // Node would look for links in the folders above, which may be closed to it.
    const AS_NAMED: [&str; 2] = ["--preserve-symlinks", "--preserve-symlinks-main"];
    shop.copy_source()?;
    // Otherwise a package.json above the temporary folder would decide how the files are read.
    let package = shop.supervisor.write("package.json", "{}")?;
    shop.tool.readable.push(package);
    let node = shop.tool.with(AS_NAMED);
    shop.compile(&shop.compiler(&node).with(["--check"]).with([shop.main()]))?;

    let as_on_linux = shop.write_tool("as-on-linux.cjs", include_str!("tools/as-on-linux.cjs"))?;
    let serve = shop.write_tool("serve.cjs", include_str!("tools/serve.cjs"))?;
    let node = shop.runner(&node).with([STACK, "--require"]).with([as_on_linux]);
    let is_script = shop.files.len() == 1 && shop.main().extension() != Some("mjs".as_ref());
    let server = is_script.then(|| node.with([NO_OPTIMIZER, NO_EVAL]).with([serve, shop.main()]));
    Ok(Launches { cold: node.with([shop.main()]), server, probe: None })
}
