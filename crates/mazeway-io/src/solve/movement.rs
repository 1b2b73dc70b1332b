//! How a route may move, once the maze has had its say.

use mazeway::settings::{Settings, Spec, Value};
use mazeway::{Diagonal, Options};

use crate::{Error, Maze, Unit};

/// The engine's [`Options`] for a maze whose format may have a diagonal rule of its own: `strict` on a Moving AI map.
/// That rule holds unless the options name another.
///
/// ```
/// use mazeway::{Diagonal, Options};
/// use mazeway_io::Movement;
///
/// let map = mazeway_io::parse("type octile\nheight 1\nwidth 2\nmap\n..\n", &Default::default())?;
/// let movement = Movement::from(Options { radius: 2.0, ..Options::default() });
/// assert_eq!(map.options(&movement)?.diagonal, Diagonal::Strict);
/// assert_eq!(map.options(&Movement { four_way: true, ..movement })?.diagonal, Diagonal::Never);
/// # Ok::<(), mazeway_io::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default, deny_unknown_fields))]
pub struct Movement {
    /// The rules of the search.
    pub options: Options,
    /// Makes [`Diagonal::Never`] overrule the format too, instead of being no more than the default.
    pub four_way: bool,
}

impl From<Options> for Movement {
    fn from(options: Options) -> Self {
        Self { options, four_way: false }
    }
}

impl Settings for Movement {
    fn specs(&self) -> Vec<Spec> {
        self.options.specs()
    }

    fn has(name: &str) -> bool {
        Options::has(name)
    }

    fn set(&mut self, name: &str, value: &Value) -> Result<bool, mazeway::Error> {
        let is_known = self.options.set(name, value)?;
        self.four_way |= name == "diagonal" && self.options.diagonal == Diagonal::Never;
        Ok(is_known)
    }

    fn first_difference(&self, other: &Self, ignored: &[&str]) -> Option<&'static str> {
        self.options.first_difference(&other.options, ignored)
    }

    fn check_values(&self) -> Result<(), mazeway::Error> {
        self.options.check_values()
    }
}

impl Maze {
    /// The engine's options for searching [`grid`](Self::grid). It refuses a maze whose file has another reading
    /// nearly as likely, since only [`solve`](Self::solve) can see whether they agree.
    pub fn options(&self, movement: &Movement) -> Result<Options, Error> {
        self.check_unrivalled()?;
        self.rules(movement)
    }

    pub(super) fn rules(&self, movement: &Movement) -> Result<Options, Error> {
        let Movement { options, four_way } = *movement;
        if self.unit == Unit::Room {
            options.allow_only(&["budget", "nearest"], "a maze of rooms and thin walls")?;
        }
        let is_left_to_format = options.diagonal == Diagonal::Never && !four_way;
        Ok(if is_left_to_format { Options { diagonal: self.diagonal, ..options } } else { options })
    }
}
