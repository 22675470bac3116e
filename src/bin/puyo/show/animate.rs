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

/// Plays the replay on a screen of its own, until the viewer quits.
pub fn play(replay: &Replay) -> anyhow::Result<()> {
    let mut player = Player::new(terminal::panels(replay));
    let summary = terminal::summary(replay);
    interrupt::catch();
    let _restores_the_screen = interrupt::hold();
    let _screen = Screen::enter().context("cannot take over the terminal")?;
    while !interrupt::is_raised() {
        draw(&player, &summary)?;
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
                KeyCode::Right | KeyCode::Char('l' | 'n' | '.') => player.stop_at(player.panel + 1),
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

/// Where the animation is: at a panel, or at a frame of the motion that follows it.
struct Player {
    /// Never empty.
    panels: Vec<Panel>,
    panel: usize,
    /// The panel, then its motion.
    frames: Vec<Panel>,
    frame: usize,
    /// When the frame appeared, or `None` while paused.
    playing_since: Option<Instant>,
}

impl Player {
    fn new(panels: Vec<Panel>) -> Player {
        let panels = panels.into_iter().map(Panel::full_height).collect();
        let mut player =
            Player { panels, panel: 0, frames: Vec::new(), frame: 0, playing_since: None };
        player.play_from(0);
        player
    }

    fn is_at_end(&self) -> bool {
        self.panel + 1 == self.panels.len()
    }

    fn stop_at(&mut self, panel: usize) {
        self.panel = panel.min(self.panels.len() - 1);
        let panel = &self.panels[self.panel];
        self.frames = [panel.clone()].into_iter().chain(panel.motion()).collect();
        (self.frame, self.playing_since) = (0, None);
    }

    fn play_from(&mut self, panel: usize) {
        self.stop_at(panel);
        self.playing_since = (!self.is_at_end()).then(Instant::now);
    }

    fn step_back(&mut self) {
        self.stop_at(self.panel.saturating_sub(usize::from(self.frame == 0)));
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
            self.play_from(self.panel + 1);
        } else {
            (self.frame, self.playing_since) = (self.frame + 1, Some(Instant::now()));
        }
    }

    fn time_left(&self) -> Option<Duration> {
        let time = [PANEL_TIME, GAP_TIME].get(self.frame).unwrap_or(&FALL_TIME);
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
    let mut text = player.frames[player.frame].to_string();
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
        player.panel + 1,
        player.panels.len()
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

    fn two_rounds() -> Player {
        let position: puyochain::Position = "G.....\nRRRR..\nGGG...".parse().unwrap();
        Player::new(terminal::panels(&position.play(Default::default()).unwrap()))
    }

    #[test]
    fn it_plays_every_frame_then_waits_and_can_start_again() {
        let (mut player, mut shown) = (two_rounds(), Vec::new());
        while player.time_left().is_some() {
            shown.push((player.panel, player.frame));
            player.advance();
        }
        assert_eq!((shown, player.panel), (vec![(0, 0), (0, 1), (0, 2), (1, 0), (1, 1)], 2));
        player.toggle();
        assert!(player.panel == 0 && player.time_left().is_some());
    }

    #[test]
    fn a_step_back_pauses_at_the_last_panel_shown() {
        let mut player = two_rounds();
        player.play_from(1);
        player.advance();
        for panel in [1, 0, 0] {
            player.step_back();
            assert_eq!((player.panel, player.frame, player.time_left()), (panel, 0, None));
        }
    }
}
