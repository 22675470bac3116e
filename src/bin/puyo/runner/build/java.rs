//! Java and Kotlin. A class may have any name, and any package.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::DEFINES;
use super::workshop::{Launch, Stop, TOOLS, Workshop};
use crate::runner::limits::{MB, Runtime};

/// Short runs want a JVM that starts quickly, and leaves no files about.
const QUICK_START: [&str; 3] = ["-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData"];
/// The online judge's heap. The memory limit is on what is used of it.
const HEAP: u64 = 1920 * MB;
const CLASSES: &str = "classes";

pub fn java(shop: &mut Workshop) -> Result<Launch, Stop> {
    let compiler = shop.tool("Java", &["javac"])?;
    let jvm = jvm_beside(&compiler).map_or_else(|| shop.tool("Java", &["java"]), Ok)?;
    let public = public_class(&shop.text);
    let file = match &public {
        Some(class) => shop
            .write(format!("{class}.java"), &shop.text)
            .map(|()| format!("{class}.java").into())?,
        None => shop.copy_source()?,
    };
    let mut javac = with_server(shop, &compiler)?;
    shop.compile(javac.arg(file))?;

    let rank = |class: &String| {
        let name = class.rsplit('.').next();
        (name != public.as_deref(), name != Some("Main"), class.contains('$'), class.clone())
    };
    let classes = classes_with_main(&shop.folder.join(CLASSES)).into_iter();
    let Some(main) = classes.filter(|class| !class.starts_with(TOOLS)).min_by_key(rank) else {
        return Err(Stop::Rejected(say!(
            "no class has a main method",
            "main 메서드가 있는 클래스가 없습니다"
        )));
    };
    Ok(Launch {
        words: on_jvm(shop, &jvm, &["-cp", CLASSES, &main]),
        server: Some(on_jvm(shop, &jvm, &["-cp", CLASSES, &format!("{TOOLS}.Serve"), &main])),
        runtime: Runtime::Jvm,
    })
}

pub fn kotlin(shop: &mut Workshop) -> Result<Launch, Stop> {
    const JAR: &str = "program.jar";
    let (compiler, jvm) = (shop.tool("Kotlin", &["kotlinc"])?, shop.tool("Kotlin", &["java"])?);
    // Without a Java compiler there is no server, and every run is cold.
    let server_jvm = which::which("javac").ok().and_then(|javac| {
        let command = with_server(shop, &javac).ok()?;
        shop.compile(&command).ok().and(jvm_beside(&javac))
    });
    // The compiler makes a class name of the file's name, and its launcher splits words.
    let file = shop.copy_source()?.into_string().ok();
    let is_plain = |name: &String| {
        name.chars().all(|letter| letter.is_ascii_alphanumeric() || "._".contains(letter))
    };
    let file = file.filter(is_plain).unwrap_or_else(|| "Main.kt".to_owned());
    shop.write(&file, &shop.text)?;
    shop.compile(Command::new(compiler).args([
        "-J-XX:TieredStopAtLevel=1",
        &file,
        "-include-runtime",
        "-d",
        JAR,
    ]))?;

    let path = [CLASSES, JAR].join(if cfg!(windows) { ";" } else { ":" });
    Ok(Launch {
        words: on_jvm(shop, &jvm, &["-jar", JAR]),
        server: server_jvm
            .map(|jvm| on_jvm(shop, &jvm, &["-cp", &path, &format!("{TOOLS}.Serve"), "-jar", JAR])),
        runtime: Runtime::Jvm,
    })
}

/// The JVM that can load this compiler's classes. Another on `PATH` may be older.
fn jvm_beside(compiler: &Path) -> Option<PathBuf> {
    let is_link = compiler.is_symlink();
    let compiler = if is_link { compiler.canonicalize().ok()? } else { compiler.to_owned() };
    which::which(compiler.with_file_name("java")).ok()
}

/// A command that compiles the warm runtime's server, and any file that is added to it.
fn with_server(shop: &Workshop, compiler: &Path) -> anyhow::Result<Command> {
    let server = shop.write_tool("Serve.java", include_str!("tools/Serve.java"))?;
    let system = shop.write_tool("System.java", include_str!("tools/System.java"))?;
    shop.write(format!("{CLASSES}/.keep"), "")?;
    let mut command = Command::new(compiler);
    command.args(QUICK_START.map(|option| format!("-J{option}"))).arg("-J-Xss64m");
    command.args(["-encoding", "UTF-8", "-cp", CLASSES, "-d", CLASSES, &server, &system]);
    Ok(command)
}

fn on_jvm(shop: &Workshop, jvm: &Path, target: &[&str]) -> Vec<OsString> {
    // An array must fit in the heap's old part, which is two thirds of it.
    let heap = format!("-Xmx{}m", HEAP.max(3 * shop.limits.memory) / MB);
    // A small first heap keeps garbage from counting against the limit, however large the machine.
    let sizes = [&heap, "-Xms64m", "-Xss512m", "-Dfile.encoding=UTF-8"];
    let words = [&QUICK_START[..], &DEFINES, &sizes, target].concat();
    [jvm.into()].into_iter().chain(words.into_iter().map(OsString::from)).collect()
}

/// The binary names of the classes under `folder` that mention a `main` method.
fn classes_with_main(folder: &Path) -> Vec<String> {
    // How a class file's constant pool holds that name.
    const MAIN: &[u8] = b"\x01\x00\x04main";
    let mut classes = Vec::new();
    for path in std::fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
    {
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        if path.is_dir() {
            classes.extend(classes_with_main(&path).iter().map(|class| format!("{name}.{class}")));
        } else if std::fs::read(&path)
            .is_ok_and(|bytes| memchr::memmem::find(&bytes, MAIN).is_some())
        {
            classes.push(name.into_owned());
        }
    }
    classes
}

/// The class after which the compiler wants the file named.
fn public_class(source: &str) -> Option<String> {
    let code = outermost_code(source);
    let words = code.split(|letter: char| !letter.is_alphanumeric() && !"_$".contains(letter));
    let declaration = words.filter(|word| !word.is_empty()).skip_while(|&word| word != "public");
    declaration
        .skip_while(|word| !["class", "interface", "enum", "record"].contains(word))
        .nth(1)
        .map(str::to_owned)
}

/// The source without its comments, its literals and whatever is in braces.
fn outermost_code(mut rest: &str) -> String {
    const SKIPPED: [(&str, &str); 5] =
        [("//", "\n"), ("/*", "*/"), ("\"\"\"", "\"\"\""), ("\"", "\""), ("'", "'")];
    let (mut code, mut depth) = (String::new(), 0);
    while let Some(letter) = rest.chars().next() {
        if let Some((start, end)) = SKIPPED.into_iter().find(|(start, _)| rest.starts_with(start)) {
            let mut inside = rest[start.len()..].chars();
            while !inside.as_str().starts_with(end)
                && let Some(skipped) = inside.next()
            {
                if skipped == '\\' && start == end {
                    inside.next();
                }
            }
            rest = inside.as_str().strip_prefix(end).unwrap_or_default();
            code.push(' ');
            continue;
        }
        depth += i32::from(letter == '{') - i32::from(letter == '}');
        code.push(if depth == 0 { letter } else { ' ' });
        rest = &rest[letter.len_utf8()..];
    }
    code
}

#[test]
fn the_public_class_is_found_past_comments_literals_and_inner_classes() {
    let source = r#"package a.b; // public class No \
        /* public class No */ class Pair { public class No { char c = '}'; String s = "\"}"; } }
        @SuppressWarnings("public class No") public final class 뿌요_1{ }"#;
    assert_eq!(public_class(source).as_deref(), Some("뿌요_1"));
    assert_eq!(public_class("class Main { public static class Inner {} } /* "), None);
}
