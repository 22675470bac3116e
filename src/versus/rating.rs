//! What wins and losses say about strength.

use std::cmp::Ordering;
use std::ops::Add;

/// One player's results against another, or against all others.
///
/// ```
/// use puyochain::versus::Tally;
///
/// let tally = Tally { wins: 75, losses: 25, draws: 0 };
/// let (low, high) = tally.elo_interval();
/// assert_eq!([low, tally.elo(), high].map(f64::round), [113.0, 191.0, 269.0]);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Tally {
    /// The games won.
    pub wins: u32,
    /// The games lost.
    pub losses: u32,
    /// The games drawn.
    pub draws: u32,
}

impl Tally {
    /// The number of games.
    pub fn games(self) -> u32 {
        self.wins + self.losses + self.draws
    }

    /// The share of the games that was won. A draw counts as half.
    pub fn share(self) -> f64 {
        if self.games() == 0 { 0.5 } else { self.points() / f64::from(self.games()) }
    }

    /// The Elo difference. It is infinite if one side won every game.
    pub fn elo(self) -> f64 {
        elo_of(self.share())
    }

    /// The 95% interval of the Elo difference. It is Wilson's, which holds for lopsided results too.
    pub fn elo_interval(self) -> (f64, f64) {
        const Z: f64 = 1.96;
        let (games, share) = (f64::from(self.games()), self.share());
        let middle = self.points() + Z * Z / 2.0;
        let radius = Z * (games * share * (1.0 - share) + Z * Z / 4.0).sqrt();
        let bound = |points: f64| elo_of(points / (games + Z * Z));
        (
            if self.wins + self.draws == 0 { f64::NEG_INFINITY } else { bound(middle - radius) },
            if self.losses + self.draws == 0 { f64::INFINITY } else { bound(middle + radius) },
        )
    }

    /// Whether the games so far settle who is stronger, by a sequential probability ratio test
    /// of equal strength against a difference of `elo` either way. `Equal` says that the
    /// difference is less than that. Each answer is wrong at most about one time in twenty.
    pub fn sprt(self, elo: f64) -> Option<Ordering> {
        const ERROR: f64 = 0.05;
        let accept = ((1.0 - ERROR) / (ERROR / 2.0)).ln();
        let reject = (ERROR / (1.0 - ERROR / 2.0)).ln();
        let evidence = |elo: f64| {
            let chance = 1.0 / (1.0 + 10_f64.powf(-elo / 400.0));
            let lost = f64::from(self.games()) - self.points();
            self.points() * (2.0 * chance).ln() + lost * (2.0 * (1.0 - chance)).ln()
        };
        match (evidence(elo), evidence(-elo)) {
            (stronger, _) if stronger >= accept => Some(Ordering::Greater),
            (_, weaker) if weaker >= accept => Some(Ordering::Less),
            (stronger, weaker) if stronger.max(weaker) <= reject => Some(Ordering::Equal),
            _ => None,
        }
    }

    fn points(self) -> f64 {
        f64::from(self.wins) + f64::from(self.draws) / 2.0
    }
}

impl Add for Tally {
    type Output = Tally;

    fn add(self, other: Tally) -> Tally {
        Tally {
            wins: self.wins + other.wins,
            losses: self.losses + other.losses,
            draws: self.draws + other.draws,
        }
    }
}

fn elo_of(share: f64) -> f64 {
    400.0 * (share / (1.0 - share)).log10()
}
