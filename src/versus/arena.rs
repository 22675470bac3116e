//! A round robin: who plays whom on which queue, and the results so far.

use super::rating::Tally;
use super::seat::Seat;

/// One game of a round robin.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Fixture {
    /// The index of the player in each seat.
    pub players: [usize; 2],
    /// The seed of its match.
    pub seed: u64,
}

impl Fixture {
    /// The games in which each two of `players` meet `games` times.
    ///
    /// In each round everyone meets everyone, on the next seed. Those with an odd seed swap the
    /// seats, so that any stretch of seeds can be played by itself.
    ///
    /// ```
    /// use puyochain::versus::Fixture;
    ///
    /// let games: Vec<_> = Fixture::all(2, 2, 10).map(|game| (game.players, game.seed)).collect();
    /// assert_eq!(games, [([0, 1], 10), ([1, 0], 11)]);
    /// ```
    pub fn all(players: usize, games: u32, seed: u64) -> impl Iterator<Item = Fixture> {
        let seeds = (0..games).map(move |round| seed.wrapping_add(round.into()));
        seeds.flat_map(move |seed| {
            let meetings = (0..players).flat_map(move |a| (a + 1..players).map(move |b| (a, b)));
            meetings.map(move |(a, b)| Fixture {
                players: if seed % 2 == 0 { [a, b] } else { [b, a] },
                seed,
            })
        })
    }
}

/// The results of a round robin.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Standings(Vec<Vec<Tally>>);

impl Standings {
    /// No game has been played among so many players.
    pub fn new(players: usize) -> Standings {
        Standings(vec![vec![Tally::default(); players]; players])
    }

    /// Counts one game.
    pub fn add(&mut self, game: Fixture, winner: Option<Seat>) {
        for seat in Seat::BOTH {
            let tally = &mut self.0[game.players[seat.index()]][game.players[seat.other().index()]];
            match winner {
                None => tally.draws += 1,
                Some(winner) if winner == seat => tally.wins += 1,
                Some(_) => tally.losses += 1,
            }
        }
    }

    /// One player's results against another.
    pub fn between(&self, player: usize, opponent: usize) -> Tally {
        self.0[player][opponent]
    }

    /// One player's results against all others.
    pub fn total(&self, player: usize) -> Tally {
        self.0[player].iter().fold(Tally::default(), |sum, &tally| sum + tally)
    }
}
