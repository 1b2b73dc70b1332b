//! What each cell sees: how far it is to a wall, and the corners where a route from it may first bend.

use super::allowance::{Allowance, Stop, bytes};
use super::geometry::{DirectionSet, HALF_LEFT, HALF_RIGHT, Moves, turned};
use crate::octile::Leg;
use crate::{Bitmap, Cell, Direction};

/// A corner and the direction of the ray that reaches it.
#[derive(Clone, Copy)]
pub(super) struct Port(u32);

impl Port {
    /// Rays are straight, so they have four directions.
    const RAY_BITS: u32 = 2;
    pub const MOST_CORNERS: usize = 1 << (u32::BITS - Self::RAY_BITS);

    fn new(corner: u32, ray: Direction) -> Self {
        debug_assert!(!ray.is_diagonal());
        Self(corner << Self::RAY_BITS | ray as u32)
    }

    #[inline]
    pub fn corner(self) -> u32 {
        self.0 >> Self::RAY_BITS
    }

    #[inline]
    pub fn ray(self) -> Direction {
        Direction::numbered(self.0 as usize % (1 << Self::RAY_BITS))
    }
}

/// Half a cache line for each cell.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct View {
    /// The steps that can be taken in each direction, up to 255.
    clearance: [u8; 8],
    /// The ports of each sweep.
    first: [u32; 4],
    count: [u16; 4],
}

const _: () = assert!(size_of::<View>() == align_of::<View>());

pub(super) struct Sight {
    pub moves: Moves,
    /// Places a row. A border of walls goes round the cells.
    width: usize,
    views: Vec<View>,
    /// Cells on one line of leading steps share a list, each from its own rays on.
    ports: Vec<Port>,
}

impl Sight {
    /// The clearances, but no ports yet.
    pub fn new(floor: &Bitmap, moves: Moves, allowance: &mut Allowance) -> Result<Self, Stop> {
        use Direction::*;
        let (rows, cols) = (floor.rows(), floor.cols());
        let views = allowance.filled(View::default(), (rows + 2) * (cols + 1) + 1)?;
        let mut sight = Self { moves, width: cols + 1, views, ports: Vec::new() };
        for row in 0..rows {
            for col in 0..cols {
                sight.measure(floor, Cell::new(row, col), [Left, UpLeft, Up, UpRight]);
                sight.measure(floor, Cell::new(rows - 1 - row, cols - 1 - col), [Right, DownRight, Down, DownLeft]);
                allowance.work(4)?;
            }
            allowance.reach(row, rows);
        }
        Ok(sight)
    }

    /// Extends the clearances of the neighbours in `directions` to `cell`.
    #[inline(always)]
    fn measure(&mut self, floor: &Bitmap, cell: Cell, directions: [Direction; 4]) {
        let (index, place) = (floor.index(cell), self.place(cell));
        if !floor.bit(index) {
            return;
        }
        let is_floor = |down: isize, right: isize| {
            floor.bit(index.wrapping_add_signed(down * floor.offset(Direction::Down) + right))
        };
        for direction in directions {
            let (down, right) = direction.offset();
            let open = is_floor(down, right) & is_floor(down, 0) & is_floor(0, right);
            let beyond = self.clearance(self.next(place, direction), direction);
            self.views[place].clearance[direction as usize] = beyond.saturating_add(1) * u8::from(open);
        }
    }

    /// Lists the ports of every cell. `first_stop` gives the first corner that stops a ray from a place.
    pub fn add_ports(
        &mut self,
        first_stop: impl Fn(&Self, usize, Direction) -> Option<u32>,
        allowance: &mut Allowance,
    ) -> Result<(), Stop> {
        let sweeps = self.moves.sweeps();
        for (number, sweep) in sweeps.iter().enumerate() {
            for end in 0..self.places() {
                allowance.work(1)?;
                if self.clearance(end, sweep.lead) > 0 || self.views[end].clearance == [0; 8] {
                    continue;
                }
                // Going back from the end of the line, each cell's list takes in all that came before.
                let (first, mut place) = (self.ports.len(), end);
                loop {
                    for ray in [sweep.sides[1], sweep.sides[0]] {
                        if let Some(corner) = first_stop(self, place, ray) {
                            allowance.push(&mut self.ports, Port::new(corner, ray))?;
                        }
                        if ray == sweep.sides[1] {
                            let view = &mut self.views[place];
                            view.first[number] = first as u32;
                            view.count[number] = (self.ports.len() - first).try_into().map_err(|_| Stop::TooBig)?;
                        }
                    }
                    allowance.work(4)?;
                    if self.clearance(place, sweep.lead.opposite()) == 0 {
                        break;
                    }
                    place = self.next(place, sweep.lead.opposite());
                }
                allowance.reach(number * self.places() + end, sweeps.len() * self.places());
            }
        }
        Ok(())
    }

    /// Gives each port's corner its new number.
    pub fn renumber(&mut self, numbers: &[u32], allowance: &mut Allowance) -> Result<(), Stop> {
        self.ports.iter_mut().try_for_each(|port| {
            *port = Port::new(numbers[port.corner() as usize], port.ray());
            allowance.work(1)
        })
    }

    pub fn memory(&self) -> usize {
        bytes(&self.views) + bytes(&self.ports)
    }

    pub fn places(&self) -> usize {
        self.views.len()
    }

    #[inline]
    pub fn place(&self, cell: Cell) -> usize {
        (cell.row + 1) * self.width + cell.col + 1
    }

    #[inline]
    pub fn cell(&self, place: usize) -> Cell {
        Cell::new(place / self.width - 1, place % self.width - 1)
    }

    #[inline]
    fn next(&self, place: usize, direction: Direction) -> usize {
        let (down, right) = direction.offset();
        place.wrapping_add_signed(down * self.width as isize + right)
    }

    #[inline]
    fn clearance(&self, place: usize, direction: Direction) -> u8 {
        self.views[place].clearance[direction as usize]
    }

    /// The places that steps in `direction` reach from `place`.
    #[inline]
    pub fn line(&self, place: usize, direction: Direction) -> impl Iterator<Item = usize> {
        let step = move |&place: &usize| (self.clearance(place, direction) > 0).then(|| self.next(place, direction));
        std::iter::successors(step(&place), step)
    }

    /// The diagonal directions in which `place` has a wall between two cells of floor.
    #[inline]
    pub fn tips(&self, place: usize) -> DirectionSet {
        let open = |direction| self.clearance(place, direction) > 0;
        let diagonals = Direction::STRAIGHT.map(|direction| turned(direction, HALF_RIGHT));
        DirectionSet::of(
            diagonals
                .into_iter()
                .filter(|&way| !open(way) & open(turned(way, HALF_LEFT)) & open(turned(way, HALF_RIGHT))),
        )
    }

    /// The ports of `cell`, a list for each sweep.
    #[inline(always)]
    pub fn ports(&self, cell: Cell) -> [&[Port]; 4] {
        let view = &self.views[self.place(cell)];
        let list = |sweep: usize| &self.ports[view.first[sweep] as usize..][..view.count[sweep] as usize];
        [list(0), list(1), list(2), list(3)]
    }

    /// Whether no wall blocks the [`legs`](Moves::legs) from `from` to `to`.
    #[inline(always)]
    pub fn sees(&self, from: Cell, to: Cell) -> bool {
        let [lead, (ray, steps)] = self.moves.legs(from, to);
        self.is_clear(from, lead) && self.is_clear(to, (ray.opposite(), steps))
    }

    #[inline(always)]
    fn is_clear(&self, cell: Cell, (direction, steps): Leg) -> bool {
        match self.clearance(self.place(cell), direction) {
            u8::MAX => self.is_clear_afar(cell, (direction, steps)),
            clearance => steps <= clearance.into(),
        }
    }

    #[cold]
    fn is_clear_afar(&self, cell: Cell, (direction, steps): Leg) -> bool {
        let stride = usize::from(u8::MAX);
        (0..steps).step_by(stride).all(|done| {
            usize::from(self.clearance(self.place(cell.steps(direction, done)), direction)) >= stride.min(steps - done)
        })
    }
}
