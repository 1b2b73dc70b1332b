//! Which cells are neighbours, and what the step to each costs.

use crate::bits::ones;
use crate::grid::{Jump, Layout};
use crate::rules::{Geometry, Keys, Spot};
use crate::search::view::GridView;
use crate::trail::Move;
use crate::{Bitmap, Cell, Diagonal, Direction, Price, Rules};

/// A step's number: first the ways to the cells of a cube of three, then a grid's jumps.
pub(in crate::search) type Label = u32;

pub(super) const WAYS: usize = 27;
/// The middle of the cube, which labels a search's source.
pub(super) const STAY: Label = 13;

/// What each way adds to a spot. Opposite ways are equally far from the two ends.
const OFFSETS: [Spot; WAYS] = {
    let (mut offsets, mut way) = ([[0; 3]; WAYS], 0);
    while way < WAYS {
        offsets[way] = [way as i32 / 9 - 1, way as i32 / 3 % 3 - 1, way as i32 % 3 - 1];
        way += 1;
    }
    offsets
};

/// A bit for each way.
type Ways = u32;

fn ways_where(test: impl Fn(Spot) -> bool) -> Ways {
    (0..WAYS).filter(|&way| test(OFFSETS[way])).fold(0, |ways, way| ways | 1 << way)
}

fn axes(offset: Spot) -> usize {
    offset.iter().filter(|&&part| part != 0).count()
}

/// The way along a row or a column.
pub(super) fn label_of(direction: Direction) -> Label {
    let (down, right) = direction.offset();
    STAY.wrapping_add_signed((3 * down + right) as i32)
}

/// The steps of one query.
pub(in crate::search) struct Steps<'a> {
    pub view: GridView<'a>,
    pub geometry: Geometry,
    floor: &'a Bitmap,
    layout: Option<&'a Layout>,
    pub jumps: &'a [Jump],
    /// Whether it gives the steps into a cell, and not those out of it.
    is_inward: bool,
    /// The keys that are held.
    pub keys: Keys,
    /// The ways to try from an unshifted cell, and from a shifted one.
    tried: [Ways; 2],
    /// Those of them that pass between two cells, and for each the ways to these.
    slanting: Ways,
    sides: [Ways; WAYS],
    /// Those that need stairs.
    climbing: Ways,
    /// What each adds to an index of the floor.
    strides: [isize; WAYS],
    lengths: [f64; WAYS],
}

impl<'a> Steps<'a> {
    pub fn new(view: GridView<'a>, is_inward: bool) -> Self {
        let (layout, floor) = (view.grid.layout(), view.floor.bits());
        let geometry = layout
            .map_or_else(|| Geometry::new(floor.rows(), floor.cols(), &Rules::default()), |layout| layout.geometry);
        let has_stairs = layout.is_some_and(|layout| layout.stairs.is_some());
        let is_tried = |offset @ [up, down, right]: Spot, shift: i32| match (geometry.hex, axes(offset)) {
            (_, 0) => false,
            (_, count) if up != 0 && (geometry.size[0] == 1 || has_stairs && count > 1) => false,
            (_, 1) => true,
            (Some(hex), _) => up == 0 && shift == if hex.shifts_rows() { right } else { down },
            (None, 2) => view.rule != Diagonal::Never,
            (None, _) => view.rule == Diagonal::Always,
        };
        let is_slanting = matches!(view.rule, Diagonal::Strict | Diagonal::Touch);
        let is_part =
            |part: Spot, whole: Spot| axes(part) == 1 && (0..3).all(|axis| [0, whole[axis]].contains(&part[axis]));
        let row_stride = floor.offset(Direction::Down);
        Self {
            view,
            geometry,
            floor,
            layout,
            jumps: layout.map_or(&[], |layout| &layout.jumps[usize::from(is_inward)]),
            is_inward,
            keys: 0,
            tried: [-1, 1].map(|shift| ways_where(|offset| is_tried(offset, shift))),
            slanting: ways_where(|offset| is_slanting && axes(offset) == 2),
            sides: OFFSETS.map(|whole| if is_slanting { ways_where(|part| is_part(part, whole)) } else { 0 }),
            climbing: ways_where(|[up, ..]| has_stairs && up != 0),
            strides: OFFSETS
                .map(|[up, down, right]| (up * geometry.size[1] + down) as isize * row_stride + right as isize),
            lengths: OFFSETS.map(|offset| if geometry.hex.is_some() { 1.0 } else { (axes(offset) as f64).sqrt() }),
        }
    }

    /// Whether `cell` is a door whose key isn't held.
    #[inline(always)]
    pub fn is_shut(&self, cell: Cell) -> bool {
        self.layout.is_some_and(|layout| {
            !layout.doors.is_empty()
                && layout.special.get(cell)
                && layout.doors.get(&cell).is_some_and(|door| door & !self.keys != 0)
        })
    }

    /// Calls `take` with each step from `spot` and where it leads. A shut door is among them.
    #[inline(always)]
    pub fn each<E>(&self, spot: Spot, mut take: impl FnMut(Label, Spot) -> Result<(), E>) -> Result<(), E> {
        let (cell, Geometry { size, .. }) = (self.geometry.cell(spot), self.geometry);
        let (index, tried) = (self.floor.index(cell), self.tried[usize::from(self.geometry.is_shifted(spot))]);
        let is_within = |axis: usize| (spot[axis] > 0) & (spot[axis] < size[axis] - 1);
        let is_inner = is_within(1) & is_within(2) & (is_within(0) | (size[0] == 1));
        let is_open = |way: usize| match is_inner {
            true => self.floor.bit(index.wrapping_add_signed(self.strides[way])),
            false => self.cell_beside(spot, way).is_some_and(|next| self.floor.get(next)),
        };
        let mut open = ones(tried.into()).fold(0, |open, way| open | Ways::from(is_open(way % WAYS)) << way);
        let layout = self.layout.filter(|layout| layout.special.bit(index));
        if open & (self.slanting | self.climbing) != 0 || self.is_inward || layout.is_some() {
            open = self.allowed(spot, open);
        }
        for way in ones(open.into()) {
            let [up, down, right] = OFFSETS[way];
            let next = [spot[0] + up, spot[1] + down, spot[2] + right];
            take(way as Label, if is_inner { next } else { self.geometry.beside(spot, OFFSETS[way]).unwrap_or(next) })?;
        }
        let first = layout.map_or(self.jumps.len(), |_| self.jumps.partition_point(|jump| jump.here < cell));
        for (label, jump) in (WAYS + first..).zip(&self.jumps[first..]).take_while(|(_, jump)| jump.here == cell) {
            if self.floor.get(jump.there) {
                take(label as Label, self.geometry.spot(jump.there))?;
            }
        }
        Ok(())
    }

    #[inline]
    fn cell_beside(&self, spot: Spot, way: usize) -> Option<Cell> {
        self.geometry.beside(spot, OFFSETS[way]).map(|next| self.geometry.cell(next))
    }

    /// What corners, stairs and arrows leave of the ways to `open` floor.
    fn allowed(&self, spot: Spot, open: Ways) -> Ways {
        let those = |ways: Ways, test: &dyn Fn(usize, Cell) -> bool| {
            let passes = |&way: &usize| self.cell_beside(spot, way).is_some_and(|next| test(way, next));
            ones((ways & open).into()).filter(passes).fold(0, |ways: Ways, way| ways | 1 << way)
        };
        let (cell, mut allowed, mut clear) = (self.geometry.cell(spot), open, open);
        if let Some(Layout { stairs, special, arrows, doors, .. }) = self.layout {
            if let Some(stairs) = stairs {
                allowed &= !those(self.climbing, &|_, next| !stairs.get(cell) || !stairs.get(next));
            }
            if !arrows.is_empty() {
                let bars = |from, way| special.get(from) && arrows.get(&from).is_some_and(|&to| !self.heads(way, to));
                allowed &= !those(open, &|way, next| {
                    if self.is_inward { bars(next, WAYS - 1 - way) } else { bars(cell, way) }
                });
            }
            // Cutting the corner of a door or an arrow would get round it.
            if self.slanting != 0 && arrows.len() + doors.len() > 0 {
                let is_guarded = |next| arrows.contains_key(&next) || doors.contains_key(&next);
                clear &= !those(!self.slanting, &|_, next| special.get(next) && is_guarded(next));
            }
        }
        let is_pinched = |way: usize| ((clear & self.sides[way]).count_ones() as usize) < self.view.rule.free_sides();
        ones((open & self.slanting).into())
            .fold(allowed, |allowed, way| allowed & !(Ways::from(is_pinched(way)) << way))
    }

    /// Whether a `way` is that of an `arrow`. One that points at a hexagon's corner means both ways past it.
    fn heads(&self, way: usize, arrow: Direction) -> bool {
        let ([up, down, right], (to_down, to_right)) = (OFFSETS[way].map(|part| part as isize), arrow.offset());
        match self.geometry.hex {
            Some(hex) if hex.shifts_rows() && to_down != 0 => up == 0 && down == to_down,
            Some(hex) if !hex.shifts_rows() && to_right != 0 => up == 0 && right == to_right,
            _ => way as Label == label_of(arrow),
        }
    }

    /// What the step with that `label` costs, which a search takes `from` one spot `to` another.
    #[inline(always)]
    pub fn cost(&self, label: Label, from: Spot, to: Spot) -> f64 {
        let length = match self.lengths.get(label as usize) {
            Some(&length) => length,
            None if let Some(cost) = self.jumps[label as usize - WAYS].cost => return cost,
            None => 1.0,
        };
        let Some(costs) = self.view.grid.terrain() else { return length * self.view.grid.least_cost() };
        let cost = |spot| costs.get(self.view.grid.place(self.geometry.cell(spot)));
        length
            * match self.view.price {
                Price::Mean => cost(from).midpoint(cost(to)),
                Price::Entered => cost(if self.is_inward { from } else { to }),
            }
    }

    /// Where the step with that `label` began that ended on `spot`.
    pub fn before(&self, label: Label, spot: Spot) -> Spot {
        match (label as usize).checked_sub(WAYS) {
            Some(jump) => self.geometry.spot(self.jumps[jump].here),
            None => self.geometry.beside(spot, OFFSETS[WAYS - 1 - label as usize]).unwrap_or(spot),
        }
    }

    /// One of the `jumps`, as a route has it.
    pub fn jump(&self, number: usize) -> Move {
        let Jump { here, there, .. } = self.jumps[number];
        self.as_move((WAYS + number) as Label, self.geometry.spot(here), self.geometry.spot(there))
    }

    /// A step as a route has it.
    pub fn as_move(&self, label: Label, from: Spot, to: Spot) -> Move {
        let is_plain = |offset: &&Spot| offset[0] == 0 && (1..3).all(|axis| from[axis] + offset[axis] == to[axis]);
        let [first, last] = [from, to].map(|spot| self.geometry.cell(spot));
        Move {
            to: last,
            direction: OFFSETS.get(label as usize).filter(is_plain).and_then(|_| Direction::toward(first, last)),
            cost: self.cost(label, from, to),
            length: self.lengths.get(label as usize).copied().unwrap_or(0.0),
        }
    }
}
