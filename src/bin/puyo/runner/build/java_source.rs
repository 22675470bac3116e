//! What must be known of a Java file before the compiler will take it.

/// The class after which the compiler wants the file named.
pub fn public_class(source: &str) -> Option<String> {
    declared_classes(source).into_iter().find(|&(_, is_public)| is_public).map(|(name, _)| name)
}

/// The outermost classes, and whether each is public.
pub fn declared_classes(source: &str) -> Vec<(String, bool)> {
    let code = outermost_code(source);
    let declared = |declaration: &str| {
        let words = declaration.split(|letter| !is_in_name(letter)).filter(|word| !word.is_empty());
        let words: Vec<_> = words.collect();
        let at = words
            .iter()
            .position(|word| ["class", "interface", "enum", "record"].contains(word))?;
        Some(((*words.get(at + 1)?).to_owned(), words[..at].contains(&"public")))
    };
    code.split([';', '}']).filter_map(declared).collect()
}

/// Whether a method stands outside every class. The file is then a class of the file's own name.
pub fn is_compact(source: &str) -> bool {
    outermost_code(source).split(|letter| !is_in_name(letter)).any(|word| word == "void")
}

/// The source with its public class made less so, which frees the file to have any name.
pub fn without_public(source: &str) -> String {
    let code = outermost_code(source);
    let is_word = |&at: &usize| {
        !code[..at].ends_with(is_in_name) && !code[at + "public".len()..].starts_with(is_in_name)
    };
    let mut source = source.to_owned();
    if let Some(at) = code.match_indices("public").map(|(at, _)| at).find(is_word) {
        source.replace_range(at..at + "public".len(), "      ");
    }
    source
}

fn is_in_name(letter: char) -> bool {
    letter.is_alphanumeric() || "_$".contains(letter)
}

/// The source with spaces in place of its comments, its literals and whatever is in braces.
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
            let after = inside.as_str().strip_prefix(end).unwrap_or_default();
            code += &" ".repeat(rest.len() - after.len());
            rest = after;
            continue;
        }
        depth += i32::from(letter == '{') - i32::from(letter == '}');
        if depth == 0 {
            code.push(letter);
        } else {
            code += &" ".repeat(letter.len_utf8());
        }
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
    assert_eq!(without_public(source), source.replace("public final", "       final"));
    let compact = "public void main() { } record Cell(int row) { }";
    assert!(is_compact(compact) && !is_compact(source) && public_class(compact).is_none());
    assert_eq!(public_class("class Main { public static class Inner {} } /* "), None);
}
