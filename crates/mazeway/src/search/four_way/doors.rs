//! Breadth-first search from both ends at once, over rooms and their doors, with no branch on what a room holds.
//!
//! A room is claimed when it is popped, which wipes its doors, so a second visit pushes nothing. One queue holds both
//! sides, level after level, so the first room that both reach lies on a shortest route.

use std::hint::select_unpredictable;

use super::lattice::Lattice;
use super::room::{ALL_DOORS, DOORS, GOAL_SIDE, ROOM_SHIFT, WAY_BACK, claim, entry, opposite, room_of, way_back};
use crate::memory::{Grow, OutOfMemory, filled, lengthen, with_capacity};
use crate::meter::{Halt, Meter};
use crate::route_builder::RouteBuilder;
use crate::{Bitmap, Cell, Direction, Route, Run};

/// Pops between two looks at the meter and the queue's room.
const ROUND: usize = 2048;
/// Entries that are visited together while the queue is long.
const GROUP: usize = 8;
/// The most rooms that are kept for the next search. More are freed to make way for the route.
const ROOMS_KEPT: usize = 1 << 25;

#[derive(Default)]
pub(super) struct DoorSearch {
    rooms: Vec<u8>,
    queue: Vec<u32>,
}

/// For each set of doors, what to add to an entry to get the rooms behind them, and how many those are.
struct Onward {
    steps: [[u32; DOORS]; 1 << DOORS],
    counts: [u8; 1 << DOORS],
}

impl Onward {
    fn new(offsets: [isize; DOORS]) -> Self {
        let (mut steps, mut counts) = ([[0; DOORS]; 1 << DOORS], [0; 1 << DOORS]);
        for doors in 1..steps.len() {
            let (door, others) = (doors.ilog2() as usize, doors ^ 1 << doors.ilog2());
            steps[doors] = steps[others];
            steps[doors][usize::from(counts[others])] =
                (offsets[door] << ROOM_SHIFT) as u32 | u32::from(opposite(door as u8));
            counts[doors] = counts[others] + 1;
        }
        Self { steps, counts }
    }

    /// Queues the rooms behind `doors` of the room of `entry`, and gives the new tail.
    #[inline(always)]
    fn push(&self, entry: u32, doors: u8, queue: &mut [u32], tail: usize) -> usize {
        let doors = usize::from(doors & ALL_DOORS);
        // Spelt out, since a build for size would keep a loop here and take twice as long.
        let ([a, b, c, d], behind) = (self.steps[doors], |step: u32| step.wrapping_add(entry & !WAY_BACK));
        queue[tail..tail + DOORS].copy_from_slice(&[behind(a), behind(b), behind(c), behind(d)]);
        tail + usize::from(self.counts[doors])
    }

    /// Visits `N` entries, and gives the new tail, or the entry that met the other side. All their rooms are claimed
    /// before any is pushed from, so that the processor can wait for them together.
    #[inline(always)]
    fn visit<const N: usize>(
        &self,
        rooms: &mut [u8],
        queue: &mut [u32],
        head: usize,
        tail: usize,
    ) -> Result<usize, u32> {
        let entries: [u32; N] = queue[head..head + N].try_into().expect("the range is N long");
        let mut doors = [0; N];
        for (doors, &entry) in doors.iter_mut().zip(&entries) {
            *doors = claim(entry, rooms).ok_or(entry)? & !(1 << (entry & WAY_BACK));
        }
        Ok(entries.iter().zip(doors).fold(tail, |tail, (&entry, doors)| self.push(entry, doors, queue, tail)))
    }
}

impl DoorSearch {
    /// The start is none of the goals.
    pub fn search(
        &mut self,
        floor: &Bitmap,
        lattice: Lattice,
        start: Cell,
        goals: &[Cell],
        meter: &mut Meter,
    ) -> Result<Option<Route>, Halt> {
        lattice.lay_out(floor, &mut self.rooms)?;
        let offsets =
            Direction::STRAIGHT.map(Direction::offset).map(|(down, right)| down * lattice.width as isize + right);
        let entries = |end: Cell, side: u32| lattice.rooms_at(floor, end).map(move |room| entry(room, side));
        let sources = || entries(start, 0).chain(goals.iter().flat_map(|&goal| entries(goal, GOAL_SIDE)));
        let Some(last) = self.meet(&Onward::new(offsets), sources(), lattice, meter)? else { return Ok(None) };

        let middle = room_of(last);
        let mut ways = [Some((last & WAY_BACK) as u8), way_back(self.rooms[middle])];
        // Both chains end at a source, which has no way back.
        sources().for_each(|source| self.rooms[room_of(source)] = 0);
        for (way, side) in ways.iter_mut().zip([last & GOAL_SIDE, !last & GOAL_SIDE]) {
            way.take_if(|_| sources().any(|source| source == entry(middle, side)));
        }
        if last & GOAL_SIDE != 0 {
            ways.reverse();
        }
        let mut doors = with_capacity(lattice.len().min(ROUND))?;
        let first = self.follow(middle, ways[0], offsets, &mut doors)?;
        doors.reverse();
        doors.iter_mut().for_each(|door| *door = opposite(*door));
        let end = self.follow(middle, ways[1], offsets, &mut doors)?;
        if self.rooms.len() > ROOMS_KEPT {
            self.rooms = Vec::new();
        }

        let (first, end) = (lattice.cell(first), lattice.cell(end));
        let goal = goals.iter().copied().min_by_key(|goal| goal.manhattan(end)).unwrap_or(end);
        // An end in a doorway is one step from its room.
        let step =
            |route: &mut RouteBuilder, from, to| Direction::toward(from, to).map_or(Ok(()), |way| route.push(way, 1));
        let mut route = RouteBuilder::default();
        step(&mut route, start, first)?;
        route.append(&runs(&doors, lattice.pitch)?)?;
        step(&mut route, end, goal)?;
        Ok(Some(route.finish(start)))
    }

    /// The first entry to find its room claimed by the other side.
    fn meet(
        &mut self,
        onward: &Onward,
        sources: impl Iterator<Item = u32>,
        lattice: Lattice,
        meter: &mut Meter,
    ) -> Result<Option<u32>, Halt> {
        let (rooms, mut tail) = (&mut self.rooms[..], 0);
        // A small maze needs only a small queue.
        let round = ROUND.min(lattice.len() / DOORS);
        // A pop pushes the rooms behind all doors but the one it came by, and writes an entry for every door.
        let room_for = |pops: usize| (DOORS - 1) * pops + DOORS;
        for source in sources {
            lengthen(&mut self.queue, tail + room_for(round), 0)?;
            let Some(doors) = claim(source, rooms) else { return Ok(Some(source)) };
            tail = onward.push(source, doors, &mut self.queue, tail);
        }
        // Once either side has run out, there is no route.
        while self.queue[..tail].iter().any(|entry| (entry ^ self.queue[0]) & GOAL_SIDE != 0) {
            let pops = round.max(tail);
            lengthen(&mut self.queue, tail + room_for(pops + GROUP), 0)?;
            let (queue, mut head) = (&mut self.queue[..], 0);
            while head < tail.min(pops) {
                let (count, visited) = match tail - head >= 2 * GROUP {
                    true => (GROUP, onward.visit::<GROUP>(rooms, queue, head, tail)),
                    false => (1, onward.visit::<1>(rooms, queue, head, tail)),
                };
                match visited {
                    Ok(grown) => (head, tail) = (head + count, grown),
                    Err(last) => return meter.spend(head * lattice.pitch).map(|()| Some(last)),
                }
            }
            meter.spend(head * lattice.pitch)?;
            queue.copy_within(head..tail, 0);
            tail -= head;
        }
        Ok(None)
    }

    /// Adds the ways back from `room`, the first of them `way`, to `doors`, and gives the source that they lead to.
    fn follow(
        &self,
        mut room: usize,
        mut way: Option<u8>,
        offsets: [isize; DOORS],
        doors: &mut Vec<u8>,
    ) -> Result<usize, OutOfMemory> {
        while let Some(door) = way {
            doors.try_push(door)?;
            room = room.wrapping_add_signed(offsets[usize::from(door) % DOORS]);
            way = way_back(self.rooms[room]);
        }
        Ok(room)
    }
}

fn runs(doors: &[u8], pitch: usize) -> Result<Vec<Run>, OutOfMemory> {
    let turns = doors.iter().zip(doors.iter().skip(1)).filter(|(door, next)| door != next).count();
    let mut runs = filled(Run::new(Direction::Up, 0), turns + usize::from(!doors.is_empty()))?;
    let (mut len, mut steps, mut heading) = (0, 0, u8::MAX);
    for &door in doors {
        // Whether a corridor turns is a coin toss, so the last run is rewritten at every step.
        let turned = std::mem::replace(&mut heading, door) != door;
        len += usize::from(turned);
        steps = select_unpredictable(turned, 0, steps) + pitch;
        runs[len - 1] = Run::new(Direction::numbered(door.into()), steps);
    }
    Ok(runs)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_rooms_up_to_the_limit_are_kept() {
        let (start, goal, mut doors) = (Cell::new(0, 0), Cell::new(0, 9), DoorSearch::default());
        for (rows, is_kept) in [(ROOMS_KEPT / 4096 - 1, true), (ROOMS_KEPT / 4096, false), (1, true)] {
            let mut floor = Bitmap::new(rows, 4096).unwrap();
            floor.fill(0, 0..10, true);
            let cells = Lattice::cells(&floor).unwrap();
            let route = doors.search(&floor, cells, start, &[goal], &mut Meter::new(None, &mut || false)).unwrap();
            assert_eq!((route.unwrap().moves(), !doors.rooms.is_empty()), (9, is_kept));
        }
    }
}
