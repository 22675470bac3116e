//! Reading text: what people paste gives the clean form's board, or an error that says where and
//! why.

use crate::common::{SAMPLE, board, boards, seeded};
use proptest::prelude::*;
use puyochain::notation::{Chunk, Format, Item, ReadOptions, Reader, Settle, read_one, write};
use puyochain::{Board, Cell, Color, Counter, Engine, Move, Options, Pair, Position, Step};

fn each_row(rewrite: impl Fn(&str) -> String) -> String {
    SAMPLE.lines().map(|row| rewrite(row) + "\n").collect()
}

fn joined(row: &str, separator: &str) -> String {
    row.chars().map(String::from).collect::<Vec<_>>().join(separator)
}

/// The sample with its line `number` (from one) replaced.
fn with_line(number: usize, line: &str) -> String {
    SAMPLE
        .lines()
        .enumerate()
        .map(|(index, row)| format!("{}\n", if index + 1 == number { line } else { row }))
        .collect()
}

/// Every board, note and error, with the fast parser's boards spelled as the tolerant reader's.
fn events(input: &[u8], options: ReadOptions, chunk_sizes: &[usize]) -> Vec<String> {
    let (mut reader, mut items, mut rest) = (Reader::new(options), Vec::new(), input);
    for &size in chunk_sizes.iter().cycle() {
        let Some(chunk) = rest.split_off(..size.min(rest.len())).filter(|chunk| !chunk.is_empty())
        else {
            break;
        };
        items.extend(reader.feed(chunk));
    }
    items.extend(reader.finish());
    let spelled = |item| match item {
        Item::Boards(boards) => boards.iter().map(ToString::to_string).collect(),
        Item::Position { position, .. } => vec![position.to_string()],
        Item::Note(note) => vec![format!("note: {note}")],
        Item::Error(error) => vec![format!("error: {error}")],
        _ => unreachable!(),
    };
    items.into_iter().flat_map(spelled).collect()
}

#[test]
fn pasted_forms_read_as_the_clean_one() {
    let rows: Vec<_> = SAMPLE.lines().collect();
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| {
        text.encode_utf16().flat_map(bytes).collect::<Vec<_>>()
    };
    let dotted = SAMPLE.replace("...", "…");
    let texts = [
        SAMPLE.trim_end().to_owned(),
        SAMPLE.replace('\n', "\r"),
        SAMPLE.replace('\n', "\r\n") + "\x1a",
        SAMPLE.replace('\n', "\r\r\n"),
        SAMPLE.replace('\n', "\n\n"),
        SAMPLE.replace('\n', "\u{2028}"),
        SAMPLE.replace('\n', ""),
        format!("\u{feff}{}", SAMPLE.to_lowercase()),
        format!("{rows:?}"),
        format!("{rows:#?}"),
        format!("```python\n{SAMPLE}```"),
        format!("```{}```", SAMPLE.trim_end()),
        format!("~~~\n{SAMPLE}~~~\n"),
        format!("Board 1\n012345\n{SAMPLE}Answer: 3"),
        format!("Sample\n{}", rows[8..].join("\n")),
        each_row(|row| format!("> {row}\u{a0}")),
        each_row(|row| format!("| {} |", joined(row, " | "))),
        each_row(|row| format!("[“{}”];", joined(row, "”,\t“"))),
        each_row(|row| format!("{row} # a remark")),
        each_row(|row| {
            row.chars().map(|cell| char::from_u32(cell as u32 + 0xfee0).unwrap()).collect()
        }),
        SAMPLE.replace('R', "\x1b[1;31mR\x1b[0m"),
        dotted.clone(),
    ];
    let encoded = [
        utf16(&format!("\u{feff}반례\n{SAMPLE}"), u16::to_be_bytes),
        utf16(&format!("\u{feff}{SAMPLE}"), u16::to_le_bytes),
        encoding_rs::EUC_KR.encode(&format!("예제 입력입니다\n{dotted}")).0.to_vec(),
        encoding_rs::SHIFT_JIS.encode(&format!("三連鎖の例です\n{dotted}")).0.to_vec(),
        encoding_rs::WINDOWS_1252.encode(&format!("entrée\n{SAMPLE}")).0.to_vec(),
    ];
    for input in texts.map(String::into_bytes).into_iter().chain(encoded) {
        let read = read_one(&input, ReadOptions::default()).map(|(position, _)| position);
        assert_eq!(read, Ok(board(SAMPLE).into()), "{}", String::from_utf8_lossy(&input));
    }
}

#[test]
fn doubtful_input_is_refused_with_its_place_and_cause() {
    for (text, code, line, column) in [
        (with_line(11, "RRYK.."), "unknown_cell", 11, 4),
        (with_line(9, " . Y . . 0 ."), "unknown_cell", 9, 10),
        (with_line(10, ".YG.."), "row_length", 10, 6),
        (with_line(10, ".YG...."), "row_length", 10, 7),
        (with_line(1, "___Y__"), "unknown_cell", 1, 1),
        (with_line(12, "R_____"), "unknown_cell", 12, 2),
        (with_line(12, "RRYG  "), "row_length", 12, 5),
        (with_line(5, "then this"), "between_rows", 5, 1),
        (with_line(5, ""), "split_rows", 6, 1),
        ("RRYG. .RRYGG.".to_owned(), "row_length", 1, 6),
        (format!("......\n......\n{SAMPLE}"), "row_count", 1, 1),
        (format!("{SAMPLE}\nRRRR..\n"), "lone_row", 14, 1),
        ("```\nRRRR..\n```\n```\nGGGG..\n```".to_owned(), "split_rows", 5, 1),
        ("R".repeat(70_000), "line_too_long", 1, 1),
        (format!("{SAMPLE}pairs: RB RX"), "bad_pair", 13, 8),
        (format!("{SAMPLE}pairs: RB\nmoves: 1U 2U"), "extra_moves", 14, 8),
        (format!("{SAMPLE}goal: chain 1\ngoal: chain 2"), "repeated_key", 14, 7),
        (format!("{SAMPLE}pairs: {}", "RB ".repeat(1001)), "bad_position", 13, 8),
        (format!("{SAMPLE}size: 3x4"), "late_size", 13, 7),
        ("size: 33x12\nRRRR".to_owned(), "bad_size", 1, 7),
    ] {
        let error = text.parse::<Board>().unwrap_err();
        let place = error.location().map(|place| (place.line, place.column));
        assert_eq!((error.code(), place), (code, Some((line, column))), "{error}\n{text}");
    }
    assert_eq!("# nothing\n".parse::<Board>().unwrap_err().code(), "no_board");
    assert_eq!(SAMPLE.repeat(2).parse::<Board>().unwrap_err().code(), "several_boards");
}

#[test]
fn a_queue_and_goal_may_stand_above_below_or_apart() {
    let keys = "Pairs: rb, YY\nmoves: - 2L\ndrops: 0 1 0 0 0 1 after 1\ngoal: \"3-chain\"\n";
    let written =
        format!("{SAMPLE}pairs: RB YY\nmoves: - 2L\ndrops: 0 1 0 0 0 1 after 1\ngoal: chain 3\n");
    for text in [
        format!("{SAMPLE}{keys}"),
        format!("{keys}{SAMPLE}"),
        format!("{SAMPLE}\n{keys}"),
        format!("{keys}\n{SAMPLE}"),
    ] {
        assert_eq!(text.parse::<Position>().unwrap().to_string(), written);
    }
    let link = "https://www.puyop.com/s/980";
    assert_eq!(format!("{link}\npairs: RB").parse::<Position>().unwrap_err().code(), "stray_key");
}

#[test]
fn a_floating_puyo_is_noted_once_and_stays_unless_settled() {
    let floating = with_line(3, "....B.");
    let (position, notes) = read_one(floating.as_bytes(), ReadOptions::default()).unwrap();
    assert_eq!(
        (position.to_string(), notes[0].code(), notes[0].line),
        (floating.clone(), "floating", 3)
    );
    assert!(notes[0].message.contains("column 5, row 10"));

    let many = SAMPLE.repeat(5) + &floating.repeat(5);
    let noted = |options| {
        events(many.as_bytes(), options, &[1000])
            .into_iter()
            .filter(|event| event.starts_with("note"))
            .count()
    };
    let mut settling = ReadOptions::default();
    settling.settle = Settle::Always;
    assert_eq!((noted(ReadOptions::default()), noted(settling)), (1, 0));
}

#[test]
fn a_bad_board_among_unbroken_ones_costs_only_itself() {
    for bad in 0..4 {
        let text: String = (0..4)
            .map(|index| if index == bad { with_line(2, "..?...") } else { SAMPLE.to_owned() })
            .collect();
        let read = events(text.as_bytes(), ReadOptions::default(), &[1000]);
        assert_eq!(
            read.iter().map(|event| event == SAMPLE).collect::<Vec<_>>(),
            [0, 1, 2, 3].map(|index| index != bad)
        );
        assert!(read[bad].starts_with(&format!("error: line {}, column 3", 12 * bad + 2)));
    }
}

#[test]
fn a_long_stretch_with_no_board_ends_the_reading() {
    let comments = format!("# {}\n", "x".repeat(60_000)).repeat(36);
    for endless in ["\0".repeat(3 << 20), comments] {
        let mut reader = Reader::new(ReadOptions::default());
        let items = reader.feed(format!("{SAMPLE}\n{endless}\n{SAMPLE}\n").as_bytes());
        assert!(matches!(items[0], Item::Position { .. }) && reader.has_given_up());
        assert!(matches!(items.last(), Some(Item::Error(it)) if it.code() == "nothing_to_read"));
        assert_eq!(reader.finish(), []);
    }
}

#[test]
fn the_fast_parser_resumes_after_an_odd_board() {
    for (end, gap) in [("\n", ""), ("\n", "\n"), ("\r\n", ""), ("\r\n", "\n")] {
        let clean = format!("{SAMPLE}{gap}").repeat(50);
        let text = format!("{clean}{}{gap}{clean}", SAMPLE.to_lowercase()).replace('\n', end);
        let items = Reader::new(ReadOptions::default()).feed(text.as_bytes());
        let fast =
            items.iter().map(|item| if let Item::Boards(boards) = item { boards.len() } else { 0 });
        assert!(fast.sum::<usize>() >= 96, "{end:?} {gap:?}");
    }
}

/// Files of clean boards, with any line end and gap, then some bytes changed, added or removed.
fn files() -> impl Strategy<Value = Vec<u8>> {
    let boards = prop::collection::vec((boards(&[Cell::Nuisance, Cell::Hard]), 0..12usize), 1..14);
    let edits = prop::collection::vec(
        (any::<prop::sample::Index>(), 0..3, prop::sample::select(&b"\n\r.RrX #\0\xff{"[..])),
        0..4,
    );
    (boards, any::<bool>(), 0..3usize, edits).prop_map(|(boards, is_crlf, layout, edits)| {
        let written = |(board, gap): (Board, usize)| match gap {
            1.. if layout < 2 => board.rows()[layout..].join("\n") + "\n",
            _ => board.to_string() + &"\n".repeat(1 + gap / 10),
        };
        let mut bytes = boards
            .into_iter()
            .map(written)
            .collect::<String>()
            .replace('\n', if is_crlf { "\r\n" } else { "\n" })
            .into_bytes();
        for (index, kind, byte) in edits {
            let at = index.index(bytes.len());
            match kind {
                0 => bytes[at] = byte,
                1 => bytes.insert(at, byte),
                _ => _ = bytes.remove(at),
            }
        }
        bytes
    })
}

/// Files of links and JSON lines, with and without queues, then some bytes changed.
fn records() -> impl Strategy<Value = Vec<u8>> {
    let color = || prop::sample::select(&Color::ALL[..3]);
    let pair =
        (color(), color(), prop::option::weighted(0.8, prop::sample::select(&Move::ALL[..])));
    let step = prop_oneof![
        5 => pair.prop_map(|(axis, child, placement)| Step::Pair(Pair::new(axis, child), placement)),
        1 => prop::array::uniform6(0..2u8).prop_map(Step::Drop),
    ];
    let format = prop::sample::select(&[Format::Puyop, Format::Ishikawa, Format::Json][..]);
    let line =
        (boards(&[Cell::Nuisance]), prop::collection::vec(step, 0..4), any::<bool>(), format);
    let line = line.prop_map(|(board, steps, has_goal, format)| {
        let position = Position::new(board, steps, has_goal.then(|| "chain 2".parse().unwrap()));
        write(&position.unwrap(), format).unwrap().text + "\n"
    });
    let edit = (any::<prop::sample::Index>(), prop::sample::select(&b"\n\r7r_-. \"]"[..]));
    (prop::collection::vec(line, 1..10), prop::collection::vec(edit, 0..3)).prop_map(
        |(lines, edits)| {
            let mut bytes = lines.concat().into_bytes();
            edits.into_iter().for_each(|(index, byte)| *index.get_mut(&mut bytes) = byte);
            bytes
        },
    )
}

/// What `puyo count` has to say of each item.
fn counts(items: Vec<Item>, engine: Engine) -> Vec<String> {
    let counter = Counter::new(engine, Options::default()).unwrap();
    let spelt = |item| match item {
        Item::Boards(boards) => {
            counter.boards(boards).iter().map(|count| format!("Ok({count:?})")).collect()
        }
        Item::Games { boards, queues, .. } => {
            let games = boards.into_iter().zip(queues.iter());
            let count = |(board, steps)| {
                let count = counter.game(board, steps);
                assert_eq!(counter.longest_chain(board, steps), count.clone().map(|it| it.chain));
                format!("{count:?}")
            };
            games.map(count).collect()
        }
        Item::Position { position, .. } => vec![format!("{:?}", counter.position(&position))],
        other => vec![format!("{other:?}")],
    };
    items.into_iter().flat_map(spelt).collect()
}

fn in_chunks(input: &[u8], options: ReadOptions, size: usize) -> Vec<Item> {
    let mut reader = Reader::new(options);
    let chunks = input.chunks(size).zip((0..).step_by(size));
    let chunks = chunks.map(|(bytes, offset)| Chunk::new(bytes, offset, options));
    let items: Vec<Item> = chunks.flat_map(|chunk| reader.feed_chunk(chunk)).collect();
    [items, reader.finish()].concat()
}

#[test]
fn a_json_line_like_the_last_is_counted_as_it_would_be_alone() {
    let tails = ["}", r#","name":"a"}"#, r#","pairs":["RB"],"moves":["4U"]}"#];
    let lists = [r#"["G.....","RRR..."]"#, r#" ["G.....", "RRR..."]"#];
    for line in lists.iter().flat_map(|rows| tails.map(|tail| format!(r#"{{"rows":{rows}{tail}"#)))
    {
        let edits = (0..line.len()).flat_map(|at| b"R r,]\"\\\r\n".map(|byte| (at, byte)));
        let changed =
            edits.map(|(at, byte)| format!("{}{}{}", &line[..at], byte as char, &line[at + 1..]));
        let taller = (10..14)
            .map(|more| line.replacen('[', &format!("[{}", r#""......","#.repeat(more)), 1));
        let longer = ["}", " ", "\r", "\r\r", &line].map(|more| line.clone() + more);
        let unlike = [
            r#"{"pairs":["BR"],"moves":["1D"],"rows":["RRR..."]}"#,
            r#"{"rows":["RRR..."],"pairs":["BR"],"moves":["4D"]}"#,
            r#"{"rows":["RRR..."],"rows":["RRRR.."]}"#,
            r#"{"rows":["RRR..."],"name":"b","pair":["RB"]}"#,
        ];
        for other in changed.chain(taller).chain(longer).chain(unlike.map(String::from)) {
            let input = format!("{line}\n{line}\n{other}\n{line}\n").into_bytes();
            let mut reader = Reader::new(ReadOptions::default());
            let alone = [reader.feed(&input), reader.finish()].concat();
            let in_a_run = in_chunks(&input, ReadOptions::default(), input.len());
            assert_eq!(counts(in_a_run, Engine::Auto), counts(alone, Engine::Plain), "{other}");
        }
    }
}

#[test]
fn clean_files_stay_on_the_fast_path_across_chunks() {
    let game: Position = "RRR...\npairs: RB\nmoves: 4U".parse().unwrap();
    let lines = [Format::Puyop, Format::Ishikawa, Format::Json]
        .map(|format| write(&game, format).unwrap().text + "\n");
    for entry in [SAMPLE.to_owned(), format!("{SAMPLE}\n")].into_iter().chain(lines) {
        for end in ["\n", "\r\n"] {
            let items = in_chunks(
                entry.repeat(300).replace('\n', end).as_bytes(),
                ReadOptions::default(),
                1000,
            );
            let slow = items.iter().filter(|item| matches!(item, Item::Position { .. })).count();
            assert!(slow <= 4, "{slow} of {entry:?} {end:?}");
        }
    }
}

fn scraps() -> impl Strategy<Value = Vec<u8>> {
    let known = [
        "\n",
        "\n",
        "\r",
        "RRGG..",
        "......\n",
        "R",
        " ",
        "…",
        "{",
        "}",
        "size: 1x1\n",
        "size:2x3+2",
        "pairs:",
        "goal:",
        "```",
        "\x1b",
        "puyop.com/s/",
        "é",
    ];
    let scrap = prop_oneof![4 => prop::sample::select(known.to_vec()).prop_map(Vec::from), 1 => any::<Vec<u8>>()];
    prop::collection::vec(scrap, 0..40).prop_map(|scraps| scraps.concat())
}

proptest! {
    #![proptest_config(seeded(200))]

    /// One byte at a time, the fast parser never sees a whole board.
    #[test]
    fn the_fast_and_tolerant_readers_agree(file in files(), cuts in prop::collection::vec(1..600usize, 1..5), settles in any::<bool>()) {
        let mut options = ReadOptions::default();
        options.settle = if settles { Settle::Always } else { Settle::Links };
        let tolerant = events(&file, options, &[1]);
        prop_assert_eq!(&events(&file, options, &[file.len()]), &tolerant);
        prop_assert_eq!(&events(&file, options, &cuts), &tolerant);
    }

    #[test]
    fn chunks_count_as_the_tolerant_reader_and_the_plain_engine(
        file in prop_oneof![files(), records()],
        size in 50..600usize,
        settle in prop::sample::select(&[Settle::Links, Settle::Always, Settle::Never][..]),
    ) {
        let mut options = ReadOptions::default();
        options.settle = settle;
        let mut reader = Reader::new(options);
        let items: Vec<Item> = file.chunks(1).flat_map(|byte| reader.feed(byte)).collect();
        let tolerant = counts([items, reader.finish()].concat(), Engine::Plain);
        prop_assert_eq!(counts(in_chunks(&file, options, size), Engine::Auto), tolerant);
    }

    #[test]
    fn any_bytes_give_a_board_or_a_printable_error(input in scraps()) {
        let read = events(&input, ReadOptions::default(), &[4096]);
        prop_assert!(read.iter().any(|event| !event.starts_with("note")));
        prop_assert!(!read.concat().contains(|letter: char| letter.is_control() && letter != '\n'));
        prop_assert_eq!(events(&input, ReadOptions::default(), &[1]), read);
    }
}
