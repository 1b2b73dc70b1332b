//! Moving through a search in time: playing, pausing and stepping either way.

use std::time::{Duration, Instant};

use anyhow::Result;
use mazeway::Choice;
use mazeway::walk::Event;
use mazeway_io::draw::animation::{Method, Playback, Watch};
use mazeway_io::{Maze, Solution, Unit};

/// Steps a second, at the least, unless the user asks for fewer.
const USUAL_SPEED: u32 = 8;
/// The default speed visits every cell in about this many seconds.
const USUAL_SECONDS: usize = 30;
/// The longest that searching may keep the keys and the screen waiting.
const SLICE: Duration = Duration::from_millis(30);

#[derive(Clone, Copy)]
pub enum Control {
    Pause,
    Forward,
    Back,
    Faster,
    Slower,
    Restart,
    Finish,
    NextMethod,
}

pub struct Player<'a> {
    pub maze: &'a Maze,
    pub watch: Watch,
    pub playback: Playback<'a>,
    pub latest: Option<Event>,
    /// Steps a second.
    pub speed: u32,
    pub paused: bool,
    /// The step that the keys have asked for. One already past is reached by searching afresh, so no history is kept.
    wanted: u64,
    /// The part of a step that the clock has earned.
    earned: f64,
}

impl<'a> Player<'a> {
    pub fn new(maze: &'a Maze, watch: Watch, speed: Option<u32>, paused: bool) -> Result<Self> {
        let playback = Playback::new(maze, &watch)?;
        let cells = if maze.unit() == Unit::Room { maze.rows() * maze.cols() } else { maze.grid().floor().count() };
        let speed = speed.unwrap_or(((cells / USUAL_SECONDS) as u32).next_power_of_two().max(USUAL_SPEED));
        Ok(Self { maze, watch, playback, latest: None, speed, paused, wanted: 0, earned: 0.0 })
    }

    pub fn control(&mut self, control: Control) -> Result<()> {
        let counts = self.playback.counts();
        // Any key ends a run to the finish where it has got to.
        if self.wanted == u64::MAX {
            self.wanted = counts.steps;
        }
        match control {
            Control::Pause if counts.ended && self.wanted == counts.steps => (self.wanted, self.paused) = (0, false),
            Control::Pause => self.paused = !self.paused,
            Control::Forward => (self.wanted, self.paused) = (self.wanted + 1, true),
            Control::Back => (self.wanted, self.paused) = (self.wanted.saturating_sub(1), true),
            Control::Faster => self.speed = self.speed.saturating_mul(2),
            Control::Slower => self.speed = self.speed.div_ceil(2),
            Control::Restart => self.wanted = 0,
            Control::Finish => self.wanted = u64::MAX,
            Control::NextMethod => {
                let methods = Method::NAMES.iter().map(|&(_, method)| method).cycle();
                self.watch.method =
                    methods.skip_while(|&method| method != self.watch.method).nth(1).unwrap_or_default();
                self.wanted = 0;
                self.rewind()?;
            }
        }
        Ok(())
    }

    fn rewind(&mut self) -> Result<()> {
        (self.playback, self.latest) = (Playback::new(self.maze, &self.watch)?, None);
        Ok(())
    }

    /// Goes toward the step that is due now that `elapsed` has passed.
    pub fn advance(&mut self, elapsed: Duration) -> Result<()> {
        if self.wanted < self.playback.counts().steps {
            self.rewind()?;
        }
        let mut due = self.wanted;
        if self.is_playing() && !self.is_seeking() {
            self.earned += elapsed.as_secs_f64() * f64::from(self.speed);
            due += self.earned as u64;
            self.earned = self.earned.fract();
        }
        let clock = Instant::now();
        while self.playback.counts().steps < due && !self.playback.counts().ended && clock.elapsed() < SLICE {
            let batch = (due - self.playback.counts().steps).min(1 << 12) as usize;
            self.latest = self.playback.by_ref().take(batch).last().or(self.latest);
        }
        // A search that ran out of memory must not be shown as having found no way.
        if self.playback.counts().moves.is_none() {
            self.solution()?;
        }
        // Steps that the machine was too slow to play are not owed.
        let counts = self.playback.counts();
        self.wanted = if counts.ended { counts.steps } else { self.wanted.max(counts.steps) };
        Ok(())
    }

    pub fn is_playing(&self) -> bool {
        !self.paused && !self.playback.counts().ended
    }

    /// Whether it is still on its way to the step that a key asked for.
    pub fn is_seeking(&self) -> bool {
        self.playback.counts().steps < self.wanted
    }

    /// Whether it is going over old steps again, which are not worth showing.
    pub fn is_replaying(&self) -> bool {
        self.is_seeking() && self.wanted != u64::MAX
    }

    /// What the search found, if it has ended.
    pub fn solution(&self) -> Result<Option<Solution>> {
        Ok(self.playback.counts().ended.then(|| self.playback.solution()).transpose()?)
    }
}
