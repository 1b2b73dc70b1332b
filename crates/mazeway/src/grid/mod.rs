//! The map that searches run on.

mod clearance;
mod codes;
mod costs;
mod derived;
mod edit;
mod erode;
mod floor;
mod floor_test;
mod journal;
mod layout;
mod margin;
mod price;
mod raster;
mod ruled;
mod seams;
mod shape;

use std::collections::BTreeMap;

use crate::memory::collected;
use crate::settings::Settings;
use crate::spare::Spare;
use crate::visibility::{Plane, Point};
use crate::{Bitmap, Cell, Error, Options, Price};
use clearance::{Clearances, Footing};
pub(crate) use codes::{Code, Codes, with_codes};
pub(crate) use costs::{Costs, SeamCensus};
pub(crate) use floor::Floor;
pub(crate) use floor_test::{FloorTest, Patterns};
use journal::Journal;
pub(crate) use layout::{Jump, Layout};
pub(crate) use margin::Margin;
pub use raster::Raster;
use ruled::SharedLayout;
pub(crate) use seams::Seams;
use shape::Shape;

/// A rectangle of walls and floor, where floor may have a cost. No route leaves it.
#[derive(Debug)]
pub struct Grid {
    floor: Floor,
    costs: Option<Costs>,
    /// What walled-up cells cost before, where that wasn't 1.
    walled_costs: BTreeMap<Cell, f64>,
    price: Price,
    layout: SharedLayout,
    clearances: Clearances,
    spare: Spare,
}

impl Clone for Grid {
    fn clone(&self) -> Self {
        self.try_clone().unwrap_or_else(|error| panic!("{error}"))
    }
}

impl Grid {
    /// A grid whose floor is the set bits of `floor`.
    pub fn from_floor(floor: Bitmap) -> Self {
        let (walled_costs, price, layout, clearances, spare) = Default::default();
        Self { floor: Floor::new(floor), costs: None, walled_costs, price, layout, clearances, spare }
    }

    /// A grid from one value a cell, row after row.
    pub fn from_values<T: Copy>(
        rows: usize,
        cols: usize,
        values: &[T],
        is_wall: impl Fn(T) -> bool,
    ) -> Result<Self, Error> {
        Bitmap::from_values(rows, cols, values, |value| !is_wall(value)).map(Self::from_floor)
    }

    /// A grid from one string a row. Every character but `wall` is floor, as is what a short row lacks.
    pub fn from_rows(rows: &[impl AsRef<str>], wall: char) -> Result<Self, Error> {
        let cols = rows.iter().map(|row| row.as_ref().chars().count()).max().unwrap_or(0);
        let mut floor = Bitmap::new(rows.len(), cols)?;
        for (row, text) in rows.iter().enumerate() {
            floor.pack_row(row, &collected(text.as_ref().chars())?, |symbol| symbol == wall);
        }
        floor.invert();
        Ok(Self::from_floor(floor))
    }

    /// A grid from the cost of entering each cell, row after row: above zero, and infinite for a wall.
    pub fn from_costs(rows: usize, cols: usize, costs: Vec<f64>) -> Result<Self, Error> {
        Self::from_terrain(rows, cols, &costs, |cost| cost)
    }

    /// A grid from one value of any type a cell, row after row. `cost` says what entering such a cell costs: above
    /// zero, and infinite for a wall.
    ///
    /// Whole costs up to 255 are kept in a byte a cell, others in four or eight, whichever is exact.
    ///
    /// ```
    /// let grid = mazeway::Grid::from_terrain(1, 3, b".~.", |tile| if tile == b'~' { 2.5 } else { 1.0 })?;
    /// assert_eq!(grid.cost((0, 1)), 2.5);
    /// # Ok::<(), mazeway::Error>(())
    /// ```
    pub fn from_terrain<T: Copy>(
        rows: usize,
        cols: usize,
        values: &[T],
        cost: impl Fn(T) -> f64,
    ) -> Result<Self, Error> {
        Bitmap::check_length(rows, cols, values.len())?;
        let Some(costs) = Costs::new(values, &cost)? else {
            let mut costs = values.iter().map(|&value| cost(value)).enumerate();
            let (at, cost) = costs.find(|(_, cost)| cost.is_nan() || *cost <= 0.0).unwrap_or((0, f64::NAN));
            return Err(Error::BadCost { cell: Cell::new(at / cols, at % cols), cost });
        };
        let floor = with_codes!(&costs.codes, codes => Bitmap::from_values(rows, cols, codes, |code| code != 0))?;
        Ok(Self { costs: Some(costs), ..Self::from_floor(floor) })
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.floor().rows()
    }

    /// The number of columns.
    pub fn cols(&self) -> usize {
        self.floor().cols()
    }

    /// The cells that aren't walls.
    pub fn floor(&self) -> &Bitmap {
        self.floor.bits()
    }

    /// Whether `cell` is a wall or lies off the grid.
    pub fn is_wall(&self, cell: impl Into<Cell>) -> bool {
        !self.floor().get(cell.into())
    }

    /// Whether any floor costs other than 1.
    pub fn has_costs(&self) -> bool {
        self.costs.as_ref().is_some_and(|costs| costs.spread.least < 1.0 || costs.spread.most > 1.0)
    }

    /// What entering `cell` by a straight step costs: infinite for a wall, or off the grid.
    pub fn cost(&self, cell: impl Into<Cell>) -> f64 {
        let cell = cell.into();
        if self.is_wall(cell) {
            return f64::INFINITY;
        }
        self.costs.as_ref().map_or(1.0, |costs| costs.get(self.place(cell)))
    }

    /// Whether one straight segment joins the centres of two cells, as one of an
    /// [any-angle](Options::any_angle) route does. No wall sees or is seen, nor is any cell off the grid.
    ///
    /// ```
    /// let grid = mazeway::Grid::from_rows(&[".#.", "...", "#.."], '#')?;
    /// assert!(grid.sees((0, 0), (2, 2))? && !grid.sees((0, 0), (0, 2))?);
    /// # Ok::<(), mazeway::Error>(())
    /// ```
    #[inline]
    pub fn sees(&self, from: impl Into<Cell>, to: impl Into<Cell>) -> Result<bool, Error> {
        self.check_plain("a line of sight")?;
        let (from, to, floor) = (from.into(), to.into(), self.floor());
        let plane = Plane { floor, transposed: &*self.floor.transposed()? };
        Ok(floor.get(from) && floor.get(to) && plane.sees(Point::centre_of(from), Point::centre_of(to)))
    }

    /// Refuses `options` that are bad, or that this grid has no routes for.
    #[doc(hidden)]
    #[inline]
    pub fn check_options(&self, options: &Options) -> Result<(), Error> {
        options.check()?;
        if let Some(layout) = self.layout() {
            let (honoured, job) = match layout.geometry.hex {
                Some(_) => (&["price", "budget", "nearest"][..], "hex cells"),
                None => (&["diagonal", "price", "budget", "nearest"][..], "floors, wrapping, links, arrows or keys"),
            };
            options.allow_only(honoured, job)?;
        }
        match options.any_angle && self.terrain().is_some() {
            true => Err(Error::Conflict { option: "any_angle", with: "terrain, whose cells differ in cost" }),
            false => Ok(()),
        }
    }

    /// Refuses a `cell` that is off the grid or on a wall; `role` names it in the error.
    pub(crate) fn check_end(&self, role: &'static str, cell: Cell) -> Result<(), Error> {
        self.check_inside(role, cell)?;
        match self.floor_rows() {
            _ if !self.is_wall(cell) => Ok(()),
            Some(_) => Err(ruled::in_wall(role, self.position(cell))),
            None => Err(Error::OnWall { role, cell, rows: self.rows(), cols: self.cols() }),
        }
    }

    /// A copy, or [`Error::OutOfMemory`] where `clone` would panic.
    pub fn try_clone(&self) -> Result<Self, Error> {
        Ok(Self {
            floor: self.floor.try_clone()?,
            costs: self.costs.as_ref().map(Costs::try_clone).transpose()?,
            walled_costs: self.walled_costs.clone(),
            price: self.price,
            layout: self.layout.clone(),
            clearances: self.clearances.clone(),
            spare: Spare::default(),
        })
    }

    #[inline]
    pub(crate) fn spare(&self) -> &Spare {
        &self.spare
    }

    pub(crate) fn check_inside(&self, role: &'static str, cell: Cell) -> Result<(), Error> {
        let (rows, cols) = (self.rows(), self.cols());
        if self.floor().contains(cell) { Ok(()) } else { Err(Error::OffGrid { role, cell, rows, cols }) }
    }

    /// The cost layer, unless all floor costs the same.
    pub(crate) fn terrain(&self) -> Option<&Costs> {
        self.costs.as_ref().filter(|costs| costs.spread.least < costs.spread.most)
    }

    /// What the cheapest floor costs.
    pub(crate) fn least_cost(&self) -> f64 {
        self.costs.as_ref().map_or(1.0, |costs| costs.spread.least)
    }

    /// The cells on which a unit of the radius and the size of `options` fits.
    #[inline]
    pub(crate) fn footing(
        &self,
        options: &Options,
        interrupted: &mut dyn FnMut() -> bool,
    ) -> Result<Footing<'_>, Error> {
        if options.radius < 1.0 && options.size == 1 {
            return Ok(Footing::Whole(&self.floor));
        }
        self.clearances.get(self.floor(), Shape::new(options, self.floor()), interrupted).map(Footing::Clear)
    }

    /// The largest whole radius, up to that of `options`, with which their unit fits on `cell`. With none, it does.
    pub(crate) fn whole_radius_at(&self, cell: Cell, options: &Options) -> Result<f64, Error> {
        let (mut fitting, mut too_large) = (0, (options.radius as usize).min(self.rows() + self.cols()) + 1);
        while too_large - fitting > 1 {
            let radius = fitting.midpoint(too_large);
            let shape = Shape::new(&Options { radius: radius as f64, ..*options }, self.floor());
            *(if shape.fits_on(self.floor(), cell)? { &mut fitting } else { &mut too_large }) = radius;
        }
        Ok(fitting as f64)
    }

    /// The edits of the walls.
    #[inline]
    pub(crate) fn journal(&self) -> &Journal {
        self.floor.journal()
    }

    /// The edits of the costs, if any cell has had one.
    #[inline]
    pub(crate) fn cost_journal(&self) -> Option<&Journal> {
        self.costs.as_ref().map(|costs| &costs.journal)
    }

    /// Where `cell` comes in reading order.
    #[inline]
    pub(crate) fn place(&self, cell: Cell) -> usize {
        cell.row * self.cols() + cell.col
    }
}
