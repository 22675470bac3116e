//! `puyo show --animate`.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::time::{Duration, Instant};

use anyhow::Context;
use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use crossterm::terminal::{self as tty, Clear, ClearType};
use crossterm::{cursor, execute, queue, style};
use puyochain::Replay;
use puyochain::render::terminal::{self, Panel};

use crate::interrupt;

const PANEL_TIME: Duration = Duration::from_millis(650);
const GAP_TIME: Duration = Duration::from_millis(220);
const FALL_TIME: Duration = Duration::from_millis(60);

pub fn is_possible() -> bool {
    io::stdout().is_terminal() && std::env::var_os("TERM").is_none_or(|name| name != "dumb")
}

/// A picture, and how long it stays.
pub struct Frame {
    pub text: String,
    pub time: Duration,
}

/// The frames of a step: the one at which the viewer can pause, then the motion that follows it.
type Frames<'a> = &'a dyn Fn(usize) -> Vec<Frame>;

pub fn play_replay(replay: &Replay) -> anyhow::Result<()> {
    let panels = terminal::panels(replay);
    play(panels.len(), &|step| frames_of(&panels[step]), &terminal::summary(replay))
}

fn frames_of(panel: &Panel) -> Vec<Frame> {
    let panel = panel.clone().full_height();
    let times = [PANEL_TIME, GAP_TIME].into_iter().chain(std::iter::repeat(FALL_TIME));
    let panels = [panel.clone()].into_iter().chain(panel.motion());
    panels.zip(times).map(|(panel, time)| Frame { text: panel.to_string(), time }).collect()
}

/// Plays one or more steps on a screen of their own, until the viewer quits.
pub fn play(steps: usize, frames_of: Frames, summary: &str) -> anyhow::Result<()> {
    let mut player = Player::new(steps, frames_of);
    interrupt::catch();
    let _restores_the_screen = interrupt::hold();
    let _screen = Screen::enter().context("cannot take over the terminal")?;
    while !interrupt::is_raised() {
        draw(&player, summary)?;
        if wait_for_event(player.time_left())? {
            let Event::Key(KeyEvent { code, modifiers, kind: KeyEventKind::Press, .. }) =
                event::read()?
            else {
                continue;
            };
            match code {
                KeyCode::Char('c' | '\\' | '4') if modifiers.contains(KeyModifiers::CONTROL) => {
                    interrupt::raise()
                }
                KeyCode::Char('q' | 'Q') | KeyCode::Esc => return Ok(()),
                KeyCode::Char(' ' | 'p') | KeyCode::Enter => player.toggle(),
                KeyCode::Right | KeyCode::Char('l' | 'n' | '.') => player.stop_at(player.step + 1),
                KeyCode::Left | KeyCode::Char('h' | 'b' | ',') => player.step_back(),
                KeyCode::Home => player.stop_at(0),
                KeyCode::End => player.stop_at(usize::MAX),
                _ => {}
            }
        } else {
            player.advance();
        }
    }
    Ok(())
}

/// Whether a key or a new size came within `time`. A signal ends the wait too.
fn wait_for_event(time: Option<Duration>) -> io::Result<bool> {
    if let Some(time) = time {
        return event::poll(time);
    }
    while !interrupt::is_raised() {
        if event::poll(GAP_TIME)? {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Where the animation is.
struct Player<'a> {
    steps: usize,
    frames_of: Frames<'a>,
    step: usize,
    frames: Vec<Frame>,
    frame: usize,
    /// When the frame appeared, or `None` while paused.
    playing_since: Option<Instant>,
}

impl Player<'_> {
    fn new(steps: usize, frames_of: Frames<'_>) -> Player<'_> {
        let mut player =
            Player { steps, frames_of, step: 0, frames: Vec::new(), frame: 0, playing_since: None };
        player.play_from(0);
        player
    }

    fn is_at_end(&self) -> bool {
        self.step + 1 == self.steps
    }

    fn stop_at(&mut self, step: usize) {
        self.step = step.min(self.steps - 1);
        self.frames = (self.frames_of)(self.step);
        (self.frame, self.playing_since) = (0, None);
    }

    fn play_from(&mut self, step: usize) {
        self.stop_at(step);
        self.playing_since = (!self.is_at_end()).then(Instant::now);
    }

    fn step_back(&mut self) {
        self.stop_at(self.step.saturating_sub(usize::from(self.frame == 0)));
    }

    fn toggle(&mut self) {
        match self.playing_since {
            Some(_) => self.playing_since = None,
            None if self.is_at_end() => self.play_from(0),
            None => self.playing_since = Some(Instant::now()),
        }
    }

    fn advance(&mut self) {
        if self.frame + 1 == self.frames.len() {
            self.play_from(self.step + 1);
        } else {
            (self.frame, self.playing_since) = (self.frame + 1, Some(Instant::now()));
        }
    }

    fn time_left(&self) -> Option<Duration> {
        let time = self.frames[self.frame].time;
        self.playing_since.map(|since| time.saturating_sub(since.elapsed()))
    }
}

fn draw(player: &Player, summary: &str) -> io::Result<()> {
    let (width, height) =
        tty::size().ok().filter(|&(width, height)| width > 0 && height > 0).unwrap_or((80, 24));
    let (state, space) = match player.playing_since {
        Some(_) => ("playing", "pause"),
        None if player.is_at_end() => ("ended", "again"),
        None => ("paused", "play"),
    };
    let mut text = player.frames[player.frame].text.clone();
    if player.is_at_end() {
        text += &terminal::wrap(summary, width.into());
    }
    let mut lines: Vec<&str> = text.lines().collect();
    // On a low screen the top of the board gives way, down to a few rows.
    let excess = (lines.len() + 1).saturating_sub(height.into());
    let floor = lines.iter().position(|line| line.contains("---")).unwrap_or(0);
    lines.drain(1..1 + excess.min(floor.saturating_sub(7)));
    let keys = format!(
        "{}/{} {state}   space {space}   <- -> step   q quit",
        player.step + 1,
        player.steps
    );
    lines.insert(0, &keys);

    let is_plain = anstream::AutoStream::choice(&io::stdout()) == anstream::ColorChoice::Never;
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    for row in 0..height {
        let line = lines.get(usize::from(row)).copied().unwrap_or_default();
        let line =
            if is_plain { anstream::adapter::strip_str(line).to_string() } else { line.to_owned() };
        queue!(out, cursor::MoveTo(0, row), style::Print(line), Clear(ClearType::UntilNewLine))?;
    }
    out.flush()
}

/// The terminal in raw mode, on its alternate screen. Dropping this puts it back, on an error or a
/// panic too.
struct Screen;

impl Screen {
    fn enter() -> io::Result<Screen> {
        let mut out = io::stdout().lock();
        tty::enable_raw_mode()?;
        let screen = Screen;
        execute!(out, tty::EnterAlternateScreen, tty::DisableLineWrap, cursor::Hide)?;
        Ok(screen)
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        // If the terminal has gone, there is nothing to put back.
        let _ =
            execute!(io::stdout(), cursor::Show, tty::EnableLineWrap, tty::LeaveAlternateScreen);
        let _ = tty::disable_raw_mode();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn two_rounds() -> Player<'static> {
        Player::new(3, &frames)
    }

    fn frames(step: usize) -> Vec<Frame> {
        let position: puyochain::Position = "G.....\nRRRR..\nGGG...".parse().unwrap();
        frames_of(&terminal::panels(&position.play(Default::default()).unwrap())[step])
    }

    #[test]
    fn it_plays_every_frame_then_waits_and_can_start_again() {
        let (mut player, mut shown) = (two_rounds(), Vec::new());
        while player.time_left().is_some() {
            shown.push((player.step, player.frame));
            player.advance();
        }
        assert_eq!((shown, player.step), (vec![(0, 0), (0, 1), (0, 2), (1, 0), (1, 1)], 2));
        player.toggle();
        assert!(player.step == 0 && player.time_left().is_some());
    }

    #[test]
    fn a_step_back_pauses_at_the_last_panel_shown() {
        let mut player = two_rounds();
        player.play_from(1);
        player.advance();
        for panel in [1, 0, 0] {
            player.step_back();
            assert_eq!((player.step, player.frame, player.time_left()), (panel, 0, None));
        }
    }
}
