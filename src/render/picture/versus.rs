//! A match as a picture of one frame, as a sheet of its attacks, and as a film.

use std::time::Duration;

use super::animation::{Flight, arrivals, fly, pop};
use super::art::{MUTED, PAPER, Sprite};
use super::panel::Grid;
use super::poster::Poster;
use super::scene::Scene;
use super::screen::{self, Words, banner};
use super::{film, font};
use crate::render::attack::{Attack, attacks, clock, names, round_of, sights};
use crate::versus::{FRAMES_A_SECOND, Record, Seat, Sight, View};
use crate::{Board, Color, Size, Spot};

/// From one screen of a sheet to the next. The gap is wider than that between a screen's boards.
const PITCH: f32 = screen::WIDTH + 350.0;

impl Poster {
    /// One frame of a match. The first player is on the left.
    ///
    /// Names are drawn in capitals. One with other letters than English ones becomes `PLAYER 1`.
    pub fn of_view(view: &View, names: [&str; 2]) -> Poster {
        let banners = sights(view).map(|sight| banner(&sight));
        let mut scene = screen::still(view, &Words { names, banners });
        scene.title = Some(format!("A match at {}.", clock(view.frame)));
        Poster { scene }
    }

    /// A sheet with the start of each of a match's attacks, and then its end.
    pub fn of_match(record: &Record) -> Poster {
        let of_attack = |attack: &Attack| {
            let mut banners = sights(&attack.view).map(|sight| banner(&sight));
            banners[attack.player.index()] = format!("{}-CHAIN +{}", attack.chain, attack.nuisance);
            screen::still(&attack.view, &Words { names: names(record), banners })
        };
        let mut screens: Vec<Scene> = attacks(record).iter().map(of_attack).collect();
        screens.push(screen::still(&record.view(Seat::First), &last_words(record)));

        let columns = screens.len().div_ceil(screens.len().isqrt());
        let corner = |column, row| (column as f32 * PITCH, row as f32 * screen::HEIGHT);
        let (right, bottom) = corner(columns, screens.len().div_ceil(columns));
        let mut scene = Scene::new(right - (PITCH - screen::WIDTH), bottom, Some(PAPER));
        scene.title = Some("The attacks and the end of a match.".to_owned());
        for (index, screen) in screens.iter().enumerate() {
            scene.paste(screen, corner(index % columns, index / columns), 1.0);
        }
        Poster { scene }
    }

    /// Adds a graph underneath. `chances` has frames in order, each with the first player's chance
    /// of winning from then on, from 0 to 1.
    pub fn with_chances(mut self, chances: &[(u32, f32)]) -> Poster {
        const MARGIN: f32 = 50.0;
        const BAR_PITCH: f32 = 20.0;
        /// From an even chance to a certain win.
        const REACH: f32 = 150.0;

        let Some(&(end, _)) = chances.last() else { return self };
        let scene = &mut self.scene;
        let (middle, width) = (scene.height + MARGIN + REACH, scene.width - 2.0 * MARGIN);
        scene.write("PLAYER 1 LEADS", (MARGIN, scene.height), 0.7, MUTED);
        let (foot, time) = (middle + REACH + MARGIN / 2.0, clock(end));
        scene.write("PLAYER 2 LEADS", (MARGIN, foot), 0.7, MUTED);
        scene.write(&time, (MARGIN + width - 0.7 * font::width(&time), foot), 0.7, MUTED);
        scene.height = foot + 1.5 * MARGIN;

        let bars = (width / BAR_PITCH) as u64;
        for bar in 0..bars {
            let frame = (u64::from(end) * bar / (bars - 1)) as u32;
            let known = chances.partition_point(|&(from, _)| from <= frame);
            let lead = 2.0 * chances[known.saturating_sub(1)].1.clamp(0.0, 1.0) - 1.0;
            let height = (lead.abs() * REACH).max(4.0);
            let (color, top) =
                if lead > 0.0 { (Color::Blue, middle - height) } else { (Color::Red, middle) };
            let corner = (MARGIN + bar as f32 * BAR_PITCH, top);
            scene.stamp_scaled(Sprite::Bar(color), corner, (0.16, height / 100.0));
        }
        self
    }
}

/// A match as a looping GIF file, at the speed at which it was played. A long one has fewer frames
/// a second.
pub fn match_gif(record: &Record) -> Vec<u8> {
    let moments = record.moments();
    let end = Duration::from_secs(record.frame().into()) / FRAMES_A_SECOND;
    film::encode(&[Duration::ZERO, end], |time| {
        // The film counts in hundredths of a second, so its last frame may come a little early.
        if time + Duration::from_millis(10) > end {
            return screen::still(&record.view(Seat::First), &last_words(record));
        }
        let now = time.as_secs_f32() * FRAMES_A_SECOND as f32;
        let so_far = &moments[..moments.partition_point(|view| view.frame as f32 <= now)];
        let mut view = so_far[so_far.len() - 1];
        view.frame = now as u32;
        let words =
            Words { names: names(record), banners: sights(&view).map(|side| banner(&side)) };
        screen::screen(&view, &words, |scene, grid, seat| {
            in_motion(scene, grid, seat, so_far, now, arrivals)
        })
    })
}

/// Draws the latest change to a player's board, as far as it has come by the frame `now`.
/// `locks` tells how a pair gets to the spots where it lands.
pub(super) fn in_motion(
    scene: &mut Scene,
    grid: Grid,
    seat: Seat,
    moments: &[View],
    now: f32,
    locks: fn(Size, &[Spot]) -> Vec<Flight>,
) {
    /// A pair lands faster than in a replay, since its groups may pop a third of a second later.
    const HASTE: f32 = 1.6;

    let side = |view: &View| sights(view)[seat.index()];
    let changes =
        |Sight { events, .. }| events.lock || events.pop.is_some() || events.drop.is_some();
    let Some([before, after]) = moments.windows(2).rfind(|two| changes(side(&two[1]))) else {
        return;
    };
    let seconds = (now - after.frame as f32) / FRAMES_A_SECOND as f32;
    if let Some(round) = side(after).events.pop.and_then(round_of) {
        return pop(scene, grid, &round, seconds);
    }
    let flights = if side(after).events.lock { locks } else { arrivals };
    let [before, after] = [before, after].map(|view| Board::from(side(view).board));
    let landed: Vec<_> = grid.size.spots().filter(|&spot| before[spot] != after[spot]).collect();
    fly(scene, grid, &after, &flights(grid.size, &landed), HASTE * seconds);
}

fn last_words(record: &Record) -> Words<'_> {
    let banner = |seat| match record.winner() {
        Some(winner) if winner == seat => "WINS",
        Some(_) if record.forfeited().is_some() => "FORFEITS",
        Some(_) => "",
        None if record.is_over() => "DRAW",
        None => "UNFINISHED",
    };
    Words { names: names(record), banners: Seat::BOTH.map(banner).map(str::to_owned) }
}
