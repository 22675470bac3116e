//! One position as the coach sees it: the form in play, the book, and what to say of each move.

use std::cmp::Reverse;
use std::ops::ControlFlow;

use super::aim::{AIM, Hope, MAIN};
use super::book::{self, Sequel};
use super::forms::{Fit, Layout, Site};
use super::grade::{self, Grade};
use super::reason::Facts;
use super::think::{Outlook, Search};
use super::{Coach, Plan, Tip};
use crate::bot::solo::Spills;
use crate::bot::view::View;
use crate::bot::{BotError, Hint, MOST_VISIBLE};
use crate::{Bitboard, CellSet, Color, Game, Move, Pair, Spot};

/// The form that the book opens.
const BOOK_FORM: &str = "gtr";

pub(super) struct Lesson<'a> {
    coach: &'a Coach,
    game: &'a Game,
    view: View,
    book: Vec<Sequel>,
    /// The form that was asked for, or else the nearest one.
    site: Option<Site<'a>>,
}

impl<'a> Lesson<'a> {
    pub fn new(coach: &'a Coach, game: &'a Game, spills: Spills) -> Result<Lesson<'a>, BotError> {
        // The settings are checked only before a search, and a queue may have no end.
        let visible = coach.visible.min(MOST_VISIBLE);
        let (board, view) = (game.board(), View::new(game, visible, spills));
        let asked = coach.asked_form()?;
        let book_form = match asked {
            None => coach.forms.get(BOOK_FORM).filter(|_| coach.target.is_none()),
            Some(form) => Some(form).filter(|form| form.id() == BOOK_FORM),
        };
        let pairs: Vec<Pair> = view.plies.iter().map(|ply| ply.pair).collect();
        let book = book_form.filter(|_| !pairs.is_empty()).map(|_| book::sequels(board, &pairs));
        let book = book.unwrap_or_default();

        let in_book = book_form.zip(book.first()).and_then(|(form, line)| {
            let is_at_left = |site: &Site| site.layout.cells().contains(Spot::new(0, 0));
            Site::all(form, board).find(|site| is_at_left(site) != line.is_mirrored)
        });
        let forms = coach.forms.iter().filter(|&form| asked.is_none_or(|asked| asked == form));
        let site = in_book.or_else(|| Site::nearest(forms.flat_map(|form| Site::all(form, board))));
        Ok(Lesson { coach, game, view, book, site })
    }

    /// The form that the hints build and keep.
    pub fn form(&self) -> Option<&'a Layout> {
        let is_begun = |site: &Site| !self.book.is_empty() || site.is_begun(&self.view.board);
        let is_kept = |site: &Site| self.coach.target.is_none() && is_begun(site);
        self.site.filter(|site| self.coach.form.is_some() || is_kept(site)).map(|site| site.layout)
    }

    pub fn fit(&self) -> Option<Fit> {
        let (Site { form, layout, .. }, board) = (self.site?, &self.view.board);
        let colors = self.colors();
        let booked = self.book.first().and_then(|line| layout.colored(&line.last, &colors));
        let whole = booked.or_else(|| layout.colored(board, &colors))?;
        let lack = |spot| Some((spot, whole.get(spot)?.color()?));
        let lacks = (layout.cells() - board.filled()).filter_map(lack).collect();
        Some(Fit { form: form.clone(), cells: layout.cells(), lacks })
    }

    /// The game's colours, those of the next pairs first.
    fn colors(&self) -> Vec<Color> {
        let coming = || self.view.plies.iter().flat_map(|ply| [ply.pair.axis, ply.pair.child]);
        let mut colors = self.view.colors();
        colors.sort_by_key(|&color| Reverse(coming().filter(|&it| it == color).count()));
        colors
    }

    /// The moves, best first, for a player who builds `form`. There is at least one.
    pub fn rank(
        &self,
        form: Option<&Layout>,
        on_progress: &(impl Fn(f64) -> ControlFlow<()> + Sync),
    ) -> Result<Vec<Outlook>, BotError> {
        let bot = self.coach.bot();
        if self.coach.is_machine() {
            return Ok(bot.hint(self.game, on_progress)?.into_iter().map(Outlook::from).collect());
        }
        bot.check(self.game)?;
        let search = Search::new(&self.view, bot, Hope::new(self.coach.target, bot.moves), form);
        let mut ranked = search.rank(on_progress).ok_or(BotError::Cancelled)?;
        if ranked.is_empty() {
            return Ok(self.view.fatal_hints().map(Outlook::from).collect());
        }
        let booked = self.book.first().map(|line| line.next);
        if let Some(index) = ranked.iter().position(|it| Some(self.landed(it)) == booked) {
            ranked[index].hint.value = ranked[0].hint.value;
            ranked[..=index].rotate_right(1);
        }
        Ok(ranked)
    }

    /// What `ranked` says of any legal move.
    pub fn find(&self, ranked: &[Outlook], placement: Move) -> Outlook {
        let fatal = Outlook::from(Hint::fatal(placement));
        // It may be listed as its twin, which swaps the halves of a pair of one colour.
        let twin = ranked.iter().find(|twin| self.landed(twin) == self.landed(&fatal));
        twin.map_or(fatal, |twin| Outlook { hint: Hint { placement, ..twin.hint }, ..twin.clone() })
    }

    /// What a move loses against the best, as far as a person should be told.
    pub fn loss(&self, best: &Outlook, played: &Outlook) -> f32 {
        let (loss, least_marked) = (grade::loss(best, played), Grade::Inaccuracy.least_loss());
        let facts = |outlook| self.facts(outlook, self.plan(outlook).as_ref());
        let is_as_good = played.hint.value >= best.hint.value;
        if is_as_good || played.hint.is_fatal || self.coach.target.is_some() {
            return loss;
        }
        let own = facts(played);
        match own.fires {
            _ if own.is_book || own.clears_an_opening() => 0.0,
            AIM.. => 0.0,
            MAIN.. => loss.min(least_marked),
            // The search may find another chain to build, but the player's own is lost.
            _ if own.throws_away_its_chain(&facts(best)) => loss.max(least_marked),
            _ => loss,
        }
    }

    pub fn is_best(&self, best: &Outlook, played: &Outlook) -> bool {
        let is_as_good = played.hint.value >= best.hint.value;
        self.is_book(played) || (is_as_good && played.hint.is_fatal == best.hint.is_fatal)
    }

    /// A move with its plan and reason. The reason is a fault if another move is `better`.
    pub fn tip(&self, outlook: &Outlook, better: Option<&Outlook>) -> Tip {
        let plan = self.plan(outlook);
        let facts = self.facts(outlook, plan.as_ref());
        let better = better.map(|better| self.facts(better, self.plan(better).as_ref()));
        let Hint { placement, value, chain, is_fatal } = outlook.hint;
        let chain = if self.coach.is_machine() && facts.fires == 0 { chain } else { facts.planned };
        let (landed, placed, fires) = (facts.landed, facts.placed(), facts.fires);
        let reason = facts.reason(better.as_ref());
        Tip { placement, value, chain, is_fatal, fires, landed, placed, plan, reason }
    }

    fn facts(&self, outlook: &Outlook, plan: Option<&Plan>) -> Facts<'a> {
        let (landed, mut after) = (self.landed(outlook), self.landed(outlook));
        let fires = after.fire();
        Facts {
            before: self.view.board,
            landed,
            after,
            is_fatal: outlook.hint.is_fatal,
            is_book: self.is_book(outlook),
            form: self.form(),
            fires,
            planned: plan.map_or(0, |plan| plan.rounds.len()),
        }
    }

    fn plan(&self, outlook: &Outlook) -> Option<Plan> {
        let (now, colors) = (self.landed(outlook), self.colors());
        if now.pops() {
            return Some(Plan::firing(now, now.filled() - self.view.board.filled()));
        }
        let has_grown = |ahead: &Bitboard| {
            let is_kept = |&color: &Color| now.cells(color) - ahead.cells(color) == CellSet::NONE;
            colors.iter().all(is_kept)
        };
        let bases = [Some(now), outlook.ahead.filter(has_grown)].into_iter().flatten();
        let built = |base| self.form().and_then(|form| form.built(&base, &colors)).unwrap_or(base);
        let plans = bases.filter_map(|base| Plan::building(&now, built(base), &colors));
        plans.max_by_key(|plan| plan.rounds.len()).filter(|_| !outlook.hint.is_fatal)
    }

    fn is_book(&self, outlook: &Outlook) -> bool {
        self.book.iter().any(|line| line.next == self.landed(outlook))
    }

    fn landed(&self, outlook: &Outlook) -> Bitboard {
        let mut board = self.view.board;
        board.place(self.view.plies[0].pair, outlook.hint.placement);
        board
    }
}
