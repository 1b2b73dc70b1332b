//! Lengths and places in metres, on a robot's map.

use mazeway::Cell;

use super::Place;
use crate::{Error, ErrorKind, Frame, Maze, Offer};

impl Maze {
    fn frame_for(&self, option: &str) -> Result<Frame, Error> {
        let cause = || format!("the {option} is in metres, which takes a ROS map with a resolution and an origin");
        self.frame.ok_or_else(|| Error::bad_option(cause()))
    }

    /// The length that an `option` gives, in cells. Up to `idle` cells it would change nothing.
    pub(super) fn in_cells(
        &self,
        option: &'static str,
        cells: f64,
        metres: Option<f64>,
        idle: f64,
    ) -> Result<f64, Error> {
        if let Some(metres) = metres {
            return Ok(self.frame_for(option)?.cells(metres));
        }
        let Some(frame) = self.frame.filter(|_| cells > 0.0 && cells <= idle) else { return Ok(cells) };
        let cause = format!(
            "a {option} of {cells} cells changes nothing, and may be meant in metres; a cell of this map is {} m",
            frame.resolution()
        );
        let offers = [
            Offer::new("it is in metres").with(option, format!("{cells}m")),
            Offer::new("it is in cells").with(option, 0),
        ];
        Err(Error::ambiguous(cause).offering(offers))
    }

    pub(super) fn cell_in_metres(&self, role: &'static str, x: f64, y: f64) -> Result<Cell, Error> {
        let frame = self.frame_for(role)?;
        frame.cell_at(x, y).ok_or_else(|| {
            let corners = [[self.rows() as f64 - 0.5, -0.5], [-0.5, self.cols() as f64 - 0.5]];
            let [first, last] = corners.map(|corner| place(frame, corner));
            let cause =
                format!("the {role} {} is off the map, which runs from {first} to {last}", Place::Metres { x, y });
            Error::new(ErrorKind::OffGrid, cause)
        })
    }

    /// Tells of a bad end in the robot's own terms.
    pub(super) fn with_metres_hint(&self, error: Error) -> Error {
        use mazeway::Error::{NearWall, OnWall};
        let (Some(frame), &Error::Engine(OnWall { role, cell, .. } | NearWall { role, cell, .. })) =
            (self.frame, &error)
        else {
            return error;
        };
        let is_unknown = self.unknown.as_ref().is_some_and(|unknown| unknown.get(cell) && self.grid.is_wall(cell));
        let (fault, offer) = match error {
            Error::Engine(NearWall { radius, .. }) => (
                format!("within the radius, {} m, of a wall", frame.metres(radius)),
                Some(Offer::new("as close as it gets will do").with("nearest", "")),
            ),
            _ if is_unknown => {
                ("in unknown space".into(), Some(Offer::new("unknown space is free").with("unknown", "floor")))
            }
            _ => ("on a wall".into(), None),
        };
        let cause = format!("the {role} {cell} ({}) is {fault}", place(frame, [cell.row as f64, cell.col as f64]));
        Error::new(ErrorKind::BadEnd, cause).offering(offer.map_or_else(|| error.offers(), |offer| vec![offer]))
    }
}

fn place(frame: Frame, point: [f64; 2]) -> Place {
    let [x, y] = frame.position(point).map(|metres| (metres * 1000.0).round() / 1000.0);
    Place::Metres { x, y }
}
