//! Everything that the reader can say: a stable code, and words with a `{}` for each value.

use std::fmt::Display;

use super::diagnostic::{Note, ReadError, printable};

/// One thing that the reader says. Values past the last `{}` are for a front end's own advice.
#[derive(Clone, Copy)]
pub(super) struct Wording {
    pub code: &'static str,
    words: &'static str,
}

impl Wording {
    /// As an error.
    pub(super) fn with(self, values: &[&dyn Display]) -> ReadError {
        ReadError::new(self.on(0, values))
    }

    /// As a note.
    pub(super) fn on(self, line: u64, values: &[&dyn Display]) -> Note {
        let values: Vec<_> = values.iter().map(|value| printable(&value.to_string())).collect();
        let gaps = [""].into_iter().chain(values.iter().map(String::as_str));
        let message = gaps.zip(self.words.split("{}")).flat_map(<[&str; 2]>::from).collect();
        Note { line, message, code: self.code, values }
    }
}

macro_rules! wordings {
    ($($name:ident = $code:literal, $words:literal;)*) => {
        $(pub(super) const $name: Wording = Wording { code: $code, words: $words };)*
    };
}

wordings! {
    NO_BOARD = "no_board",
        "no board found: expected 12 lines of 6 characters from . R G B P Y, or a link, \
         in text that is saved as UTF-8";
    PICTURE = "picture",
        "this is a picture, which cannot be read: write the board as text, or give a link";
    DOCUMENT = "document",
        "this is a rich text, Word, PDF or other packed file, which cannot be read: \
         save it as plain text, or a sheet as CSV";
    SEVERAL_BOARDS = "several_boards", "the input holds several boards, and this takes one";
    LINE_TOO_LONG = "line_too_long", "this line is longer than {} KiB";
    NOTHING_TO_READ = "nothing_to_read",
        "{} MiB of the input held no board that can be read, so reading stopped here";
    BAD_LETTERS = "bad_letters", "{}";

    UNKNOWN_CELL = "unknown_cell", "'{}' is not a cell: use . for empty and R G B P Y for colours";
    UNREADABLE_CELL = "unknown_cell",
        "'{}' is not a cell: use . for empty and R G B P Y for colours, \
         and save the file as UTF-8";
    SHARED_LINE = "shared_line",
        "this line holds a row and other text: give the row its own line, or put # before a remark";
    WORD_OR_ROW = "word_or_row",
        "this line could be a word or a row: write a row in capitals, or put # before a word";
    ROW_LENGTH = "row_length", "this row has {} cells, not {}";
    ONE_CELL = "row_length", "this row has {} cell, not {}";
    SIDE_BY_SIDE = "side_by_side",
        "these lines hold {} rows each: put boards that stand side by side under one another, \
         or give a wider board its size, such as {}";
    GROUPED_ROWS = "grouped_rows",
        "these lists each hold a column or several rows, but no whole board: \
         give one list for each row, top row first";

    ROW_COUNT = "row_count",
        "these {} rows are not a board: a board has {} rows, or {} with the hidden one";
    LONE_ROW = "lone_row", "this row stands alone: a board has {} rows, or {} with the hidden one";
    ROWS_LEFT_OVER = "rows_left_over",
        "{} unbroken rows are not whole boards, and the last {} are left over: boards with no \
         blank line between them all have {} rows, or all have {} with the hidden one";
    SPLIT_ROWS = "split_rows",
        "these rows could be a new board or more of the one above: \
         remove the line between them, or write all {} rows of each board";
    BETWEEN_ROWS = "between_rows", "this line stands between the rows of a board, and is not a row";

    MISSING_KEY = "missing_key",
        "this looks like a position's {}: write them on one line that starts with `{}:`";
    MISSPELT_KEY = "misspelt_key", "`{}` is no key as it stands: write `{}:`";
    WRAPPED_KEY = "wrapped_key",
        "this may be the rest of the `{}:` line above: join the two, or put # before a remark";
    STRAY_KEY = "stray_key",
        "this line belongs to no single board: put it right under the rows, \
         with no blank line before it, and a blank line between boards";
    REPEATED_KEY = "repeated_key", "this board already has a `{}:` line";
    LATE_SIZE = "late_size", "`size:` must come before the rows";
    BAD_SIZE = "bad_size", "{}";
    BAD_PAIR = "bad_pair", "{}";
    BAD_MOVE = "bad_move", "{}";
    BAD_GOAL = "bad_goal", "{}";
    BAD_DROPS = "bad_drops", "write each drop as `0 1 0 0 0 1 after 2`, with `;` between drops";
    EXTRA_MOVES = "extra_moves", "there are more moves ({}) than pairs ({})";
    LATE_DROP = "late_drop", "a drop comes after more pairs than the {} in the queue";
    BAD_POSITION = "bad_position", "{}";

    BAD_JSON = "bad_json", "bad JSON position: {}";
    JSON_KEY = "json_key", "a JSON position has no key \"{}\": did you mean \"{}\"?";
    MATCH = "match", "this is a match of two players, and not a position";
    JSON_TOO_LONG = "json_too_long", "this JSON position is too long: the most is {} MiB";

    WRAPPED_LINK = "wrapped_link",
        "this may be the rest of the link above: join the two, or put # before a title";
    LINK_UNKNOWN_SITE = "link_unknown_site",
        "{} is an unknown site: links from puyop.com, ishikawapuyo.net, ips.karou.jp, \
         puyonexus.com, pon2, pndsng.com and inosendo.com can be read; \
         for any other, write the board as text";
    LINK_SHORTENED = "link_shortened",
        "{} is a shortened link, and following it needs the network: \
         open it in a browser and paste the full address that it leads to";
    LINK_DATABASE_ROW = "link_database_row",
        "this link names a row in the Puyo Nexus database, and fetching it needs the network: \
         open it in a browser and write the board as text, or use a link with `chain=` in it";
    LINK_NO_BOARD = "link_no_board",
        "this address holds no board: the site's share links look like {}";
    LINK_SEVERAL = "link_several", "this line holds several links: put each on a line of its own";
    LINK_SPLIT = "link_split",
        "\"{}\" follows the link and may be a part of it: join the two, or put # before a comment";
    LINK_CELL = "link_cell",
        "'{}' cannot stand in this link's board; check that the link was copied exactly";
    LINK_TOO_MANY_CELLS = "link_too_many_cells",
        "this link has more cells than its board, which holds {}";
    LINK_TOO_FEW_CELLS = "link_cut_short",
        "this link has {} of its board's 78 cells; check that all of the link was copied";
    LINK_UNCLOSED = "link_cut_short",
        "this link ends before its closing {}; check that all of the link was copied, on one line";
    LINK_STEP = "link_step",
        "step {} of this link, \"{}\", is not a pair or a nuisance drop; \
         check that all of the link was copied";
    LINK_GOAL = "link_goal",
        "\"{}\" in this link is not a goal; check that all of the link was copied";
    LINK_LEFT_OVER = "link_left_over", "\"{}\" is left over at the end of this link";
    LINK_FEVER_PIECE = "link_fever_piece",
        "step {} of this link is a Fever piece of three or four puyos: only pairs are played";
    LINK_HARD_DROP = "link_hard_drop",
        "step {} of this link drops hard puyos: only nuisance puyos are dropped";
    LINK_SPINNING_RULE = "link_spinning_rule",
        "this link uses pon2's spinning rule: only the Tsu rule is played";
    LINK_WATER_RULE = "link_water_rule",
        "this link uses pon2's water rule: only the Tsu rule is played";
    LINK_OLD_PON2 = "link_old_pon2",
        "this is an old pon2 link, in a layout from before December 2025: write the board as text";
    LINK_ADDRESS = "link_address", "in this address: {}";
    LINK_QUEUE_TOO_LONG = "link_queue_too_long", "{}";

    SKIPPED = "skipped", "skipped \"{}\", which is not a row";
    FLOATING = "floating", "the {} at column {}, row {} floats, and will fall only after a pop";
    EMPTY_LINK = "empty_link", "this link holds an empty board";
    SCORING = "scoring", "this address names the scoring {}, which is no part of its position";
}
