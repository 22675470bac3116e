//! The shapes that players build first, and how near a board is to each.

mod layout;
mod text;

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use crate::rules::COLUMNS;
use crate::{Bitboard, Board, Cell, CellSet, Color, Replay, Spot, notation};
pub(super) use layout::Layout;
pub use text::FormError;

/// A named shape, such as GTR.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Form {
    id: String,
    /// By language.
    names: BTreeMap<String, String>,
    layouts: Vec<Layout>,
}

impl Form {
    /// What names it in settings and in JSON, such as `new-gtr`.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// Its name in `en`, `ja` or `ko`, or in English if it has none there.
    pub fn name(&self, language: &str) -> &str {
        self.names.get(language).or(self.names.get("en")).unwrap_or(&self.id)
    }
}

/// A list of forms. The default has the usual ones.
///
/// ```
/// use puyochain::coach::Forms;
///
/// let board = "RG....\nRRG...\nGGB...".parse()?;
/// assert_eq!(Forms::default().held_by(&board).map(|form| form.id()), Some("gtr"));
///
/// let forms = Forms::default().with("form: tailed-gtr\nab.\naab\nbbc")?;
/// assert_eq!(forms.held_by(&board).map(|form| form.id()), Some("tailed-gtr"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Forms(Arc<[Form]>);

impl Default for Forms {
    fn default() -> Forms {
        static USUAL: LazyLock<Forms> = LazyLock::new(|| {
            Forms(Arc::new([])).with(include_str!("forms.txt")).expect("the file is well formed")
        });
        USUAL.clone()
    }
}

impl Forms {
    /// These forms, after those of a file. A grid with a known id is one more shape of that form.
    pub fn with(&self, text: &str) -> Result<Forms, FormError> {
        let mut forms: Vec<Form> = Vec::new();
        for form in text::read(text)?.into_iter().chain(self.0.iter().cloned()) {
            match forms.iter_mut().find(|known| known.id == form.id) {
                Some(known) => {
                    known.layouts.extend(form.layouts);
                    let own = std::mem::replace(&mut known.names, form.names);
                    known.names.extend(own);
                }
                None => forms.push(form),
            }
        }
        Ok(Forms(forms.into()))
    }

    /// All of them, in order.
    pub fn iter(&self) -> impl Iterator<Item = &Form> {
        self.0.iter()
    }

    /// The form with this id or name, in either case.
    pub fn get(&self, wanted: &str) -> Option<&Form> {
        let wanted = wanted.trim().to_lowercase();
        let has_name = |form: &&Form| form.names.values().any(|name| name.to_lowercase() == wanted);
        self.iter().find(|form| form.id == wanted).or_else(|| self.iter().find(has_name))
    }

    /// The first form that `board` holds. That promises no chain: its trigger may be buried.
    pub fn held_by(&self, board: &Board) -> Option<&Form> {
        if board.size().columns() != COLUMNS {
            return None;
        }
        let mut colors = Bitboard::EMPTY;
        for spot in CellSet::VISIBLE {
            if let Some(color) = board.get(spot).and_then(Cell::color) {
                colors = colors.painted(CellSet::only(spot), color);
            }
        }
        self.iter().find(|form| form.layouts.iter().any(|at| at.lacking(&colors) == Some(0)))
    }

    /// The form that a replay's last chain starts from, or else the one that it ends with.
    pub fn held_in(&self, replay: &Replay) -> Option<&Form> {
        let last = replay.turns().last()?.chain();
        self.held_by(last.start()).or_else(|| self.held_by(last.end()))
    }

    /// The line that `puyo show --json` prints.
    #[doc(hidden)]
    pub fn replay_json(&self, replay: &Replay) -> String {
        let form = self.held_in(replay).map(Form::id);
        notation::replay_json(replay, BTreeMap::from([("form", form)]))
    }
}

/// A form at one place, where it can still be built.
#[derive(Clone, Copy)]
pub(super) struct Site<'a> {
    pub form: &'a Form,
    pub layout: &'a Layout,
    /// The number of its puyos that are there.
    held: usize,
}

impl<'a> Site<'a> {
    pub fn all(form: &'a Form, board: &Bitboard) -> impl Iterator<Item = Site<'a>> {
        form.layouts.iter().filter_map(move |layout| {
            let held = layout.cells().len() - layout.lacking(board)?;
            Some(Site { form, layout, held })
        })
    }

    /// The first of the sites that have the greatest share of their puyos.
    pub fn nearest(sites: impl Iterator<Item = Site<'a>>) -> Option<Site<'a>> {
        let size = |site: Site| site.layout.cells().len();
        sites.reduce(
            |one, other| {
                if other.held * size(one) > one.held * size(other) { other } else { one }
            },
        )
    }

    /// Whether it is half built, or holds half of the board's puyos.
    pub fn is_begun(&self, board: &Bitboard) -> bool {
        2 * self.held >= self.layout.cells().len().min(board.filled().len())
    }
}

/// How a board stands to a form that it holds, or can still hold.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fit {
    /// The form.
    pub form: Form,
    /// Its cells.
    pub cells: CellSet,
    /// The puyos that it lacks. Where the colour is still free, one from the queue is given.
    pub lacks: Vec<(Spot, Color)>,
}
