//! Boards as posts, programs and terminals give them: the board itself or an error, never another.

use proptest::prelude::*;
use puyochain::notation::{Format, Item, ReadError, ReadOptions, Reader, read_one, write};
use puyochain::{Board, Cell, Position, Spot};

use crate::common::{boards, seeded};

const ROWS: [&str; 4] = ["..G...", ".OGB.Y", "BRRBYY", "ORGGBP"];

type Dress = fn(&[&str]) -> String;

fn each(rows: &[&str], line: impl Fn(usize, &str) -> String) -> String {
    rows.iter().enumerate().map(|(index, row)| line(rows.len() - index, row) + "\n").collect()
}

/// The rows with other signs for `.RGBYPO`.
fn respelt(rows: &[&str], signs: [&str; 7]) -> String {
    each(rows, |_, row| row.chars().map(|cell| signs[".RGBYPO".find(cell).unwrap()]).collect())
}

fn spaced(row: &str, gap: &str) -> String {
    row.chars().map(String::from).collect::<Vec<_>>().join(gap)
}

fn blanks(row: &str) -> String {
    row.replace('.', " ")
}

fn full_width(text: &str) -> String {
    let wide =
        |sign: char| char::from_u32(sign as u32 + 0xfee0).filter(|_| sign.is_ascii_graphic());
    text.chars().map(|sign| wide(sign).unwrap_or(sign)).collect()
}

/// The rows as a sheet's, with nothing in an empty cell.
fn fields(row: &str, gap: &str) -> String {
    spaced(row, gap).replace('.', "")
}

/// The board's columns, floor first.
fn columns(rows: &[&str]) -> Vec<Vec<char>> {
    (0..6).map(|at| rows.iter().rev().map(|row| row.as_bytes()[at].into()).collect()).collect()
}

/// Forms that mean one thing.
const PLAIN: &[Dress] = &[
    |rows| respelt(rows, ["＿", "赤", "緑", "青", "黄", "紫", "邪"]),
    |rows| respelt(rows, ["・", "赤", "緑", "青", "黄", "紫", "＠"]),
    |rows| respelt(rows, ["⬛\u{fe0f}", "🔴", "🟢", "🔵", "🟡", "🟣", "⚪\u{fe0f}"]),
    |rows| respelt(rows, ["⬜ ", "🟥 ", "🟩 ", "🟦 ", "🟨 ", "🟪 ", "⚪ "]),
    |rows| {
        let (red, green, blue) = (":red_circle:", ":green_circle:", ":blue_circle:");
        let (yellow, purple) = (":yellow_circle:", ":purple_circle:");
        respelt(rows, [":black_large_square:", red, green, blue, yellow, purple, ":white_circle:"])
    },
    |rows| rows.join("\n").replace('O', "@"),
    |rows| each(rows, |_, row| format!("\"{}\"", blanks(row))),
    |rows| format!("{:?}", rows.iter().map(|row| blanks(row)).collect::<Vec<_>>()),
    |rows| format!("Field f(\n{});", each(rows, |number, row| format!("  {row:?} // {number}"))),
    |rows| format!("Field f(\"{}\");", blanks(&rows.join("\"\n\t\""))),
    |rows| format!("String s = \"{}\";", rows.join("\\n\" +\n\"")),
    |rows| format!("board = ['{}']  # test", rows.join("',\n         '")),
    |rows| format!("let field = from_str(\"{}\");", rows.concat()),
    |rows| each(rows, |number, row| format!("/* {number} */ {row:?},")),
    |rows| each(rows, |_, row| format!("    b{row:?},")),
    |rows| each(rows, |number, row| format!("map[{number}] = {row:?}.toCharArray();")),
    |rows| {
        let lists = each(rows, |_, row| format!("{{'{}'}},", spaced(row, "', '")));
        format!("char map[][6] =\n{{\n{lists}}};")
    },
    |rows| each(rows, |number, row| format!("{number:2} |{row}|")) + "   +------+\n    123456",
    |rows| {
        let sides = each(rows, |number, row| format!("│{}│ {number}", blanks(row)));
        format!(" abcdef\n┌──────┐\n{sides}└──────┘")
    },
    |rows| {
        let table = each(rows, |number, row| format!("| {number} | {} |", spaced(row, " | ")));
        format!("| | 1 | 2 | 3 | 4 | 5 | 6 |\n|---|---|---|---|---|---|---|\n{table}")
    },
    |rows| each(rows, |number, row| format!("{number}. {row}")),
    |rows| each(rows, |number, row| format!("{number}: {}", spaced(row, " "))),
    |rows| format!("$ cat in.txt\n{}\n$ ./a.out < in.txt\n3\nme@pc:~$", rows.join("\n")),
    |rows| {
        format!(
            "11559번\n왜 틀렸을까요......\n예제 입력 1 복사\n{}\nOutput\n3\nSorry. Thanks!",
            rows.join("\n")
        )
    },
    |rows| {
        format!("#1 try\n# Bobby\n########\n#RRGGBB\n{} #\n# R R G G . .", rows.join("\n#note\n"))
    },
    |rows| format!("python\nBFS\nPUYO\nsol.py\n{}\nwrong: 2\nWRONG!\nphp", rows.join("\n")),
    |rows| format!("/**\n * A test.\n *\n{} */", each(rows, |_, row| format!(" * {row}"))),
    |rows| format!("/* {} */", rows.join("\n * ")),
    |rows| each(rows, |_, row| format!("- {row}")),
    |rows| format!("const board = dedent`{}`.split('\\n');", rows.join("\n")),
    |rows| format!("rows = '''{}'''.strip().split()", rows.join("\n")),
    |rows| format!("let board = r#\"{}\"#;", rows.join("\n")),
    |rows| each(rows, |number, row| format!("{number};{}", fields(row, ";"))),
];

/// Sheets, in which an empty row looks like the gap between two boards.
const SHEETS: &[Dress] = &[
    |rows| each(rows, |_, row| fields(row, ",")),
    |rows| each(rows, |_, row| fields(row, "\t")) + "\t\t\t\t\t\n",
    |rows| each(rows, |_, row| format!("\"{}\"", fields(row, "\",\""))),
    |rows| each(rows, |_, row| format!("['{}'],", fields(row, "', '"))),
    |rows| {
        let table = each(rows, |_, row| format!("| {} |", fields(row, " | ")));
        format!("| A | B | C | D | E | F |\n|---|---|---|---|---|---|\n{table}")
    },
];

/// Forms that may be refused.
const DOUBTFUL: &[Dress] = &[
    |rows| rows.join("\n") + " <- the floor",
    |rows| rows.join("\n").to_lowercase() + " ← 여기가 바닥입니다",
    |rows| each(rows, |_, row| spaced(row, " ")).trim_end().to_owned() + " (this is the floor)",
    |rows| rows.join("\n") + "someone@machine:~/judge$ ",
    |rows| rows.join("\n") + r"C:\Users\someone>",
    |rows| rows.join("\n") + " https://www.puyop.com/s/980",
    |rows| format!("someone@machine:~$ echo \"{}\" | puyo", rows.join("\n")),
    |rows| format!("제가 만든 반례는 이것입니다:{}", rows.join("\n")),
    |rows| each(rows, |number, row| format!("#{number} {row}")),
    |rows| each(rows, |_, row| format!("#{row}#")) + "########",
    |rows| each(rows, |number, row| format!("{number} | {}", spaced(&row.replace('O', "#"), " "))),
    |rows| each(rows, |_, row| format!("{:?},", blanks(row).replace('O', "#"))),
    |rows| format!("\"{}\" is the floor", blanks(&rows.join("\"\n\""))),
    |rows| rows.join("\n").replace('O', "#"),
    |rows| rows.join("\n").replace('O', "N"),
    |rows| rows.join("\n").replace('O', "J").to_lowercase(),
    |rows| rows.join("\n").replace('.', "_"),
    |rows| rows.join("\n").replace('.', "-"),
    |rows| respelt(&rows[..1], ["0", "1", "2", "3", "4", "5", "6"]) + &rows[1..].join("\n"),
    |rows| respelt(&rows[..1], ["⚫", "🍎", "🍏", "🐳", "🍋", "🍇", "💀"]) + &rows[1..].join("\n"),
    |rows| rows.join("\n") + "\nRB YG GG",
    |rows| format!("['RB', 'YG', 'GG']\n{}", rows.join("\n")),
    |rows| format!("f({:?});\nqueue(\"RBYGGG\");", rows.concat()),
    |rows| each(rows, |_, row| format!("{row}   {row}")),
    |rows| each(rows, |_, row| format!("{row} {row} {row}")),
    |rows| each(rows, |_, row| format!("{row}{row}")),
    |rows| each(rows, |_, row| format!("|{row}| -> |{row}|")),
];

/// Every position in the input, or its first error.
fn read_all(input: &[u8]) -> Result<Vec<Position>, ReadError> {
    let mut reader = Reader::new(ReadOptions::default());
    let items = [reader.feed(input), reader.finish()].concat();
    let positions = |item| match item {
        Item::Boards(boards) => {
            boards.into_iter().map(|board| Ok(Board::from(board).into())).collect()
        }
        Item::Position { position, .. } => vec![Ok(position)],
        Item::Error(error) => vec![Err(error)],
        _ => vec![],
    };
    items.into_iter().flat_map(positions).collect()
}

fn position(text: &str) -> Position {
    text.parse().unwrap_or_else(|error| panic!("{text}: {error}"))
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_board_in_any_dress_is_itself_or_an_error(board in boards(&[Cell::Nuisance]), kept in 2..=13usize) {
        let all = board.rows();
        let rows: Vec<_> = all[13 - kept..].iter().map(String::as_str).collect();
        let clean = vec![position(&rows.join("\n"))];
        for dress in PLAIN {
            prop_assert_eq!(read_all(dress(&rows).as_bytes()), Ok(clean.clone()), "{}", dress(&rows));
        }
        for dress in DOUBTFUL {
            let read = read_all(dress(&rows).as_bytes());
            prop_assert!(read.is_err() || read == Ok(clean.clone()), "{}", dress(&rows));
        }
    }

    #[test]
    fn boards_in_a_sheet_or_back_to_back_read_one_by_one(
        mut boards in prop::collection::vec(boards(&[Cell::Nuisance]), 2..5),
        times in prop::sample::select(&[1, 12][..]),
    ) {
        // A floor with an empty cell under it is what shows where a board ends.
        for board in &mut boards {
            board.settle();
            (board[Spot::new(0, 0)], board[Spot::new(0, 12)]) = (Cell::Nuisance, Cell::Empty);
        }
        let all: Vec<Position> = boards.iter().cloned().map(Position::from).collect();
        let unbroken: String = boards.iter().map(|board| board.rows().join("\n") + "\n").collect();
        let read = read_all(unbroken.repeat(times).as_bytes());
        prop_assert_eq!(read, Ok(vec![all.clone(); times].concat()), "{}", unbroken);
        for dress in SHEETS {
            let sheet = |board: &Board| dress(&board.to_string().lines().collect::<Vec<_>>());
            let text = boards.iter().map(sheet).collect::<Vec<_>>().join(",,,,,\n");
            prop_assert_eq!(read_all(text.as_bytes()), Ok(all.clone()), "{}", text);
        }
    }

    #[test]
    fn a_board_in_a_code_page_is_itself_or_an_error(board in boards(&[]), wide in 0..13usize) {
        let mut rows = board.rows();
        let (dotted, all_wide) = (rows.join("\n").replace("...", "…"), full_width(&rows.join("\n")));
        rows[wide] = full_width(&rows[wide]);
        for text in [dotted, all_wide, rows.join("\n")] {
            for page in [encoding_rs::EUC_KR, encoding_rs::SHIFT_JIS] {
                let read = read_all(&page.encode(&text).0);
                prop_assert!(read.is_err() || read == Ok(vec![board.clone().into()]), "{page:?}\n{text}");
            }
        }
    }

    #[test]
    fn a_link_broken_anywhere_is_itself_or_an_error(board in boards(&[Cell::Nuisance]), cut: prop::sample::Index) {
        let game = position(&format!("{board}\npairs: RB GG\nmoves: 1U"));
        for format in [Format::Puyop, Format::Ishikawa, Format::Nexus, Format::Pon2] {
            let link = write(&game, format).unwrap().text;
            let (head, tail) = link.split_at(cut.index(link.len()));
            let read = read_all(format!("{head}\n{tail}\n").as_bytes());
            prop_assert!(read.is_err() || read == Ok(vec![position(&link)]), "{head}\n{tail}");
        }
    }
}

#[test]
fn each_doubt_names_its_cause() {
    let (board, twelve) = (ROWS.join("\n"), [&["......"; 8][..], &ROWS].concat());
    for (text, code, values) in [
        (format!("{board} <- floor"), "shared_line", &[][..]),
        (format!("{board}\n#RGGBP"), "unknown_cell", &["#", "#=O"]),
        (format!("000200\n{board}"), "unknown_cell", &["0", "0=."]),
        (format!("{board}\nRB YG GG"), "missing_key", &["pairs", "pairs"]),
        (format!("{board}\nNEXT: RBYG"), "missing_key", &["pairs", "pairs"]),
        (format!("{board}\npairs: RB YG\n1U 2R"), "missing_key", &["moves", "moves"]),
        (format!("{board}\npairs: RBYG\nRBYGGG"), "between_rows", &[]),
        (format!("{board}\npairs RB"), "misspelt_key", &["pairs", "pairs"]),
        (format!("{board}\ngaol: chain 2"), "misspelt_key", &["gaol", "goal"]),
        (format!("{board}\ngoal: chain 2\nclear all"), "wrapped_key", &["goal"]),
        (format!("{board}\npairs: RX"), "bad_pair", &[]),
        (each(&ROWS, |_, row| format!("{row} | {row}")), "side_by_side", &["2", "12x12"]),
        (format!("{board}\n# the next\n{board}"), "split_rows", &["12"]),
        (format!("{ROWS:?}\n{ROWS:?}"), "grouped_rows", &[]),
        (format!("{:?}", [ROWS; 2]), "grouped_rows", &[]),
        (format!("{:?}", columns(&twelve)), "grouped_rows", &[]),
        (columns(&twelve).iter().map(|it| format!("{it:?}\n")).collect(), "grouped_rows", &[]),
        (
            columns(&twelve).iter().map(|it| String::from_iter(it) + " ").collect(),
            "grouped_rows",
            &[],
        ),
        (
            format!(
                "{:?}",
                ["RG", "B", "YYG", "RRB", "G", "BB"].map(|it| Vec::from_iter(it.chars()))
            ),
            "row_length",
            &[],
        ),
        (format!("{board}\nWhoops"), "word_or_row", &[]),
        (format!("Oh, boy!\nSorry.\n{board}"), "word_or_row", &[]),
        (twelve.join("\n") + "\ngrrrrr", "word_or_row", &[]),
        (twelve.join("\n").to_lowercase() + "\nwwwwww", "word_or_row", &[]),
        (format!("{board}\nRRXGGB"), "unknown_cell", &["X", "X=O"]),
        (format!("{board}\nrryg"), "row_length", &["4", "6"]),
        (format!("{board}\nRRR\u{fffd}\u{fffd}"), "unknown_cell", &[]),
        (",,R,G,,,checked\n,,R,G,,\n".to_owned(), "shared_line", &[]),
        (",,R,G,,,\n".to_owned(), "row_length", &["7", "6"]),
        (",,R,X,,\n".to_owned(), "unknown_cell", &["X", "X=O"]),
        (format!("{{\\rtf1\\ansi\n{board}}}"), "document", &[]),
        ("PK\x03\x04\x14\0".to_owned(), "document", &[]),
        ("puyop.com/s/998\n99".to_owned(), "wrapped_link", &[]),
        (r#"{"pairs": ["RB"], "players": []}"#.to_owned(), "match", &[]),
        ("GIF89a\n......\n".to_owned(), "picture", &[]),
        (
            format!(
                "{{\"rows\": [],\n{}\"z\": 0}}",
                format!("\"{}\": {{}},\n", "a".repeat(1000)).repeat(1100)
            ),
            "json_too_long",
            &["1"],
        ),
    ] {
        let error = text.parse::<Position>().unwrap_err();
        assert_eq!(error.code(), code, "{error}");
        assert!(values.is_empty() || error.values() == values, "{error:?}");
    }
}

#[test]
fn letters_once_told_hold_in_rows_pairs_and_json() {
    let mut options = ReadOptions::default();
    options.letters = "0=.,1=R,2=G,3=B,4=Y,5=P,#=O".parse().unwrap();
    let digits = respelt(&ROWS, ["0", "1", "2", "3", "4", "5", "#"]);
    let rows: Vec<_> = digits.lines().collect();
    for text in [
        format!("# a comment\n{digits}pairs: 13 # another"),
        each(&rows, |number, row| format!("{number} |{row}|")) + "pairs: RB",
        format!("{{\"rows\": {rows:?}, \"pairs\": [\"13\"]}}"),
    ] {
        let read = read_one(text.as_bytes(), options).map(|(position, _)| position);
        assert_eq!(read, Ok(position(&(ROWS.join("\n") + "\npairs: RB"))), "{text}");
    }
}

#[test]
fn wrapped_lists_arrays_and_runs_read() {
    let rows = [&["......"; 8][..], &ROWS].concat();
    let board = position(&rows.join("\n"));
    for across in 2..12 {
        let lines: Vec<_> = rows.chunks(across).map(|rows| rows.join("', '")).collect();
        assert_eq!(position(&format!("['{}']", lines.join("',\n '"))), board, "{across}");
        assert_eq!(position(&lines.join("\n").replace("', '", " ")), board, "{across}");
    }
    let array = serde_json::json!([{ "rows": ROWS }, { "rows": ROWS, "drops": [] }]);
    for text in [format!("{array}"), format!("{array:#}")] {
        assert_eq!(read_all(text.as_bytes()), Ok(vec![board.clone(); 2]), "{text}");
    }
    assert_eq!(
        position("R.....\npairs: GB赤黄\nmoves: 6U4U"),
        position("R.....\npairs: GB RY\nmoves: 6U 4U")
    );
}

#[test]
fn a_row_after_a_whole_boards_key_lines_starts_the_next_board() {
    for text in ["RRR...\npairs: RB\ngoal: chain 1", "size: 3x2\nRG.\ngoal: chain 1"] {
        let written = format!("# A puzzle\n{}# Its link\n", position(text));
        assert_eq!(read_all(written.repeat(3).as_bytes()), Ok(vec![position(text); 3]));
    }
}

#[test]
fn a_row_that_the_guessed_encoding_garbles_asks_for_utf_8() {
    let without_a_mark = ROWS.join("\n").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [without_a_mark, b"RG....\nRRR\x85\xff\n".to_vec()] {
        let error = read_all(&bytes).unwrap_err();
        assert!(error.message().contains("UTF-8"), "{error}");
    }
}

#[test]
fn a_title_in_a_code_page_is_shown_as_written() {
    for (page, title) in
        [(encoding_rs::SHIFT_JIS, "三連鎖の例"), (encoding_rs::EUC_KR, "예제 입력 1")]
    {
        let bytes = page.encode(&format!("{title}\n{}", ROWS.join("\n"))).0.into_owned();
        let (_, notes) = read_one(&bytes, ReadOptions::default()).unwrap();
        assert_eq!((notes[0].code(), notes[0].values()), ("skipped", &[title.to_owned()][..]));
    }
}
