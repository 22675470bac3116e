//! Pictures are read back, cell by cell, and compared with the engine's records.

use std::collections::BTreeSet;
use std::io::Cursor;

use proptest::prelude::*;
use puyochain::render::picture::{self, Animation};
use puyochain::{Board, Cell, Color, Options, Position, Replay, Size, Spot};

const EVERY_KIND: &str = "B.....\nB.....\nY.....\nY.....\nP.....\nP.....\nG....W\nG.....\nOY...I\nHYG.PP\nRRYGBP\nRRYGG$\nBBBPSO";
const EXTRAS: &[Cell] =
    &[Cell::Nuisance, Cell::Hard, Cell::Iron, Cell::Wall, Cell::Point, Cell::Sun];

fn play(text: &str) -> Replay {
    text.parse::<Position>().unwrap().play(Options::default()).unwrap()
}

/// The board before each round, and then the last.
fn boards(replay: &Replay) -> Vec<Board> {
    replay.rounds().map(|round| round.before()).chain([replay.end()]).cloned().collect()
}

/// One board of an SVG sheet.
struct Panel {
    /// In hundredths of a cell.
    corner: (f32, f32),
    board: Board,
    popping: BTreeSet<Spot>,
    hit: BTreeSet<Spot>,
    bonds: Vec<Spot>,
    words: String,
}

fn panels(svg: &str, size: Size) -> Vec<Panel> {
    let (mut panels, mut words) = (Vec::<Panel>::new(), String::new());
    for line in svg.lines().filter_map(|line| line.strip_prefix("<use xlink:href=\"#")) {
        let parts: Vec<_> = line.split('"').collect();
        if let Some(code) = parts[0].strip_prefix("glyph-") {
            words.push(u8::from_str_radix(&code[..2], 16).unwrap().into());
            continue;
        }
        let (name, x, y) = (parts[0], parts[2].parse().unwrap(), parts[4].parse().unwrap());
        if name == "well" {
            let (board, words) = (Board::new(size), std::mem::take(&mut words));
            panels.push(Panel {
                corner: (x, y),
                board,
                popping: [].into(),
                hit: [].into(),
                bonds: Vec::new(),
                words,
            });
        }
        let panel = panels.last_mut().unwrap();
        let [column, depth] =
            [x - panel.corner.0, y - panel.corner.1].map(|units| (units / 100.0) as usize);
        let spot = Spot::new(column, size.rows() - 1 - depth);
        if let Some(&cell) =
            Cell::ALL.iter().find(|cell| cell.name() == name.trim_end_matches("-popping"))
        {
            panel.board[spot] = cell;
        }
        panel.popping.extend(name.ends_with("-popping").then_some(spot));
        panel.hit.extend((name == "hit").then_some(spot));
        panel.bonds.extend(name.starts_with("bond-").then_some(spot));
    }
    panels
}

struct Pixels {
    width: usize,
    rgba: Vec<u8>,
}

impl Pixels {
    /// The colour of each cell's cheek, which no face or mark covers.
    fn cheek(&self, corner: (f32, f32), cell_pixels: f32, size: Size, spot: Spot) -> [u8; 3] {
        let x = (corner.0 / 100.0 + spot.column as f32 + 0.77) * cell_pixels;
        let y = (corner.1 / 100.0 + (size.rows() - spot.row) as f32 - 0.42) * cell_pixels;
        let offset = 4 * (y as usize * self.width + x as usize);
        self.rgba[offset..offset + 3].try_into().unwrap()
    }

    /// The visible coloured puyos of the board whose corner is given.
    fn colors(&self, corner: (f32, f32), cell_pixels: f32, size: Size) -> Vec<Option<Color>> {
        let fills = Color::ALL.map(|color| {
            // An icon's second shape is its body.
            let icon = picture::icon(color.into());
            u32::from_str_radix(&icon.split("fill=\"#").nth(2).unwrap()[..6], 16)
                .unwrap()
                .to_be_bytes()
        });
        let visible = size.spots().filter(|&spot| size.is_visible(spot));
        let color_of = |seen: [u8; 3]| {
            let near = |fill: &[u8; 4]| fill[1..].iter().zip(seen).all(|(a, b)| a.abs_diff(b) < 8);
            fills.iter().position(near).map(|index| Color::ALL[index])
        };
        visible.map(|spot| color_of(self.cheek(corner, cell_pixels, size, spot))).collect()
    }
}

fn colors(board: &Board) -> Vec<Option<Color>> {
    board
        .size()
        .spots()
        .filter(|&spot| board.size().is_visible(spot))
        .map(|spot| board[spot].color())
        .collect()
}

fn decode_png(file: Vec<u8>) -> Pixels {
    let mut reader = png::Decoder::new(Cursor::new(file)).read_info().unwrap();
    let mut rgba = vec![0; reader.output_buffer_size().unwrap()];
    Pixels { width: reader.next_frame(&mut rgba).unwrap().width as usize, rgba }
}

/// Calls `visit` with what a viewer shows after each frame, and its delay.
fn watch_gif(file: &[u8], mut visit: impl FnMut(&Pixels, u16)) {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut decoder = options.read_info(file).unwrap();
    let (width, height) = (usize::from(decoder.width()), usize::from(decoder.height()));
    let mut screen = Pixels { width, rgba: vec![0; 4 * width * height] };
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        let [left, top, across] = [frame.left, frame.top, frame.width].map(usize::from);
        for (index, pixel) in frame.buffer.chunks(4).enumerate().filter(|(_, pixel)| pixel[3] != 0)
        {
            let offset = 4 * ((top + index / across) * width + left + index % across);
            screen.rgba[offset..offset + 4].copy_from_slice(pixel);
        }
        visit(&screen, frame.delay);
    }
}

proptest! {
    #![proptest_config(crate::common::seeded(60))]

    #[test]
    fn the_svg_shows_each_round_as_the_engine_recorded_it(board in crate::common::boards(EXTRAS)) {
        let replay = Position::from(board).play(Options::default()).unwrap();
        let panels = panels(&picture::svg(&replay), Size::STANDARD);
        prop_assert_eq!(panels.iter().map(|panel| panel.board.clone()).collect::<Vec<_>>(), boards(&replay));
        let mut total = 0;
        for ((number, round), panel) in (1..).zip(replay.rounds()).zip(&panels) {
            total += round.score();
            prop_assert_eq!(&panel.popping, &round.groups().iter().flat_map(|group| group.cells()).copied().collect());
            prop_assert_eq!(&panel.hit, &round.cleared().iter().chain(round.softened()).copied().collect());
            prop_assert_eq!(panel.words.replace(',', ""), format!("CHAIN {number}+{}SCORE {total}", round.score()));
        }
    }
}

#[test]
fn the_png_and_the_gif_show_the_same_boards() {
    let replay = play(EVERY_KIND);
    let expected: Vec<_> = boards(&replay).iter().map(colors).collect();
    assert_eq!(expected.len(), 4);

    let sheet = decode_png(picture::png(&replay));
    let corners =
        panels(&picture::svg(&replay), Size::STANDARD).into_iter().map(|panel| panel.corner);
    assert_eq!(
        corners.map(|corner| sheet.colors(corner, 40.0, Size::STANDARD)).collect::<Vec<_>>(),
        expected
    );

    let (mut held, mut moving) = (Vec::new(), 0);
    watch_gif(&picture::gif(&replay), |screen, delay| match delay {
        ..20 => moving += 1,
        _ => held.push(screen.colors((37.5, 125.0), 32.0, Size::STANDARD)),
    });
    assert_eq!(held, expected);
    assert!(moving >= 3 * 8, "pops and falls have frames of their own");
}

#[test]
fn an_animation_rests_on_the_engines_boards_at_its_stops() {
    let replay = play("..G...\nRRR.GG\npairs: BY RG\nmoves: 6U 4U");
    let [first, second] = replay.turns() else { panic!("there are two moves") };
    let mut expected = vec![crate::common::board("..G...\nRRR.GG"), first.chain().start().clone()];
    expected.extend(boards(&replay));
    assert_eq!(second.chain().len(), 2);

    let mut animation = Animation::new(&replay);
    let stops = animation.stops().to_vec();
    let seen = stops.into_iter().map(|stop| {
        let image = animation.draw(stop, 48);
        Pixels { width: image.width(), rgba: image.rgba().to_vec() }.colors(
            (12.5, 12.5),
            48.0,
            Size::STANDARD,
        )
    });
    assert_eq!(seen.collect::<Vec<_>>(), expected.iter().map(colors).collect::<Vec<_>>());
}

#[test]
fn the_hidden_row_is_dimmed_and_joins_nothing() {
    let replay = play(&format!("RR....\nR.....\n{}", "O.....\n".repeat(11)));
    let [panel] = &panels(&picture::svg(&replay), Size::STANDARD)[..] else {
        panic!("nothing pops")
    };
    assert_eq!(panel.bonds, []);
    assert!(panel.words.starts_with("NO CHAIN"));
    let sheet = decode_png(picture::png(&replay));
    let [hidden, visible] =
        [12, 11].map(|row| sheet.cheek(panel.corner, 40.0, Size::STANDARD, Spot::new(0, row))[0]);
    assert!(hidden < visible / 3 * 2);

    let joined = panels(&picture::svg(&play("R.....\nRRG...")), Size::STANDARD);
    assert_eq!(joined[0].bonds, [Spot::new(0, 0); 2]);
}

#[test]
fn boards_of_the_smallest_and_largest_sizes_are_drawn() {
    for (columns, rows, hidden) in [(1, 1, 1), (1, 128, 2), (32, 1, 1), (32, 128, 2)] {
        let size = Size::new(columns, rows, hidden).unwrap();
        let mut board = Board::new(size);
        size.spots().take(4).for_each(|spot| board[spot] = Color::Blue.into());
        let replay = Position::from(board).play(Options::default()).unwrap();
        let drawn: Vec<_> =
            panels(&picture::svg(&replay), size).into_iter().map(|panel| panel.board).collect();
        assert_eq!(drawn, boards(&replay));
        assert!(decode_png(picture::png(&replay)).rgba.len() <= 4 * 25_000_000);
        let mut frames = 0;
        watch_gif(&picture::gif(&replay), |_, _| frames += 1);
        assert!(frames > replay.longest_chain());
        assert!(Animation::new(&replay).draw(Default::default(), 0).width() >= columns);
    }
}

#[test]
fn a_long_sheet_has_every_move() {
    let game = |pairs: usize| {
        play(&format!("......\npairs: {}\nmoves: {}", "RR ".repeat(pairs), "1U ".repeat(pairs)))
    };
    assert_eq!(panels(&picture::svg(&game(4)), Size::STANDARD).len(), 4 + 1);
    assert_eq!(panels(&picture::svg(&game(100)), Size::STANDARD).len(), 100 + 1);
}

#[test]
fn a_poster_holds_every_goal_and_the_longest_queue() {
    let poster = |keys: &str| picture::Poster::new(&format!("R.....\n{keys}").parse().unwrap());
    let selectors = ["all", "colored", "nuisance", "red", "green", "blue", "yellow", "purple"];
    let goals = ["chain 1", "colors 2+", "count 34", "places 5", "connected 67", "total count 890"];
    for (goal, selector) in goals.iter().cycle().zip(selectors) {
        // The font asserts that it has each letter.
        let svg = poster(&format!("goal: {goal} clear {selector}")).svg();
        assert!(svg.matches("href=\"#glyph-").count() > 20);
    }
    let longest = poster(&format!("pairs: {}", "GB ".repeat(1000))).svg();
    assert_eq!(longest.matches("href=\"#green\"").count(), 1000);

    let small = poster("pairs: GB\ngoal: chain 2");
    let (png, mut frames) = (decode_png(small.png()), 0);
    watch_gif(&small.gif(), |gif, _| {
        assert_eq!(gif.width, png.width);
        frames += 1;
    });
    assert_eq!(frames, 1);
}

#[test]
fn a_match_is_drawn_the_same_from_either_seat_and_filmed_in_its_own_time() {
    use puyochain::versus::{Match, Record, Seat};

    let mut record = Record::new(Match::dealt(1), ["one", "뿌요"]);
    for placement in ["1U", "6U", "2R"] {
        record.play(placement.parse().unwrap()).unwrap();
    }
    let [first, second] =
        Seat::BOTH.map(|seat| picture::Poster::of_view(&record.view(seat), ["one", "뿌요"]));
    assert_eq!(first.svg(), second.svg());

    let graph = first.with_chances(&[(0, 0.9), (300, 0.2), (400, 0.2)]);
    let bars = |color: &str| graph.svg().matches(&format!("href=\"#bar-{color}\"")).count();
    assert_eq!(bars("blue") / bars("red"), 2, "the first player leads for nearly three quarters");

    let mut hundredths = 0;
    watch_gif(&picture::match_gif(&record), |_, delay| hundredths += u32::from(delay));
    // The film pauses at each end.
    assert_eq!(hundredths - 270, record.frame() * 100 / 60);
}
