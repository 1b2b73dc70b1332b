//! The bits of a room's byte and of an entry in the queue, for the search through doors.
//!
//! An entry is a room's number, above the side that reached it, above the way back. A room's byte has a bit for each
//! door until it is claimed. Then it has no doors, but the claiming entry's side and way back, below [`CLAIMED`].

use std::hint::select_unpredictable;

use crate::Direction;

/// Holds a straight direction.
pub(super) const WAY_BACK: u32 = 0b11;
/// Set in the entries that come from a goal rather than the start.
pub(super) const GOAL_SIDE: u32 = WAY_BACK + 1;
pub(super) const ROOM_SHIFT: u32 = GOAL_SIDE.ilog2() + 1;
/// The most rooms that an entry can number.
pub(super) const MOST_ROOMS: usize = 1 << (u32::BITS - ROOM_SHIFT);

pub(super) const DOORS: usize = Direction::STRAIGHT.len();
pub(super) const ALL_DOORS: u8 = (1 << DOORS) - 1;
const CLAIMED_FROM_GOAL: u8 = (GOAL_SIDE as u8) << DOORS;
const CLAIMED: u8 = CLAIMED_FROM_GOAL << 1;
const _: () = assert!(DOORS == WAY_BACK as usize + 1);
const _: () = assert!(CLAIMED == 1 << (u8::BITS - 1), "it hides the bit of a room's number that fits the byte");

#[inline(always)]
pub(super) fn entry(room: usize, side: u32) -> u32 {
    (room as u32) << ROOM_SHIFT | side
}

#[inline(always)]
pub(super) fn room_of(entry: u32) -> usize {
    (entry >> ROOM_SHIFT) as usize
}

/// Claims the room of `entry` unless it is claimed, and gives what it held. `None` if the other side has it.
#[inline(always)]
pub(super) fn claim(entry: u32, rooms: &mut [u8]) -> Option<u8> {
    let (room, claim) = (&mut rooms[room_of(entry)], CLAIMED | (entry << DOORS) as u8);
    let differs_only_in_side = (*room ^ claim) & (CLAIMED | CLAIMED_FROM_GOAL) == CLAIMED_FROM_GOAL;
    (!differs_only_in_side).then(|| std::mem::replace(room, select_unpredictable(*room < CLAIMED, claim, *room)))
}

/// The way back from a room, if it is claimed.
#[inline(always)]
pub(super) fn way_back(room: u8) -> Option<u8> {
    (room >= CLAIMED).then_some(room >> DOORS & WAY_BACK as u8)
}

/// The door on the other side of a room.
#[inline(always)]
pub(super) fn opposite(door: u8) -> u8 {
    Direction::numbered(door.into()).opposite() as u8
}
