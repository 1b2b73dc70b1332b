//! What a user can say about a file.

use mazeway::Choice;
use mazeway::settings::{Form, Setting, Settings, Value};

use super::FileRules;
use crate::maze::{Span, Stroke};

mazeway::settings! {
    /// Hints for a file whose content leaves doubt. The default gives none.
    #[derive(Clone, Debug, PartialEq)]
    #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default, deny_unknown_fields))]
    pub struct ReadOptions under "Reading" {
        /// Say what the file is, where its content leaves doubt.
        dialect: Option<Dialect> = None, shown as "NAME";
        /// The wall characters; for a matrix, whole entries such as -1,255; for a picture, dark or light.
        walls: Option<String> = None, shown as "SYMBOLS";
        /// The characters or entries that are floor, whatever they look like.
        floor: Option<String> = None, shown as "SYMBOLS";
        /// Which maze to read, from 1, where a file or a page has several.
        maze: Option<usize> = None, shown as "N", must be "1 or more": |maze| *maze != Some(0);
        /// In a picture, how strong ink must be to count as wall, in percent: 50 is halfway. No gap is then mended.
        threshold: Option<f64> = None, shown as "PERCENT",
            must be "between 0 and 100": |percent| percent.is_none_or(|percent| (0.0..=100.0).contains(&percent));
        /// In a picture, whether the page around the maze is wall, or floor that routes may use.
        outside: Option<Outside> = None, shown as "WHAT";
        /// Read only this rectangle of a picture, as in 10,20:300,400. Cells then count from its top left corner.
        crop: Option<Span> = None, shown as "CELL:CELL";
        /// Paint a straight line of wall or floor over what was read, as in wall=10,20:10,90.
        paint: Vec<Stroke> = Vec::new(), shown as "WHAT=CELL:CELL";
        /// Which page of a PDF or a TIFF to read, from 1.
        page: Option<usize> = None, shown as "N", must be "1 or more": |page| *page != Some(0);
        /// Which sheet of a workbook to read.
        sheet: Option<String> = None, shown as "NAME";
        /// Where the walls are: in which layers of a Tiled map, or in a sheet's values, colours or borders.
        layer: Option<String> = None, shown as "NAME";
        /// What the unknown space of a ROS map is: wall (the default), floor, or floor of this cost.
        unknown: Option<Unknown> = None, shown as "WHAT";
        /// Cut a one-line maze into rows of this many cells.
        width: Option<usize> = None, shown as "N";
        /// The cost of each terrain's symbol, or `values` to take the grid's numbers as costs.
        costs as "cost": Costs = Costs::default(), shown as "SYMBOL=N";
    }
    includes {
        /// Floors, portals, keys and the like.
        rules: FileRules;
    }
}

impl ReadOptions {
    /// Refuses the options that pick a part of a file, `with` one that has no such parts.
    pub(super) fn check_no_parts(&self, with: &'static str) -> Result<(), crate::Error> {
        let whole = Self { page: None, sheet: None, layer: None, ..self.clone() };
        self.first_difference(&whole, &[])
            .map_or(Ok(()), |option| Err(mazeway::Error::Conflict { option, with }.into()))
    }
}

/// A way of writing a maze as text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "lowercase"))]
pub enum Dialect {
    /// One character a cell, spaces included.
    Block,
    /// One entry a cell: separated, spaced or packed, or in an array.
    Matrix,
    /// Thin walls between rooms: `+--+`, underscores or box drawing.
    Lines,
    /// A number from 0 to 15 for each room, with a bit for each wall.
    Hex,
    /// Micromouse: a line `x y N E S W` for each room.
    Num,
    /// The CSV that pyamaze saves.
    Pyamaze,
    /// A `.map` of the Moving AI benchmarks.
    MovingAi,
}

impl Choice for Dialect {
    const OPTION: &'static str = "dialect";
    const NAMES: &'static [(&'static str, Self)] = &[
        ("block", Self::Block),
        ("matrix", Self::Matrix),
        ("lines", Self::Lines),
        ("hex", Self::Hex),
        ("num", Self::Num),
        ("pyamaze", Self::Pyamaze),
        ("movingai", Self::MovingAi),
    ];
}

/// What lies around the outline of a maze in a picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "lowercase"))]
pub enum Outside {
    /// No route goes round the maze.
    Wall,
    /// The walls are obstacles on open ground.
    Floor,
}

impl Choice for Outside {
    const OPTION: &'static str = "outside";
    const NAMES: &'static [(&'static str, Self)] = &[("wall", Self::Wall), ("floor", Self::Floor)];
}

/// What the unknown space of a ROS map is taken for.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "lowercase"))]
pub enum Unknown {
    /// No route enters it, and a radius or a clearance keeps away from it.
    #[default]
    Wall,
    /// It is as good as free space.
    Floor,
    /// Floor that costs this, where free space costs 1.
    Cost(f64),
}

impl Setting for Unknown {
    fn form() -> Form {
        Form::NumberOrText
    }

    fn expected() -> String {
        "wall, floor or a cost above zero".into()
    }

    fn parse(value: &Value) -> Option<Self> {
        match value {
            Value::Text(word) => {
                [Self::Wall, Self::Floor].into_iter().find(|unknown| unknown.value().to_string() == *word)
            }
            cost => f64::parse(cost).filter(|&cost| cost > 0.0).map(Self::Cost),
        }
    }

    fn value(&self) -> Value {
        match self {
            Self::Wall => Value::Text("wall".into()),
            Self::Floor => Value::Text("floor".into()),
            Self::Cost(cost) => cost.value(),
        }
    }
}

/// Where the cost of each cell comes from.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default, deny_unknown_fields))]
pub struct Costs {
    /// The cost of the cells that show a symbol or entry.
    pub symbols: Vec<(String, f64)>,
    /// Takes the grid's other numbers as costs, walls aside.
    pub values: bool,
}

const VALUES: &str = "values";

impl Costs {
    fn with(mut self, value: &Value) -> Option<Self> {
        match value {
            Value::Text(word) if word == VALUES => self.values = true,
            Value::Text(pair) => {
                let (symbol, cost) = pair.rsplit_once('=').filter(|(symbol, _)| !symbol.is_empty())?;
                self.symbols.push((symbol.into(), cost.parse().ok()?));
            }
            Value::Table(costs) => {
                for (symbol, cost) in costs {
                    self.symbols.push((symbol.clone(), f64::parse(cost)?));
                }
            }
            Value::List(parts) => return parts.iter().try_fold(self, Self::with),
            _ => return None,
        }
        Some(self)
    }
}

impl Setting for Costs {
    fn form() -> Form {
        Form::Table(&[VALUES])
    }

    fn expected() -> String {
        format!("a number for each symbol (such as ~=5), or `{VALUES}`")
    }

    fn parse(value: &Value) -> Option<Self> {
        Self::default().with(value)
    }

    fn value(&self) -> Value {
        let symbols = Value::Table(self.symbols.iter().map(|(symbol, cost)| (symbol.clone(), cost.value())).collect());
        if self.values { Value::List(vec![symbols, Value::Text(VALUES.into())]) } else { symbols }
    }
}
