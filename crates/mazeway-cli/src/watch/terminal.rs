//! Taking over the terminal, and always giving it back.

use std::io::{self, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use anyhow::Result;
use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyModifiers};
use crossterm::terminal::{self, Clear, ClearType};
use crossterm::{cursor, execute, queue};
use mazeway_io::Solution;
use signal_hook::{consts, low_level};

use super::board::Board;
use super::player::{Control, Player};
use super::screen;
use crate::output;

/// The time between two looks at the clock and the signals.
const FRAME: Duration = Duration::from_millis(25);

/// Given no time at all, the reader of `/dev/tty` doesn't look for a key.
const SHORTEST_WAIT: Duration = Duration::from_millis(1);

/// Whether standard output is a terminal that can be drawn on.
pub fn is_usable() -> bool {
    output::terminal_size().is_some() && std::env::var_os("TERM").is_none_or(|name| name != "dumb")
}

/// Plays until the user quits, and gives what the search found if it had ended.
pub fn play(mut player: Player) -> Result<Option<Solution>> {
    let signal = Arc::new(AtomicUsize::new(0));
    #[cfg(unix)]
    let caught = [consts::SIGINT, consts::SIGTERM, consts::SIGQUIT, consts::SIGTSTP];
    #[cfg(not(unix))]
    let caught = [consts::SIGINT, consts::SIGTERM];
    for number in caught {
        signal_hook::flag::register_usize(number, Arc::clone(&signal), number as usize)?;
    }
    // A panic's message would vanish with the screen that it was printed on.
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        restore();
        report(panic);
    }));
    let mut board = Board::new(player.maze.is_picture());
    while let Some(number) = interact(&mut player, &mut board, &signal)? {
        // With the terminal restored, the signal does as it would have. Only a suspension comes back.
        low_level::emulate_default_handler(number)?;
    }
    player.solution()
}

/// Holds the terminal until the user quits, or a signal comes, which it gives.
fn interact(player: &mut Player, board: &mut Board, signal: &AtomicUsize) -> Result<Option<i32>> {
    let (mut display, colour) = (Display::open()?, output::colour());
    let (mut clock, mut stale) = (Instant::now(), true);
    loop {
        if let number @ 1.. = signal.swap(0, Ordering::Relaxed) {
            return Ok(Some(number as i32));
        }
        stale |= player.is_playing() || player.is_seeking();
        player.advance(std::mem::replace(&mut clock, Instant::now()).elapsed())?;
        if let Some((lines, columns)) = output::terminal_size().filter(|_| stale && !player.is_replaying()) {
            // Erasing the rest of a full line would take its last character too.
            display.show(screen::compose(player, board, (lines, (columns - 1).max(1)), colour))?;
            stale = false;
        }
        let mut wait = if player.is_seeking() { Duration::ZERO } else { FRAME.saturating_sub(clock.elapsed()) };
        while event::poll(std::mem::take(&mut wait).max(SHORTEST_WAIT))? {
            stale = true;
            match event::read()? {
                Event::Resize(..) => display.shown.clear(),
                Event::Key(key) if !key.is_release() => match (key.code, key.modifiers == KeyModifiers::CONTROL) {
                    (KeyCode::Char('c'), true) => return Ok(Some(consts::SIGINT)),
                    #[cfg(unix)]
                    (KeyCode::Char('z'), true) => return Ok(Some(consts::SIGTSTP)),
                    (KeyCode::Char('q' | 'Q') | KeyCode::Esc, _) => return Ok(None),
                    (KeyCode::Char('z'), _) => board.whole = !board.whole,
                    _ => control(key).map_or(Ok(()), |control| player.control(control))?,
                },
                _ => {}
            }
        }
    }
}

fn control(key: KeyEvent) -> Option<Control> {
    Some(match key.code {
        KeyCode::Char(' ' | 'p') => Control::Pause,
        KeyCode::Right | KeyCode::Char('l' | '.') => Control::Forward,
        KeyCode::Left | KeyCode::Char('h' | ',') => Control::Back,
        KeyCode::Up | KeyCode::Char('+' | '=') => Control::Faster,
        KeyCode::Down | KeyCode::Char('-') => Control::Slower,
        KeyCode::Home | KeyCode::Char('r') => Control::Restart,
        KeyCode::End | KeyCode::Char('e') => Control::Finish,
        KeyCode::Char('a') => Control::NextMethod,
        _ => return None,
    })
}

/// The alternate screen in raw mode, for as long as this lives.
struct Display {
    shown: Vec<String>,
}

impl Display {
    fn open() -> io::Result<Self> {
        terminal::enable_raw_mode()?;
        let display = Self { shown: Vec::new() };
        execute!(io::stdout(), terminal::EnterAlternateScreen, terminal::DisableLineWrap, cursor::Hide)?;
        Ok(display)
    }

    /// Overwrites the lines that differ, in one write. Nothing is blanked first, so nothing flickers.
    fn show(&mut self, lines: Vec<String>) -> io::Result<()> {
        let mut update = Vec::new();
        if lines.len() != self.shown.len() {
            self.shown.clear();
            queue!(update, Clear(ClearType::All))?;
        }
        for (row, line) in lines.iter().enumerate().filter(|&(row, line)| self.shown.get(row) != Some(line)) {
            queue!(
                update,
                cursor::MoveTo(0, row as u16),
                crossterm::style::Print(line),
                Clear(ClearType::UntilNewLine)
            )?;
        }
        self.shown = lines;
        io::stdout().write_all(&update)?;
        io::stdout().flush()
    }
}

impl Drop for Display {
    fn drop(&mut self) {
        restore();
    }
}

fn restore() {
    if terminal::is_raw_mode_enabled().unwrap_or(true) {
        // If the terminal has gone, there is nothing to restore and nobody to tell.
        let _ = execute!(io::stdout(), cursor::Show, terminal::EnableLineWrap, terminal::LeaveAlternateScreen);
        let _ = terminal::disable_raw_mode();
    }
}
