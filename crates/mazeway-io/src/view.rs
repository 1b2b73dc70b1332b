//! What can be written of a maze, and in which kinds of file.

use std::cell::RefCell;
use std::io::{BufWriter, Write};

use mazeway::Choice;

#[cfg(feature = "pictures")]
use crate::draw::animation::Watch;
use crate::interrupt::Interrupt;
use crate::report::{self, Format};
use crate::{Distances, Error, Maze, Solution, draw};

/// The bytes that are gathered before a write, and so between two looks at the caller's check.
const BUFFER: usize = 1 << 16;

/// What a file to be written holds, as its extension says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FileKind {
    /// `.txt`
    Text,
    /// `.json`
    Json,
    /// `.csv`
    Csv,
    /// `.png`
    Png,
    /// `.svg`
    Svg,
    /// `.gif`
    Gif,
}

impl Choice for FileKind {
    const OPTION: &'static str = "output";
    const NAMES: &'static [(&'static str, Self)] = &[
        ("txt", Self::Text),
        ("json", Self::Json),
        ("csv", Self::Csv),
        ("png", Self::Png),
        ("svg", Self::Svg),
        ("gif", Self::Gif),
    ];
}

impl FileKind {
    /// What a [`View::Maze`] can be written as.
    pub const MAZE: &[Self] = &[Self::Text, Self::Png, Self::Svg];
    /// The same for a [`View::Solution`].
    pub const SOLUTION: &[Self] = &[Self::Text, Self::Json, Self::Png, Self::Svg];
    /// The same for a [`View::Distances`].
    pub const DISTANCES: &[Self] = &[Self::Csv, Self::Png];
    /// The same for a search.
    pub const SEARCH: &[Self] = &[Self::Gif];
}

/// What to show of a maze.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum View<'a> {
    /// The puzzle alone.
    Maze,
    /// A solution on it. As text, it is in this format.
    Solution(&'a Solution, Format),
    /// The cost of reaching each cell, as a table or a heat map.
    Distances(&'a Distances),
    /// A search, step by step.
    #[cfg(feature = "pictures")]
    Search(&'a Watch),
}

impl View<'_> {
    /// The kinds of file that it can be written as, the plainest first.
    pub fn kinds(self) -> &'static [FileKind] {
        match self {
            Self::Maze => FileKind::MAZE,
            Self::Solution(..) => FileKind::SOLUTION,
            Self::Distances(_) => FileKind::DISTANCES,
            #[cfg(feature = "pictures")]
            Self::Search(_) => FileKind::SEARCH,
        }
    }
}

impl Maze {
    /// Writes `view` as a file of that `kind` holds it. `out` needs no buffer.
    ///
    /// ```
    /// use mazeway_io::{FileKind, Query, View, report::Format};
    ///
    /// let maze = mazeway_io::parse("#####\n#S.E#\n#####\n", &Default::default())?;
    /// let (solution, mut text) = (maze.solve(&Query::default())?, Vec::new());
    /// maze.write(View::Solution(&solution, Format::Moves), FileKind::Text, &mut text)?;
    /// assert_eq!(text, b"RR\n");
    /// # Ok::<(), mazeway_io::Error>(())
    /// ```
    pub fn write(&self, view: View, kind: FileKind, out: &mut dyn Write) -> Result<(), Error> {
        self.write_until(view, kind, out, &mut || false)
    }

    /// Like [`write`](Self::write), with a check as in [`Searcher::search_until`](mazeway::Searcher::search_until).
    pub fn write_until(
        &self,
        view: View,
        kind: FileKind,
        out: &mut dyn Write,
        interrupted: &mut dyn FnMut() -> bool,
    ) -> Result<(), Error> {
        // Once it has said yes, it isn't asked again.
        let asked = RefCell::new((false, interrupted));
        let interrupt = Interrupt(&|| {
            let (has_stopped, interrupted) = &mut *asked.borrow_mut();
            *has_stopped = *has_stopped || interrupted();
            *has_stopped
        });
        interrupt.guard(out, |out| {
            let mut out = BufWriter::with_capacity(BUFFER, out);
            self.render(view, kind, &mut out, interrupt)?;
            Ok(out.flush()?)
        })
    }

    #[cfg_attr(not(feature = "pictures"), expect(unused_variables, reason = "text is written as it is made"))]
    fn render(&self, view: View, kind: FileKind, out: &mut dyn Write, interrupt: Interrupt) -> Result<(), Error> {
        #[cfg(feature = "pictures")]
        let solution = if let View::Solution(solution, _) = view { Some(solution) } else { None };
        match (view, kind) {
            (View::Maze, FileKind::Text) if !self.is_picture() => draw::text::map(self, None, false, out),
            (View::Solution(solution, format), FileKind::Text) => report::write(self, solution, format, false, out),
            (View::Solution(solution, _), FileKind::Json) => report::write(self, solution, Format::Json, false, out),
            (View::Distances(distances), FileKind::Csv) => report::distances(distances, out),
            #[cfg(feature = "pictures")]
            (View::Maze | View::Solution(..), FileKind::Png) => {
                draw::picture::png_until(self, solution, out, interrupt)
            }
            #[cfg(feature = "pictures")]
            (View::Maze | View::Solution(..), FileKind::Svg) => {
                draw::picture::svg_until(self, solution, out, interrupt)
            }
            #[cfg(feature = "pictures")]
            (View::Distances(distances), FileKind::Png) => draw::picture::heat_map(self, distances, out, interrupt),
            #[cfg(feature = "pictures")]
            (View::Search(watch), FileKind::Gif) => draw::animation::gif_until(self, watch, out, interrupt).map(drop),
            _ if cfg!(not(feature = "pictures")) && view.kinds().contains(&kind) => {
                Err(Error::unsupported(format!("writing .{} needs the feature `pictures`", kind.name())))
            }
            _ => {
                let others = view.kinds().iter().filter(|&&other| other != kind).map(|other| other.name());
                let others = others.collect::<Vec<_>>().join(" or .");
                Err(Error::unsupported(format!("this can't be written as .{}; choose .{others}", kind.name())))
            }
        }
    }
}
