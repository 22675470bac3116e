//! Any bytes, as text, JSON or links: no panic, the fast parser agrees with the tolerant reader,
//! and what was read can be written and read again.
//!
//! `cargo fuzz run read -- -dict=fuzz/read.dict`
#![no_main]

use puyochain::notation::{Chunk, Format, Item, ReadOptions, Reader, write};
use puyochain::{Board, Counter, Position};

fn counts(items: Vec<Item>) -> Vec<String> {
    let counter = Counter::default();
    let count = |position: Position| format!("{:?}", counter.position(&position));
    let spelt = |item| match item {
        Item::Boards(boards) => {
            boards.into_iter().map(|board| count(Board::from(board).into())).collect()
        }
        Item::Games { boards, queues, .. } => {
            let games = boards.into_iter().zip(queues.iter());
            games.map(|(board, steps)| format!("{:?}", counter.game(board, steps))).collect()
        }
        Item::Position { position, .. } => vec![count(position)],
        other => vec![format!("{other:?}")],
    };
    items.into_iter().flat_map(spelt).collect()
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let options = ReadOptions::default();
    let mut reader = Reader::new(options);
    let mut items: Vec<Item> = input.chunks(7).flat_map(|bytes| reader.feed(bytes)).collect();
    items.extend(reader.finish());

    for item in &items {
        let Item::Position { position, .. } = item else { continue };
        for format in [Format::Text, Format::Json] {
            let written = write(position, format).expect("these hold any position").text;
            assert_eq!(written.parse().as_ref(), Ok(position));
        }
    }

    let (mut reader, mut fast, mut offset) = (Reader::new(options), Vec::new(), 0);
    for bytes in [&input[..input.len().min(2)], &input[input.len().min(2)..]] {
        fast.extend(reader.feed_chunk(Chunk::new(bytes, offset, options)));
        offset += bytes.len() as u64;
    }
    fast.extend(reader.finish());
    assert_eq!(counts(fast), counts(items));
});
