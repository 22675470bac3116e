//! `--engine`.

use anyhow::anyhow;
use puyochain::{Counter, FloodFill, GameError, Options, batch};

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

impl Engine {
    pub fn counter(
        self,
        mut options: Options,
        backend: Option<batch::Backend>,
    ) -> anyhow::Result<Counter> {
        use puyochain::Engine::{Auto, Batch, Bitboard, Plain};

        let engine;
        (engine, options.flood_fill) = match self {
            Engine::Auto => (backend.map_or(Auto, Batch), FloodFill::Bfs),
            Engine::Bitboard => (Bitboard, FloodFill::Bfs),
            Engine::Bfs => (Plain, FloodFill::Bfs),
            Engine::Dfs => (Plain, FloodFill::Dfs),
            Engine::Stack => (Plain, FloodFill::Stack),
        };
        Counter::new(engine, options).map_err(with_advice)
    }
}

pub fn with_advice(error: GameError) -> anyhow::Error {
    match error {
        GameError::Bitboard(error) => anyhow!("{error}; use another --engine"),
        _ => error.into(),
    }
}
