//! Breadth-first search from both ends at once, over rooms and their doors, with no branch on what a room holds.
//!
//! An entry of the queue is `room << 3 | side << 2 | the direction back`. A room is claimed when it is popped: its
//! doors are then replaced by the entry's low bits, so a second visit finds no doors and pushes nothing. One queue
//! holds both sides, level after level, so the first room that both reach lies on a shortest route.

use std::hint::select_unpredictable;

use super::lattice::Lattice;
use crate::meter::{Halt, Meter};
use crate::{Bitmap, Cell, Direction, Route, Run};

const GOAL_SIDE: u32 = 4;
const CLAIMED: u8 = 0x80;
const ALL_DOORS: u8 = 0x0f;
/// Pops between two looks at the meter and the queue's room.
const ROUND: usize = 2048;
/// Entries that are visited together while the queue is long.
const GROUP: usize = 8;
/// The most rooms that are kept for the next search. More are freed to make way for the route.
const ROOMS_KEPT: usize = 1 << 25;

#[derive(Default)]
pub(super) struct Doors {
    rooms: Vec<u8>,
    queue: Vec<u32>,
}

/// For each set of doors, what to add to an entry to get the rooms behind them, and how many those are.
struct Onward {
    steps: [[u32; 4]; 16],
    counts: [u8; 16],
}

impl Onward {
    fn new(offsets: [isize; 4]) -> Self {
        let (mut steps, mut counts) = ([[0; 4]; 16], [0; 16]);
        for doors in 1..16_usize {
            let (door, others) = (doors.ilog2() as usize, doors ^ 1 << doors.ilog2());
            steps[doors] = steps[others];
            steps[doors][usize::from(counts[others])] = (offsets[door] << 3) as u32 | door as u32 ^ 2;
            counts[doors] = counts[others] + 1;
        }
        Self { steps, counts }
    }

    /// Queues the rooms behind `doors` of the room of `entry`, and gives the new tail.
    #[inline(always)]
    fn push(&self, entry: u32, doors: u8, queue: &mut [u32], tail: usize) -> usize {
        let doors = usize::from(doors & ALL_DOORS);
        queue[tail..tail + 4].copy_from_slice(&self.steps[doors].map(|step| step.wrapping_add(entry & !3)));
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
            *doors = claim(entry, rooms).ok_or(entry)? & !(1 << (entry & 3));
        }
        Ok(entries.iter().zip(doors).fold(tail, |tail, (&entry, doors)| self.push(entry, doors, queue, tail)))
    }
}

/// Claims the room of `entry` unless it is claimed, and gives what it held. `None` if the other side has it.
#[inline(always)]
fn claim(entry: u32, rooms: &mut [u8]) -> Option<u8> {
    let (room, claim) = (&mut rooms[entry as usize >> 3], CLAIMED | (entry << 4) as u8);
    ((*room ^ claim) >> 6 != 1).then(|| std::mem::replace(room, select_unpredictable(*room < CLAIMED, claim, *room)))
}

impl Doors {
    /// The start is none of the goals.
    pub fn search(
        &mut self,
        floor: &Bitmap,
        lattice: Lattice,
        start: Cell,
        goals: &[Cell],
        meter: &mut Meter,
    ) -> Result<Option<Route>, Halt> {
        lattice.lay_out(floor, &mut self.rooms);
        let offsets =
            Direction::STRAIGHT.map(Direction::offset).map(|(down, right)| down * lattice.width as isize + right);
        let entries = |end: Cell, side: u32| lattice.rooms_at(floor, end).map(move |room| (room as u32) << 3 | side);
        let sources = || entries(start, 0).chain(goals.iter().flat_map(|&goal| entries(goal, GOAL_SIDE)));
        let Some(last) = self.meet(&Onward::new(offsets), sources(), lattice, meter)? else { return Ok(None) };

        let middle = last as usize >> 3;
        let mut ways = [Some(last as u8 & 3), way_back(self.rooms[middle])];
        // Both chains end at a source, which has no way back.
        sources().for_each(|source| self.rooms[source as usize >> 3] = 0);
        for (way, side) in ways.iter_mut().zip([last & GOAL_SIDE, !last & GOAL_SIDE]) {
            way.take_if(|_| sources().any(|source| source == (middle as u32) << 3 | side));
        }
        if last & GOAL_SIDE != 0 {
            ways.reverse();
        }
        let mut doors = Vec::with_capacity(lattice.len().min(ROUND));
        let first = self.follow(middle, ways[0], offsets, &mut doors);
        doors.reverse();
        doors.iter_mut().for_each(|door| *door ^= 2);
        let end = self.follow(middle, ways[1], offsets, &mut doors);
        if self.rooms.len() > ROOMS_KEPT {
            self.rooms = Vec::new();
        }

        let (first, end) = (lattice.cell(first), lattice.cell(end));
        let goal = goals.iter().copied().min_by_key(|goal| goal.manhattan(end)).unwrap_or(end);
        let mut route = Route::new(start);
        route.append(Direction::toward(start, first).map(|direction| Run::new(direction, 1)));
        route.append(runs(&doors, lattice.pitch));
        route.append(Direction::toward(end, goal).map(|direction| Run::new(direction, 1)));
        Ok(Some(route))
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
        let round = ROUND.min(lattice.len() / 4);
        for source in sources {
            self.queue.resize(self.queue.len().max(tail + 3 * round + 4), 0);
            let Some(doors) = claim(source, rooms) else { return Ok(Some(source)) };
            tail = onward.push(source, doors, &mut self.queue, tail);
        }
        // Once either side has run out, there is no route.
        while self.queue[..tail].iter().any(|entry| (entry ^ self.queue[0]) & GOAL_SIDE != 0) {
            let pops = round.max(tail);
            self.queue.resize(self.queue.len().max(tail + 3 * (pops + GROUP) + 4), 0);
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
    fn follow(&self, mut room: usize, mut way: Option<u8>, offsets: [isize; 4], doors: &mut Vec<u8>) -> usize {
        while let Some(door) = way {
            doors.push(door);
            room = room.wrapping_add_signed(offsets[usize::from(door & 3)]);
            way = way_back(self.rooms[room]);
        }
        room
    }
}

fn way_back(room: u8) -> Option<u8> {
    (room >= CLAIMED).then_some(room >> 4 & 3)
}

fn runs(doors: &[u8], pitch: usize) -> Vec<Run> {
    let turns = doors.iter().zip(doors.iter().skip(1)).filter(|(door, next)| door != next).count();
    let mut runs = vec![Run::new(Direction::Up, 0); turns + usize::from(!doors.is_empty())];
    let (mut len, mut steps, mut heading) = (0, 0, u8::MAX);
    for &door in doors {
        // Whether a corridor turns is a coin toss, so the last run is rewritten at every step.
        let turned = std::mem::replace(&mut heading, door) != door;
        len += usize::from(turned);
        steps = select_unpredictable(turned, 0, steps) + pitch;
        runs[len - 1] = Run::new(Direction::numbered(door.into()), steps);
    }
    runs
}
