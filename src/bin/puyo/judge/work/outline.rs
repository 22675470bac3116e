//! What a source file offers to others and needs of them, as far as a glance can tell.

use std::collections::HashSet;

use super::tokens::{self, is_word, unquoted};
use crate::runner::Toolchain;

/// Words without which a script can hardly read a board or print an answer.
const INPUT_AND_OUTPUT: [&str; 6] = ["print", "input", "stdin", "stdout", "console", "readline"];
const TEST_TOOLS: [&str; 7] =
    ["unittest", "pytest", "subprocess", "child_process", "junit", "assert", "describe"];
const TYPE_KEYWORDS: [&str; 6] = ["class", "interface", "enum", "record", "object", "typealias"];

#[derive(Default)]
pub struct Outline {
    /// Whether it has a `main` function, or is a script that does more than define things.
    pub runs: bool,
    /// Whether it may read or print. Only a script is ever found not to.
    pub talks: bool,
    pub has_test_tools: bool,
    /// How the paths of the files that it includes or imports might end.
    pub imports: Vec<String>,
    /// What the linker or the JVM can find in it by name, and what they must find for it.
    pub defines: HashSet<String>,
    pub needs: HashSet<String>,
    /// The last word of its package's name.
    pub package: Option<String>,
}

impl Outline {
    /// `toolchain` is `None` for a header. `stem` is the file's name, without its extension.
    pub fn of(toolchain: Option<Toolchain>, stem: &str, text: &str) -> Outline {
        let is_python = toolchain == Some(Toolchain::Python);
        let tokens = if is_python { tokens::of_python(text) } else { tokens::of_braces(text) };
        let code: Vec<_> = tokens.iter().copied().filter(|&token| token != "\n").collect();
        let has_any = |words: &[&str]| {
            code.iter().any(|&token| words.contains(&unquoted(token).unwrap_or(token)))
        };
        let mut outline = Outline {
            runs: code.windows(2).any(|pair| pair == ["main", "("]),
            talks: true,
            has_test_tools: has_any(&TEST_TOOLS),
            ..Outline::default()
        };
        match toolchain {
            None | Some(Toolchain::C | Toolchain::Cpp) => outline.read_c(&tokens),
            Some(Toolchain::Java | Toolchain::Kotlin) => outline.read_jvm(&tokens),
            Some(Toolchain::Rust) => outline.read_rust(&code, stem),
            Some(Toolchain::Python) => {
                outline.runs = text.lines().any(is_python_action);
                outline.talks = has_any(&INPUT_AND_OUTPUT);
                outline.read_python(&tokens);
            }
            Some(Toolchain::Javascript) => {
                outline.runs =
                    !has_any(&["export", "exports"]) || has_any(&["main", "stdin", "readFileSync"]);
                outline.talks = has_any(&INPUT_AND_OUTPUT);
                outline.read_javascript(&code);
            }
        }
        outline
    }

    fn read_c(&mut self, tokens: &[&str]) {
        let mut code = Vec::new();
        for line in tokens.split(|&token| token == "\n") {
            match line {
                ["#", "include", "<", path @ .., ">"] => self.imports.push(path.concat()),
                ["#", "include", path] => self.imports.extend(unquoted(path).map(str::to_owned)),
                ["#", ..] => {}
                _ => code.extend(line),
            }
        }
        let mut depth = 0_usize;
        for statement in code.split_inclusive(|token| [";", "{", "}"].contains(token)) {
            let function = function_in(statement).filter(|_| depth == 0);
            match statement {
                [.., "namespace", "{"] | [.., "namespace", _, "{"] | ["extern", _, "{"] => {}
                [.., "{"] => {
                    self.defines.extend(function);
                    depth += 1;
                }
                [.., "}"] => depth = depth.saturating_sub(1),
                _ => self.needs.extend(function),
            }
        }
    }

    fn read_jvm(&mut self, tokens: &[&str]) {
        let (mut depth, mut own) = (0, HashSet::<&str>::new());
        for (at, &token) in tokens.iter().enumerate() {
            let (rest, follows_dot) = (&tokens[at + 1..], tokens[..at].ends_with(&["."]));
            // A package's name, and a function's with the type that it extends, are short.
            let last_word_before = |ends: &[&str]| {
                rest.iter().take(32).take_while(|token| !ends.contains(token)).last()
            };
            let name = match token {
                "{" | "(" | "}" | ")" => {
                    depth += if ["{", "("].contains(&token) { 1 } else { -1 };
                    None
                }
                "package" => {
                    self.package = last_word_before(&[";", "\n"]).map(|&word| word.to_owned());
                    None
                }
                "fun" if depth == 0 => last_word_before(&["("]),
                "val" | "var" if depth == 0 => rest.first(),
                _ if TYPE_KEYWORDS.contains(&token) && !follows_dot => rest.first(),
                _ => None,
            };
            own.extend(name.copied());
            if depth == 0 {
                self.defines.extend(name.filter(|&&name| name != "main").map(|&name| name.into()));
            }
        }
        let words = tokens.iter().filter(|token| is_word(token) && !own.contains(**token));
        self.needs = words.map(|&word| word.to_owned()).collect();
    }

    fn read_rust(&mut self, code: &[&str], stem: &str) {
        // Cargo's build script has a `main` too.
        self.runs &= stem != "build";
        for window in code.windows(3) {
            if let ["mod", name, ";"] = window {
                for module in [name.to_string(), format!("{stem}/{name}")] {
                    self.imports.extend([format!("{module}.rs"), format!("{module}/mod.rs")]);
                }
            }
        }
    }

    fn read_python(&mut self, tokens: &[&str]) {
        let mut statements = tokens.split(|token| ["\n", ";", ":"].contains(token));
        while let Some(statement) = statements.next() {
            let Some(at) = statement.iter().position(|&token| token == "import") else { continue };
            let package = statement[..at].strip_prefix(&["from"]).unwrap_or_default();
            let mut names = statement[at + 1..].to_vec();
            while (names.first() == Some(&"(") && names.last() != Some(&")")
                || names.last() == Some(&"\\"))
                && let Some(more) = statements.next()
            {
                names.extend(more);
            }
            for name in names.split(|&token| token == ",") {
                let parts = package.iter().chain(name).take_while(|&&token| token != "as");
                let mut module = String::new();
                for part in parts.filter(|token| is_word(token)).take(super::node::DEEPEST) {
                    module += part;
                    self.imports.extend([format!("{module}.py"), format!("{module}/__init__.py")]);
                    module += "/";
                }
            }
        }
    }

    fn read_javascript(&mut self, code: &[&str]) {
        for window in code.windows(3) {
            if let ["require" | "import", "(", path] | [_, "from" | "import", path] = window
                && let Some(path) = unquoted(path).filter(|path| path.starts_with('.'))
            {
                self.imports.extend(["", ".js", "/index.js"].map(|end| format!("{path}{end}")));
            }
        }
        // This is what tells Node that a .js file is an ES module.
        if code.contains(&"import") {
            self.imports.push("package.json".to_owned());
        }
    }
}

/// The function that a statement declares or starts, with its class and how many commas it has.
fn function_in(statement: &[&str]) -> Option<String> {
    let (head, parameters) = statement.split_at(statement.iter().position(|&token| token == "(")?);
    let commas = parameters.iter().filter(|&&token| token == ",").count();
    match head {
        ["static", ..] | [] => None,
        [.., class, ":", ":", name] => Some(format!("{class}::{name}/{commas}")),
        [.., name] => Some(format!("{name}/{commas}")),
    }
}

/// Whether a line of Python, at the top level, calls something or starts a block that might.
fn is_python_action(line: &str) -> bool {
    let is_action = |statement: &[&str]| match statement {
        ["def" | "async" | "class" | "import" | "from" | "@", ..] => false,
        ["if" | "for" | "while" | "try" | "with", ..] => true,
        _ => statement.contains(&"("),
    };
    !line.starts_with(char::is_whitespace)
        && tokens::of_python(line).split(|&token| token == ";").any(is_action)
}
