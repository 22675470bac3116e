//! Java and Kotlin. A class may have any name, and any package.

use std::io::Write;
use std::path::Path;

use super::DEFINES;
use super::java_source::{declared_classes, is_compact, public_class, without_public};
use super::toolbox::find;
use super::workshop::{Stop, Workshop, argument, beside};
use crate::runner::built::Launches;
use crate::runner::launch::Launch;
use crate::runner::limits::MB;
use crate::runner::source::{SourceFile, Toolchain};
use crate::runner::text::TOOLS;

/// Short runs want a JVM that starts quickly, and leaves no files about.
const QUICK_START: [&str; 3] = ["-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData"];
/// The online judge's heap. The memory limit is on what is used of it.
const HEAP: u64 = 1920 * MB;
const CLASSES: &str = "classes";
const JAR: &str = "program.jar";

pub fn java(shop: &mut Workshop) -> Result<Launches, Stop> {
    let is_java = |file: &SourceFile| Toolchain::of(&file.path) == Some(Toolchain::Java);
    for (index, file) in shop.files.iter_mut().enumerate().filter(|(_, file)| is_java(file)) {
        name_for_javac(file, index);
    }
    shop.copy_source()?;
    let sources = shop.files.iter().filter(|file| is_java(file)).map(|file| argument(&file.path));
    shop.compile(&with_server(shop, &shop.tool)?.with(sources))?;

    let Some(main) = main_class(shop) else {
        return Err(Stop::Rejected(say!(
            "no class has a main method",
            "main 메서드가 있는 클래스가 없습니다"
        )));
    };
    let (jvm, classes, jar) = (jvm(shop)?, beside(CLASSES), beside(JAR));
    // On Windows the launcher's arguments pass through a code page, and a jar's manifest does not.
    let target = if main.is_ascii() {
        vec![&main[..]]
    } else {
        shop.supervisor.write(shop.built(JAR), jar_that_starts(&main)?)?;
        vec!["-jar", &jar]
    };
    let jvm = jvm.with(["-cp", &classes]);
    let server = Some(jvm.with([format!("{TOOLS}.Serve")]).with(&target));
    Ok(Launches { cold: jvm.with(target), server, probe: None })
}

pub fn kotlin(shop: &mut Workshop) -> Result<Launches, Stop> {
    // The compiler makes a class name of a file's name, and its launcher splits words.
    let is_kotlin = |file: &SourceFile| Toolchain::of(&file.path) == Some(Toolchain::Kotlin);
    let is_plain = |letter: char| letter.is_ascii_alphanumeric() || "._/".contains(letter);
    for (index, file) in shop.files.iter_mut().enumerate().filter(|(_, file)| is_kotlin(file)) {
        if !file.path.to_string_lossy().chars().all(is_plain) {
            file.path = format!("{}.kt", spare_name(index)).into();
        }
    }
    shop.copy_source()?;
    // Without a Java compiler there is no server, and every run is cold.
    let server = jdk_tool(shop, "javac").map(|javac| with_server(shop, &javac)).transpose()?;
    let has_server = server.is_some_and(|javac| shop.compile(&javac).is_ok());

    let (jar, temporary) = (beside(JAR), format!("-J-Djava.io.tmpdir={}", beside("")));
    let sources = shop.files.iter().filter(|file| is_kotlin(file)).map(|file| &file.path);
    let compiler = shop.compiler(&shop.tool).with(QUICK_START.map(|option| format!("-J{option}")));
    shop.compile(&compiler.with([&temporary, "-include-runtime", "-d", &jar]).with(sources))?;

    let jvm = jvm(shop)?;
    let path = [beside(CLASSES), jar.clone()].join(if cfg!(windows) { ";" } else { ":" });
    let server =
        has_server.then(|| jvm.with(["-cp", &path, &format!("{TOOLS}.Serve"), "-jar", &jar]));
    Ok(Launches { cold: jvm.with(["-jar", &jar]), server, probe: None })
}

/// Gives a file the name that `javac` wants for it, and can be told.
fn name_for_javac(file: &mut SourceFile, index: usize) {
    let stem = file.path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    // Java's keywords are in small letters.
    let could_be_a_class = stem.starts_with(|letter: char| letter.is_ascii_uppercase())
        && stem.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_');
    let name = if is_compact(&file.text) {
        if could_be_a_class { stem } else { spare_name(index) }
    } else {
        public_class(&file.text).unwrap_or(stem)
    };
    file.path.set_file_name(format!("{name}.java"));
    // There its arguments pass through a code page, which may have no Hangul.
    if cfg!(windows) && !file.path.as_os_str().is_ascii() {
        if !name.is_ascii() {
            file.text = without_public(&file.text);
        }
        file.path =
            format!("{}.java", if name.is_ascii() { name } else { spare_name(index) }).into();
    }
}

fn spare_name(index: usize) -> String {
    if index == 0 { "Main_".to_owned() } else { format!("Part_{index}") }
}

/// The class to start. One in the main file comes before one in another.
fn main_class(shop: &Workshop) -> Option<String> {
    let main = &shop.files[0];
    let declared = declared_classes(&main.text);
    let rank = |class: &String| {
        let name = class.rsplit('.').next().unwrap_or_default();
        let outermost = name.split('$').next();
        let is_declared = declared.iter().any(|(declared, _)| Some(&declared[..]) == outermost);
        let is_named_alike = main.path.file_stem() == Some(name.as_ref());
        (!is_named_alike, !is_declared, name != "Main", class.contains('$'), class.clone())
    };
    let classes = classes_with_main(&shop.built(CLASSES)).into_iter();
    classes.filter(|class| !class.starts_with(TOOLS)).min_by_key(rank)
}

/// A tool of the JDK that the compiler belongs to. Another on `PATH` may be older.
fn jdk_tool(shop: &Workshop, name: &str) -> Option<Launch> {
    let home = shop.tool.variables.get(std::ffi::OsStr::new("JAVA_HOME"))?;
    let tool = find(Path::new(home).join("bin").join(name))?;
    Some(Launch { words: vec![tool.into()], ..shop.tool.clone() })
}

/// A command that compiles the warm runtime's server, and any file that is added to it.
fn with_server(shop: &Workshop, javac: &Launch) -> anyhow::Result<Launch> {
    shop.write_tool("Serve.java", include_str!("tools/Serve.java"))?;
    shop.write_tool("System.java", include_str!("tools/System.java"))?;
    shop.supervisor.write(shop.built(CLASSES).join(".keep"), "")?;
    let classes = beside(CLASSES);
    Ok(shop
        .compiler(javac)
        .with(QUICK_START.map(|option| format!("-J{option}")))
        // An annotation processor would be a program that runs inside the compiler.
        .with(["-J-Xss64m", "-proc:none", "-encoding", "UTF-8", "-cp", &classes, "-d", &classes])
        .with(["Serve", "System"].map(|class| format!("../{TOOLS}/{class}.java"))))
}

fn jvm(shop: &Workshop) -> anyhow::Result<Launch> {
    let missing = || anyhow::anyhow!(crate::runner::process::cannot_run("java".as_ref()));
    // An array must fit in the heap's old part, which is two thirds of it.
    let heap = format!("-Xmx{}m", HEAP.max(3 * shop.limits.memory) / MB);
    // A small first heap keeps garbage from counting against the limit, however large the machine.
    let sizes = [&heap, "-Xms64m", "-Xss512m"];
    let places = ["-Dfile.encoding=UTF-8", "-Djava.io.tmpdir=."];
    let java = shop.runner(&jdk_tool(shop, "java").ok_or_else(missing)?);
    Ok(java.with([&QUICK_START[..], &DEFINES, &sizes, &places].concat()))
}

/// A jar that holds nothing but the name of the class to start, and where the classes are.
fn jar_that_starts(class: &str) -> anyhow::Result<Vec<u8>> {
    let mut jar = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    jar.start_file("META-INF/MANIFEST.MF", zip::write::SimpleFileOptions::default())?;
    write!(jar, "Manifest-Version: 1.0\nClass-Path: {CLASSES}/\nMain-Class: {class}\n")?;
    Ok(jar.finish()?.into_inner())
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
