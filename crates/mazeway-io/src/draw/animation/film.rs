//! A whole search as a looping GIF.

use std::io::{self, Write};

use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};

use super::canvas::{CLEAR, Canvas, palette};
use super::search::Search;
use super::{Playback, Watch};
use crate::interrupt::Interrupt;
use crate::{Error, Maze, Solution};

/// The most frames of searching. A longer search shows several events a frame.
const FRAMES: usize = 200;

// Times, in the hundredths of a second that the format counts.
const RUNNING_TIME: usize = 1000;
const SLOWEST_FRAME: usize = 20;
const FIRST_FRAME: u16 = 50;
const LAST_FRAME: u16 = 250;

/// Writes a search as a GIF that loops, and gives what it found.
///
/// Whatever the maze, the picture is about 640 pixels on a side at most, and plays for 13 seconds at most.
pub fn gif(maze: &Maze, watch: &Watch, out: &mut dyn Write) -> Result<Solution, Error> {
    gif_until(maze, watch, out, Interrupt::NEVER)
}

pub(crate) fn gif_until(
    maze: &Maze,
    watch: &Watch,
    out: &mut dyn Write,
    interrupt: Interrupt,
) -> Result<Solution, Error> {
    // The search is run twice, since keeping its events could take gigabytes.
    let (mut rehearsal, mut events) = (Search::new(maze, watch)?, 0_usize);
    interrupt.each(&mut rehearsal, |_| events += 1)?;
    rehearsal.outcome()?;
    drop(rehearsal);
    let per_frame = events.div_ceil(FRAMES);
    let frames = events.div_ceil(per_frame);
    let delay = (RUNNING_TIME / frames).min(SLOWEST_FRAME) as u16;

    let mut playback = Playback::new(maze, watch)?;
    let mut canvas = Canvas::new(maze, &playback);
    let mut film = Film::new(out, canvas.height(), canvas.width())?;
    film.add(canvas.picture(&playback), FIRST_FRAME)?;
    for frame in 1..=frames {
        let last = frame == frames;
        interrupt.each(playback.by_ref().take(per_frame + usize::from(last)), |event| canvas.touch(event.cell()))?;
        canvas.repaint(&playback);
        if last {
            canvas.trace(&playback);
        }
        film.add(canvas.picture(&playback), if last { LAST_FRAME } else { delay })?;
    }
    film.encoder.into_inner().map_err(failure)?;
    playback.solution()
}

struct Film<'a> {
    encoder: Encoder<&'a mut dyn Write>,
    width: usize,
    shown: Vec<u8>,
}

impl<'a> Film<'a> {
    fn new(out: &'a mut dyn Write, height: usize, width: usize) -> io::Result<Self> {
        let mut encoder = Encoder::new(out, width as u16, height as u16, &palette()).map_err(failure)?;
        encoder.set_repeat(Repeat::Infinite).map_err(failure)?;
        Ok(Self { encoder, width, shown: vec![CLEAR; height * width] })
    }

    /// Writes the rectangle that has changed, with what is the same in it left clear.
    fn add(&mut self, picture: Vec<u8>, delay: u16) -> io::Result<()> {
        let lines = || picture.chunks(self.width).zip(self.shown.chunks(self.width));
        let changed = lines().enumerate().filter(|(_, (new, old))| new != old).map(|(row, (new, old))| {
            let differs = |&col: &usize| new[col] != old[col];
            [row, row, (0..self.width).find(differs).unwrap_or(0), (0..self.width).rfind(differs).unwrap_or(0)]
        });
        let bounds = changed.reduce(|all, line| [all[0], line[1], all[2].min(line[2]), all[3].max(line[3])]);
        let [top, bottom, left, right] = bounds.unwrap_or_default();
        let mut patch = Vec::new();
        for (new, old) in lines().take(bottom + 1).skip(top) {
            let pairs = new[left..=right].iter().zip(&old[left..=right]);
            patch.extend(pairs.map(|(&new, &old)| if new == old { CLEAR } else { new }));
        }
        self.shown = picture;
        let frame = Frame {
            delay,
            dispose: DisposalMethod::Keep,
            transparent: Some(CLEAR),
            top: top as u16,
            left: left as u16,
            height: (bottom + 1 - top) as u16,
            width: (right + 1 - left) as u16,
            buffer: patch.into(),
            ..Frame::default()
        };
        self.encoder.write_frame(&frame).map_err(failure)
    }
}

fn failure(error: EncodingError) -> io::Error {
    match error {
        EncodingError::Io(error) => error,
        other => io::Error::other(other),
    }
}
