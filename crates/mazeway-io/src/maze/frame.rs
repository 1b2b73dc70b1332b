//! Where a robot's map lies in the world.

use mazeway::Cell;

/// Metres and cells are rounded to so many parts of 1, which undoes what dividing decimals adds.
const PARTS: f64 = 1e9;

/// The scale and the pose of a ROS map.
///
/// ```
/// use mazeway::Cell;
/// use mazeway_io::Frame;
///
/// let frame = Frame::new(0.5, [10.0, 20.0, 0.0], Cell::new(4, 6)).unwrap();
/// assert_eq!(frame.position([3.0, 0.0]), [10.25, 20.25]);
/// assert_eq!(frame.cell_at(12.9, 21.9), Some(Cell::new(0, 5)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frame {
    resolution: f64,
    origin: [f64; 3],
    size: Cell,
}

impl Frame {
    /// For a map whose `size` is its rows and columns. `None` unless all is finite, and the resolution above zero.
    pub fn new(resolution: f64, origin: [f64; 3], size: Cell) -> Option<Self> {
        let is_sound = resolution > 0.0 && resolution.is_finite() && origin.iter().all(|part| part.is_finite());
        is_sound.then_some(Self { resolution, origin, size })
    }

    /// The side of a cell, in metres.
    pub fn resolution(self) -> f64 {
        self.resolution
    }

    /// The `x` and `y` of the map's bottom left corner in metres, and its yaw there in radians, anticlockwise.
    pub fn origin(self) -> [f64; 3] {
        self.origin
    }

    /// The `[x, y]` of a point that is given as `[row, col]`, with cells' centres at whole numbers.
    pub fn position(self, [row, col]: [f64; 2]) -> [f64; 2] {
        let [along, up] = [col + 0.5, self.size.row as f64 - row - 0.5].map(|cells| cells * self.resolution);
        let ([x, y, _], (sin, cos)) = (self.origin, self.origin[2].sin_cos());
        [x + along * cos - up * sin, y + along * sin + up * cos].map(rounded)
    }

    /// The cell that holds a point of the world; `None` off the map.
    pub fn cell_at(self, x: f64, y: f64) -> Option<Cell> {
        let (x, y, (sin, cos)) = (x - self.origin[0], y - self.origin[1], self.origin[2].sin_cos());
        let [col, up] = [x * cos + y * sin, y * cos - x * sin].map(|metres| self.cells(metres));
        let is_inside = (0.0..self.size.col as f64).contains(&col) && (0.0..self.size.row as f64).contains(&up);
        is_inside.then(|| Cell::new(self.size.row - 1 - up as usize, col as usize))
    }

    /// A length in metres, as cells.
    pub fn cells(self, metres: f64) -> f64 {
        rounded(metres / self.resolution)
    }

    /// A length in cells, as metres.
    pub fn metres(self, cells: f64) -> f64 {
        rounded(cells * self.resolution)
    }
}

/// Adding zero makes a negative zero plain.
fn rounded(number: f64) -> f64 {
    Some((number * PARTS).round() / PARTS + 0.0).filter(|rounded| rounded.is_finite()).unwrap_or(number)
}
