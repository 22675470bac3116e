//! Each site's spelling, and links as people paste them.

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use puyochain::notation::{Format, LeftOut, ReadOptions, read_one, scored_address, write};
use puyochain::{Position, Size};

fn position(text: &str) -> Position {
    text.parse().unwrap_or_else(|error| panic!("{text}: {error}"))
}

#[track_caller]
fn assert_spelling(text: &str, format: Format, link: &str) {
    assert_eq!(position(link), position(text));
    let written = write(&position(text), format).unwrap();
    assert_eq!((written.text.as_str(), written.left_out), (link, vec![]));
}

#[track_caller]
fn assert_refused(link: &str, words: &str) {
    let error = link.parse::<Position>().unwrap_err();
    assert!(error.code().starts_with("link_"), "{link}: {error}");
    assert!(error.message().contains(words), "{link}: {error}");
}

#[test]
fn puyop_spelling() {
    let game = "P.....\nOYBGR.\npairs: GP YR BB\nmoves: 5R 2D\ndrops: 1 0 1 0 0 0 after 1";
    assert_spelling(game, Format::Puyop, "https://www.puyop.com/s/E00Qq8_9G5Ufkc0");
    assert_spelling(
        "......\ndrops: 0 1 1 1 1 1 after 0",
        Format::Puyop,
        "https://www.puyop.com/s/_[U",
    );
}

#[test]
fn puyop_drops_of_full_rows() {
    for (counts, digits) in [("1 1 1 1 1 1", "0V"), ("3 2 2 2 2 2", "1W"), ("5 5 5 5 5 5", "0Z")] {
        let text = format!("......\ndrops: {counts} after 0");
        assert_spelling(&text, Format::Puyop, &format!("https://www.puyop.com/s/_{digits}"));
    }
    assert_eq!(position("puyop.com/s/_]U"), position("puyop.com/s/_0V"));
    // No column gets more than five.
    assert_eq!(position("puyop.com/s/_3Z"), position("puyop.com/s/_0Z"));
}

#[test]
fn puyop_goals() {
    // Each is `kind + 16 * selector + 128 * n` in base 64, lowest digit first.
    for (digits, goal) in [
        ("x10", "clear nuisance"),
        ("260", "total colors 3"),
        ("lM0", "total count 24+ green"),
        ("7a0", "chain 5+"),
        ("o50", "chain 2 clear colored"),
        ("b60", "colors 3+"),
        ("cg2", "count 72 red"),
        ("]]3", "places 127+"),
    ] {
        let link = format!("https://www.puyop.com/s/A-{digits}");
        assert_spelling(&format!("....YY\ngoal: {goal}"), Format::Puyop, &link);
    }
    assert_eq!(position("puyop.com/s/A_0-7a"), position("....YY\ngoal: chain 5+"));
    assert_eq!(position("puyop.com/s/A_0-0"), position("....YY"));
}

#[test]
fn puyop_data_may_be_in_the_query() {
    assert_eq!(position("puyop.com/s/?_=i90_20&s=20"), position("GGRR..\npairs: RB"));
}

#[test]
fn pon2_spelling() {
    let page = "https://24ik.github.io/pon2/stable/studio/";
    let puzzle = "H.....\nOYBGRP\npairs: GP YR BB RG PY\nmoves: 5R 2D - 1U 6L\n\
                  drops: 12 0 0 0 0 1 after 1\ngoal: connected 9+ blue clear nuisance";
    let query = "field=0_h.....oybgrp&steps=gp56o12_0_0_0_0_1oyr2Sbbrg1Npy65&goal=4_5_9_1_1";
    assert_spelling(puzzle, Format::Pon2, &format!("{page}?mode=0&{query}"));
    assert_spelling("Y.....", Format::Pon2, &format!("{page}?mode=0&field=0_y.....&steps&goal=_"));
    for pasted in [query.to_owned(), format!("?{query}&mode=2"), format!("query = \"{query}\"")] {
        assert_eq!(position(&pasted), position(puzzle), "{pasted}");
    }
    let shuffled = format!("{page}index.html?goal=_2&utm_source=chat&steps=&field=0_y.");
    assert_eq!(position(&shuffled), position("....Y.\ngoal: clear colored"));
}

#[test]
fn what_pon2_has_and_we_lack_is_named() {
    for (query, words) in [
        ("field=1_rr", "spinning"),
        ("field=0_rr&steps=rgC", "spinning"),
        ("field=3_rr~", "water"),
        ("field=0_&steps=rgh1_0_0_0_0_0h", "step 2 of this link drops hard"),
        ("field=t-rr&pairs=rg", "old pon2"),
        ("field=0_rr&req-kind=5", "old pon2"),
        ("field=0_rr&steps=rg35", "step 1"),
        ("field=0_rr&steps=rgo1_0_0o", "step 2"),
        ("field=0_rr&goal=0_0_2_0", "not a goal"),
        ("field=0_rr&ste", "left over"),
        ("field=0_rr&field=0_gg", "left over"),
    ] {
        assert_refused(&format!("24ik.github.io/pon2/stable/studio/?{query}"), words);
    }
}

#[test]
fn the_pages_address_is_read_whole_or_bare_and_does_not_settle() {
    let floating = position("G.....\n......\n$RR..W\npairs: RB\ngoal: chain 2+");
    let address = "board=G-----/------/%24RR--W&pairs=RB&goal=chain_2%2B";
    assert_eq!(puyochain::notation::address(&floating), address);
    for pasted in [
        address.to_owned(),
        format!("#{address}&mode=practice&scoring=fever"),
        format!("file:///C:/My%20Games/index.html#{address}"),
        format!("title,https://example.org/puyo/?x=1#{address},author"),
        format!("[this one](https://example.org/#{address})"),
    ] {
        assert_eq!(position(&pasted), floating, "{pasted}");
    }
    assert_eq!(position("index.html#https://www.puyop.com/s/9"), position("....RR"));
    assert_refused("index.html#board=RRx---", "'x'");
    assert_refused("index.html#board=RR----&pairs=RX", "not a pair");
    assert_refused("index.html#board=RR----&piars=RB", "piars");
    assert_refused("index.html#board=RR----&pai", "pai");
}

#[test]
fn the_pages_address_carries_its_scoring_as_a_note() {
    let board = position("RRRR..");
    for (scoring, address, named) in [
        ("tsu", "board=RRRR--", vec![]),
        ("20th-arle", "board=RRRR--&scoring=20th-arle", vec!["scoring=20th-arle".to_owned()]),
    ] {
        assert_eq!(scored_address(&board, scoring), address);
        let (read, notes) = read_one(address.as_bytes(), ReadOptions::default()).unwrap();
        let notes = notes.iter().map(|note| format!("{}={}", note.code(), note.values()[0]));
        assert_eq!((read, notes.collect()), (board.clone(), named));
    }
}

#[test]
fn two_links_with_nothing_between_them_are_refused() {
    let board = position("RG....");
    let sites = Format::ALL.iter().filter(|format| format.is_link());
    let mut links: Vec<_> = sites.map(|&site| write(&board, site).unwrap().text).collect();
    links.extend(["index.html#board=RG----&mode=edit", "puyop.com/s/a00#top"].map(String::from));
    for first in &links {
        links
            .iter()
            .for_each(|second| assert_refused(&format!("{first}{second}"), "several links"));
    }
}

#[test]
fn a_simulators_bare_address_is_no_empty_board() {
    for address in [
        "puyop.com/s/",
        "https://www.puyop.com/s",
        "https://www.puyop.com/s/?s=20",
        "https://ishikawapuyo.net/simu/pe.html",
        "https://ips.karou.jp/simu/pn.html?",
        "https://puyonexus.com/chainsim/",
        "https://puyonexus.com/chainsim/??",
        "https://puyonexus.com/chainsim/?w=6&h=1",
        "https://24ik.github.io/pon2/stable/studio/?mode=1",
        "https://www.pndsng.com/puyo/index.html",
        "http://www.inosendo.com/puyo/rensim/",
    ] {
        assert_refused(address, "holds no board");
    }
    for &format in Format::ALL {
        let written = write(&Position::default(), format).unwrap().text;
        let read = read_one(written.as_bytes(), ReadOptions::default());
        assert_eq!(read, Ok((Position::default(), vec![])), "{written}");
    }
}

#[test]
fn ishikawa_spelling() {
    let puzzle =
        "P.....\nOYBGR.\npairs: GP YR\nmoves: 5R\ndrops: 2 1 1 1 1 1 after 1\ngoal: count 11+ blue";
    assert_spelling(
        puzzle,
        Format::Ishikawa,
        "https://ishikawapuyo.net/simu/pn.html?E00Qq8_Okmw61__H3b",
    );
    assert_spelling(
        "....YY\ngoal: count 62",
        Format::Ishikawa,
        "https://ishikawapuyo.net/simu/pn.html?A___G0.",
    );
    assert_spelling(
        "......\ndrops: 5 5 5 5 5 5 after 0",
        Format::Ishikawa,
        "https://ishikawapuyo.net/simu/ps.html?_W-",
    );
}

#[test]
fn ishikawa_goals() {
    for (code, goal) in [
        ("268", "clear nuisance"),
        ("u95", "chain 5"),
        ("v05z", "chain 5+"),
        ("w72", "chain 2 clear colored"),
        ("x42", "chain 2+ clear yellow"),
        ("E03", "colors 3"),
        ("F03", "colors 3+"),
        ("G59", "count 9 purple"),
        ("I12", "places 2 red"),
        ("J02", "places 2+"),
        ("Q28", "connected 8 green"),
        ("R08", "connected 8+"),
        ("a04", "total colors 4"),
        ("b04", "total colors 4+"),
        ("c6k", "total count 20 nuisance"),
        ("d0-", "total count 63+"),
    ] {
        for separator in ["___", "__"] {
            let read = position(&format!("ips.karou.jp/simu/pn.html?A{separator}{code}"));
            assert_eq!(read.goal().unwrap().to_string(), goal);
        }
    }
}

#[test]
fn walls_and_nuisance_survive_export() {
    let board = "O.....\nWHIO.R";
    assert_spelling(board, Format::Puyop, "https://www.puyop.com/s/=600000978601");
    assert_spelling(board, Format::Ishikawa, "https://ishikawapuyo.net/simu/pe.html?~600000798601");
    assert_spelling(
        board,
        Format::Nexus,
        "https://puyonexus.com/chainsim/?w=6&h=12&hr=1&chain=1000002A3104",
    );
}

#[test]
fn a_tilde_field_may_have_exactly_78_cells() {
    let link = |cells| format!("ishikawapuyo.net/simu/pe.html?~{}", "8".repeat(cells));
    assert_eq!(position(&link(78)), position(&"IIIIII\n".repeat(13)));
    assert_refused(&link(79), "more cells");
}

#[test]
fn a_tilde_field_is_padded_on_the_right() {
    assert_eq!(
        position("ishikawapuyo.net/simu/pe.html?~07..077."),
        position(".W....\n......\n.WW...\n......")
    );
    assert_eq!(position("ishikawapuyo.net/simu/pe.html?‾Rk.wjT"), position("RH....\nWOI..."));
}

#[test]
fn nexus_sizes_and_old_spellings() {
    let small = "size: 4x7+2\n$...\nSPYB";
    assert_spelling(
        small,
        Format::Nexus,
        "https://puyonexus.com/chainsim/?w=4&h=7&hr=2&chain=B000C865",
    );
    for link in [
        "puyonexus.net/chainsim/??(4,7,2)B000C865",
        "puyonexus.com/chainsim/chainimage.php?chain=B000C865&hr=2&h=7&w=4",
        "puyonexus.com/chainsim/chainimage.php?w=9&chain=(4,7,2)B000C865",
        "(puyonexus.com/chainsim/chainimage.php?chain=%284%2C7%2C2%29B000C865)",
        "name,puyonexus.com/chainsim/??(4,7,2)B000C865,3",
        "<puyochain w=4 h=\"7\" hr = '2'>B000C865</puyochain>",
        "See [PuyoChain](4,7,2)B000C865[/PuyoChain] for one",
    ] {
        assert_eq!(position(link), position(small));
    }
    assert_eq!(position("puyonexus.com/chainsim/??87"), position("....PG"));
    assert_eq!(
        position("puyonexus.com/chainsim/?w=17&h=5&hr=x&chain=87").board().size(),
        Size::STANDARD
    );
}

#[test]
fn pndsng_and_inosendo() {
    assert_eq!(position("www.pndsng.com/puyo/index.html?a66ka5e2gjhi"), position("H.....\nGGO$IW"));
    assert_eq!(
        position("http://www.inosendo.com/puyo/rensim/??3000002145670"),
        position(".....I\n.....W\nORBYG.")
    );
    assert_eq!(position("inosendo.com/puyo/rensim/?845"), position("...PRB"));
}

#[test]
fn links_settle() {
    assert_eq!(position("puyop.com/s/800000"), position("R....."));
}

#[test]
fn links_work_as_pasted() {
    let link = "https://puyonexus.com/chainsim/?w=5&h=9&chain=4567";
    let escape = |text: &str| utf8_percent_encode(text, NON_ALPHANUMERIC).to_string();
    let escaped = escape(link);
    for pasted in [
        link.replace("https://", ""),
        link.replace("https://puyonexus", "HTTP://WWW.PuyoNexus"),
        link.replace('&', "&amp;"),
        link.replace('&', "\\&"),
        link.replace(':', "%3A")
            .replace('/', "%2f")
            .replace('?', "%3F")
            .replace('=', "%3D")
            .replace('&', "%26"),
        format!("<{link}>"),
        format!("&lt;{link}&gt;"),
        format!("\"{link}\","),
        format!("'{link}'"),
        format!("“{link}”"),
        format!("`{link}`"),
        format!("\u{feff}  {link}\u{200b}\r\n"),
        format!("[{link}]({link})"),
        format!("[{link}]"),
        format!("[url]{link}[/url]"),
        format!("<a href=\"{link}\">chain</a>"),
        format!("[my chain]({link})"),
        format!("> look at this: {link} (nice)"),
        format!("{link}&utm_source=chat#top"),
        format!("{link} # not https://puyop.com/s/9"),
        format!("{link} #puyo https://puyop.com/s/9"),
        format!("#2 {link}"),
        format!("today's #puzzle {link}"),
        format!("{link},someone,3"),
        format!("\"a, b\",\"{link}\",someone"),
        format!("stairs;{link};someone"),
        format!("stairs\t{link}\tsomeone"),
        format!("| stairs | {link} | someone |"),
        format!("https://example.com/l.php?u={escaped}&h=20&amp;w=7"),
        format!("https://example.com/url?q={}&h=20", link.replace('&', "%26").replace('=', "%3D")),
        format!("https://example.com/?to=example.org%2F%3Fu%3D{}%26h%3D20", escape(&escaped)),
        format!("https://example.com/?{link}"),
        format!("https://example.com/web/2020/{link}"),
    ] {
        assert_eq!(position(&pasted), position("size: 5x9\n.RBYG"), "{pasted}");
    }
}

#[test]
fn what_needs_the_network_says_so() {
    assert_refused("https://puyonexus.com/chainsim/chain/a1B2c", "database");
    assert_refused("puyonexus.com/chainsim/image/a1B2c.gif", "database");
    assert_refused("https://t.co/abc", "shortened");
    assert_refused("bit.ly/abc", "shortened");
    assert_refused("stairs,https://bit.ly/abc,someone", "shortened");
    for link in
        ["https://example.com/s/99", "example.com/s/99", "https://puyop.com.example.org/s/99"]
    {
        assert_refused(link, "unknown site");
    }
}

#[test]
fn damaged_links_are_refused() {
    assert_refused("puyop.com/s/97", "'7'");
    assert_refused("puyop.com/s/_p8", "Fever");
    assert_refused("puyop.com/s/9-6800", "not a goal");
    assert_refused("puyonexus.com/chainsim/??(6,1", "closing");
    assert_refused("<puyochain>4444", "closing");
    assert_refused(&format!("puyop.com/s/{}", "9".repeat(40)), "more cells");
    for steps in ["0", "p8", "09", "02", "0e", "0O", "0["] {
        assert_refused(&format!("puyop.com/s/_08{steps}"), "step 2");
    }
    for steps in ["0", "10", "Y0", "0m", "0A", "0M", "0-"] {
        assert_refused(&format!("ips.karou.jp/simu/ps.html?_00{steps}"), "step 2");
    }
    for goal in ["u0", "z01", "G81", "u0111"] {
        assert_refused(&format!("ips.karou.jp/simu/pn.html?___{goal}"), "not a goal");
    }
    assert_refused(&format!("puyop.com/s/_{}", "08".repeat(1001)), "1000 pairs");
    assert_refused("puyonexus.com/chainsim/?chain=4a", "'a'");
    assert_refused("puyonexus.com/chainsim/?chian=44", "no board");
    assert_refused("pndsng.com/puyo/index.html?a70b", "71 of");
    assert_refused("pndsng.com/puyo/index.html?a99999999999999999999999", "more cells");
    assert_refused("puyop.com/s/99 8_20", "follows the link");
    assert_refused("puyop.com/s/99*8", "follows the link");
    assert_refused("puyop.com/s/99]", "']'");
    assert_refused("puyop.com/s/99?8", "left over");
    assert_refused("ips.karou.jp/simu/pe.html?99&8", "'&'");
    assert_refused("puyop.com/s/9 puyop.com/s/i", "several links");
}

#[test]
fn titles_and_comments_are_not_links() {
    for title in [
        "#puyop.com/s/9",
        "made with [puyochain] today",
        "from https://example.com/problem/1",
        "boards.d/first",
        "12/25",
        "https://example.com/problem/1",
        "<https://example.com/problem/1>\nhttps://puyonexus.com/wiki/Stairs",
        "# https://puyop.com/s/9",
    ] {
        assert_eq!(position(&format!("{title}\nRG....")), position("RG...."), "{title}");
    }
    assert_eq!(position("RG....\nhttps://example.com/problem/1"), position("RG...."));
    assert_refused("https://example.com/s/99\npuyop.com/s/9", "unknown site");
    assert_refused("puyop.com/s/9\nhttps://example.com/s/99", "unknown site");
    assert_eq!("RG... # puyop.com/s/9".parse::<Position>().unwrap_err().code(), "row_length");
}

#[test]
fn a_link_names_what_it_leaves_out() {
    let left_out =
        |keys: &str, format| write(&position(&format!("R.....\n{keys}")), format).unwrap().left_out;
    let all = "pairs: RG\nmoves: 1U\ndrops: 0 2 0 0 0 0 after 1\ngoal: colors 2 clear all";
    assert_eq!(
        left_out(all, Format::Nexus),
        [LeftOut::Pairs, LeftOut::Moves, LeftOut::Drops, LeftOut::Goal]
    );
    assert_eq!(left_out(all, Format::Puyop), [LeftOut::Drops, LeftOut::Goal]);
    assert_eq!(left_out(all, Format::Ishikawa), [LeftOut::Drops, LeftOut::Goal]);
    assert_eq!(left_out(all, Format::Pon2), []);
    assert_eq!(left_out("goal: count 128", Format::Puyop), [LeftOut::Goal]);
    assert_eq!(left_out("goal: connected 5", Format::Puyop), [LeftOut::Goal]);
    let pairs = |count| format!("pairs: {}", "RG".repeat(count));
    assert_eq!(left_out(&pairs(100), Format::Puyop), []);
    let one_more = pairs(100) + "\ndrops: 1 0 0 0 0 0 after 3";
    assert_eq!(left_out(&one_more, Format::Puyop), [LeftOut::LateSteps]);
    assert_eq!(left_out("goal: count 64", Format::Ishikawa), [LeftOut::Goal]);
}
