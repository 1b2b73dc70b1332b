//! Choosing among a file's pages or sheets.

use crate::{Error, ErrorKind, Maze, Offer};

/// The most parts that are read to see whether they hold a maze. A book's first pages are enough to offer.
const MOST_TRIED: usize = 6;

/// The parts of one file.
pub(super) struct Parts<'a> {
    /// What one is called, and so the option that picks one: `page`.
    pub noun: &'static str,
    /// The option's value for each.
    pub names: &'a [String],
}

impl Parts<'_> {
    /// Reads the part that is `wanted`, or else the only one that holds a maze. Those that aren't `likely` hold none.
    pub fn choose(
        &self,
        wanted: Option<&str>,
        likely: impl Iterator<Item = usize>,
        mut read: impl FnMut(usize) -> Result<Maze, Error>,
    ) -> Result<Maze, Error> {
        let Self { noun, names } = *self;
        match (wanted, names) {
            (_, []) => return Err(Error::unsupported(format!("the file has no {noun}"))),
            (Some(wanted), _) => return read(self.find(wanted)?),
            (None, [_]) => return read(0),
            (None, _) => {}
        }
        let (mut holders, mut has_more, mut last, mut first_lack) = (Vec::new(), false, None, None);
        for (tried, at) in likely.enumerate() {
            if tried == MOST_TRIED {
                has_more = true;
                holders.push((at, false));
                break;
            }
            match read(at) {
                Err(lack) if lack.kind() == ErrorKind::Unsupported => _ = first_lack.get_or_insert((at, lack)),
                maze => {
                    holders.push((at, maze.as_ref().is_ok_and(|maze| maze.start().is_some())));
                    // Only a sole maze is wanted, so no other is kept.
                    last = (holders.len() == 1).then_some(maze);
                }
            }
        }
        let count = names.len();
        match (last, &holders[..]) {
            (Some(maze), &[(at, _)]) if !has_more => {
                let mut maze = maze.map_err(|error| self.within(at, error))?;
                maze.remarks.push(format!("of {count} {noun}s, only {} holds a maze", self.title(at)));
                Ok(maze)
            }
            (_, []) => {
                let cause = format!("found no maze in any of the file's {count} {noun}s");
                Err(match first_lack.map(|(at, lack)| self.within(at, lack)) {
                    Some(lack) => Error::unsupported(format!("{cause}; {lack}")).offering(lack.offers()),
                    None => Error::unsupported(cause).offering((0..count).map(|at| self.offer(at))),
                })
            }
            _ => {
                holders.sort_by_key(|&(_, shows_ends)| !shows_ends);
                Err(Error::ambiguous(format!("more than one of the file's {count} {noun}s may hold a maze"))
                    .offering(holders.iter().map(|&(at, _)| self.offer(at))))
            }
        }
    }

    fn find(&self, wanted: &str) -> Result<usize, Error> {
        let Self { noun, names } = *self;
        let exact = names.iter().position(|name| name == wanted);
        exact.or_else(|| names.iter().position(|name| name.eq_ignore_ascii_case(wanted))).ok_or_else(|| {
            Error::bad_option(format!("the file has no {noun} {}; it has {}", quoted(wanted), names.len()))
                .offering((0..names.len()).map(|at| self.offer(at)))
        })
    }

    /// `page 2`, `sheet "Level 1"`.
    fn title(&self, at: usize) -> String {
        format!("{} {}", self.noun, quoted(&self.names[at]))
    }

    fn offer(&self, at: usize) -> Offer {
        Offer::new(format!("the maze is {}", self.title(at))).with(self.noun, &self.names[at])
    }

    /// Says which part an error is about.
    fn within(&self, at: usize, error: Error) -> Error {
        let Error::Input { kind, cause, offers } = error else { return error };
        let own = Offer::default().with(self.noun, &self.names[at]);
        Error::new(kind, format!("{}: {cause}", self.title(at)))
            .offering(offers.into_iter().map(|offer| own.clone().and(offer)))
    }
}

fn quoted(name: &str) -> String {
    if name.parse::<usize>().is_ok() { name.into() } else { format!("{name:?}") }
}
