//! How a route may move, once the maze has had its say.

use mazeway::settings::{Form, Settings, Spec, Value, refusal};
use mazeway::{Diagonal, Options};

use super::place::parse_metres;
use crate::{Error, Maze, Unit};

const LENGTH: &str = "a finite number, zero or more: of cells or, as in 0.22m, of metres";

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
    /// On a ROS map, the radius in metres, in place of that of the options.
    pub radius_metres: Option<f64>,
    /// The same for the clearance.
    pub clearance_metres: Option<f64>,
}

impl From<Options> for Movement {
    fn from(options: Options) -> Self {
        Self { options, ..Self::default() }
    }
}

impl Movement {
    /// The options that may be in metres, and the values that they have so.
    fn lengths(&mut self) -> [(&'static str, &mut Option<f64>); 2] {
        [("radius", &mut self.radius_metres), ("clearance", &mut self.clearance_metres)]
    }
}

impl Settings for Movement {
    fn specs(&self) -> Vec<Spec> {
        let mut specs = self.options.specs();
        for (name, metres) in { *self }.lengths() {
            for spec in specs.iter_mut().filter(|spec| spec.name == name) {
                spec.form = Form::NumberOrText;
                spec.value = metres.map_or(spec.value.clone(), |metres| Value::Text(format!("{metres}m")));
            }
        }
        specs
    }

    fn has(name: &str) -> bool {
        Options::has(name)
    }

    fn set(&mut self, name: &str, value: &Value) -> Result<bool, mazeway::Error> {
        let length = self.lengths().into_iter().find(|length| length.0 == name);
        if let Some((name, in_metres)) = length {
            let metres = if let Value::Text(text) = value { parse_metres(text) } else { None };
            *in_metres = metres.filter(|&metres| metres >= 0.0);
            let cells = if in_metres.is_some() { &Value::Whole(0) } else { value };
            return self.options.set(name, cells).map_err(|_| refusal(name, value, LENGTH));
        }
        let is_known = self.options.set(name, value)?;
        self.four_way |= name == "diagonal" && self.options.diagonal == Diagonal::Never;
        Ok(is_known)
    }

    fn first_difference(&self, other: &Self, ignored: &[&str]) -> Option<&'static str> {
        let (mut own, mut others) = (*self, *other);
        let mut lengths = own.lengths().into_iter().zip(others.lengths());
        let in_metres = || lengths.find(|(own, other)| own != other && !ignored.contains(&own.0)).map(|(own, _)| own.0);
        self.options.first_difference(&other.options, ignored).or_else(in_metres)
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
        let Movement { options, four_way, radius_metres, clearance_metres } = *movement;
        if self.unit == Unit::Room {
            let honoured = ["budget", "nearest", "fewest_turns", "turn_cost", "facing"];
            options.allow_only(&honoured, "a maze of rooms and thin walls")?;
        }
        let has_hexagons = self.grid.rules().is_some_and(|rules| rules.neighbours.hex.is_some());
        let is_left_to_format = options.diagonal == Diagonal::Never && !four_way && !has_hexagons;
        options.check_values()?;
        Ok(Options {
            diagonal: if is_left_to_format { self.diagonal } else { options.diagonal },
            radius: self.in_cells("radius", options.radius, radius_metres, 1_f64.next_down())?,
            clearance: self.in_cells("clearance", options.clearance, clearance_metres, 1.0)?,
            turn_cost: options.turn_cost * self.unit.pitch() as f64,
            ..options
        })
    }
}
