//! Which engine runs which board.

use anyhow::bail;
use puyochain::{Bitboard, Board, FloodFill, Options, Position, Step, batch};

#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Engine {
    /// The fastest engine that can hold the board
    #[default]
    Auto,
    /// SIMD, one board at a time; 6x12 with colours, nuisance and hard puyos
    Bitboard,
    /// Breadth-first flood fill, with a queue
    Bfs,
    /// Depth-first flood fill, by recursion
    Dfs,
    /// Depth-first flood fill, with an explicit stack
    Stack,
}

/// The longest chain played, and the total score.
#[derive(Clone, Copy)]
pub struct Count {
    pub chain: usize,
    pub score: u32,
}

pub struct Counter {
    /// `Auto` only while the fast engines' rules apply.
    engine: Engine,
    options: Options,
    backend: Option<batch::Backend>,
}

impl Counter {
    pub fn new(mut engine: Engine, mut options: Options, backend: Option<batch::Backend>) -> anyhow::Result<Counter> {
        match engine {
            _ if options == Options::default() => {}
            Engine::Bitboard => bail!("the bitboard engine pops groups of four; use another --engine with --pop"),
            Engine::Auto => engine = Engine::Bfs,
            _ => {}
        }
        options.flood_fill = match engine {
            Engine::Dfs => FloodFill::Dfs,
            Engine::Stack => FloodFill::Stack,
            _ => FloodFill::Bfs,
        };
        Ok(Counter { engine, options, backend })
    }

    pub fn chains(&self, boards: &[Bitboard]) -> Vec<u8> {
        match self.engine {
            Engine::Auto => self.backend.unwrap_or_else(batch::Backend::best).chain_lens(boards),
            Engine::Bitboard => boards.iter().map(|board| board.chain_len() as u8).collect(),
            _ => boards.iter().map(|&board| self.board(board).chain as u8).collect(),
        }
    }

    pub fn board(&self, mut board: Bitboard) -> Count {
        if self.is_fast() {
            let outcome = board.fire_scored();
            Count { chain: outcome.chain, score: outcome.score }
        } else {
            let chain = Board::from(board).chain_with(self.options);
            Count { chain: chain.len(), score: chain.score() }
        }
    }

    /// Moves are played on the plain engine, which is the one that checks and records them.
    pub fn position(&self, position: &Position) -> anyhow::Result<Count> {
        let has_moves = position.steps().iter().any(|step| !matches!(step, Step::Pair(_, None)));
        match Bitboard::try_from(position.board()) {
            Ok(board) if self.is_fast() && !has_moves => return Ok(self.board(board)),
            Err(error) if self.engine == Engine::Bitboard => bail!("{error}; use another --engine"),
            _ => {}
        }
        let replay = position.play(self.options)?;
        Ok(Count { chain: replay.longest_chain(), score: replay.score() })
    }

    fn is_fast(&self) -> bool {
        matches!(self.engine, Engine::Auto | Engine::Bitboard)
    }
}
