//! The four-way kernels, each alone.

use super::detours::{DetourSearch, Patience};
use super::direct::walk;
use super::doors::DoorSearch;
use super::lattice::{Lattice, is_narrow};
use super::peel::peel;
use super::room::{GOAL_SIDE, MOST_ROOMS, WAY_BACK, claim, entry, room_of, way_back};
use crate::generate::Recipe;
use crate::search::Verdict;
use crate::search::harness::{FOUR_WAY, Queries};
use crate::{Bitmap, Cell, MAX_SIDE};

#[test]
fn the_direct_walk_is_shortest_and_never_fails_in_an_empty_box() {
    let tally = Queries { goals: &[1; 10], ..FOUR_WAY }.judge(|view, start, goals, meter| {
        let (floor, goal) = (view.floor.bits(), goals[0]);
        let between = |a: usize, b: usize| a.min(b)..=a.max(b);
        let is_empty = between(start.row, goal.row)
            .all(|row| between(start.col, goal.col).all(|col| floor.get(Cell::new(row, col))));
        let route = walk(floor, start, goal, meter)?;
        assert!(route.is_some() || !is_empty);
        Ok(route.map_or(Verdict::Declined, |route| Verdict::Answered(Some(route))))
    });
    assert!(tally.solved > 300 && tally.declined > 300, "{tally:?}");
}

#[test]
fn detours_decline_only_past_both_limits_of_their_patience() {
    let mut search = DetourSearch::default();
    for (detours, work) in [(usize::MAX, usize::MAX), (usize::MAX, 0), (0, usize::MAX), (2, 0), (0, 200)] {
        let patience = Patience { detours, work };
        let tally =
            FOUR_WAY.judge(|view, start, goals, meter| search.search(view.floor.bits(), start, goals, patience, meter));
        assert_eq!(
            tally.assert_varied().declined > 0,
            detours.max(work) < usize::MAX,
            "{detours} detours, {work} cells"
        );
    }
}

#[test]
fn doors_serve_any_floor_cell_by_cell() {
    let mut doors = DoorSearch::default();
    let tally = FOUR_WAY.judge(|view, start, goals, meter| {
        let floor = view.floor.bits();
        doors.search(floor, Lattice::cells(floor).unwrap(), start, goals, meter).map(Verdict::Answered)
    });
    tally.assert_varied();
}

#[test]
fn doors_serve_a_lattice_room_by_room() {
    let mut doors = DoorSearch::default();
    let tally = FOUR_WAY.judge(|view, start, goals, meter| match Lattice::rooms(view.floor.bits(), start, goals) {
        Some(rooms) => doors.search(view.floor.bits(), rooms, start, goals, meter).map(Verdict::Answered),
        None => Ok(Verdict::Declined),
    });
    assert!(tally.assert_varied().declined > 0);
}

#[test]
fn a_lattice_has_no_more_rooms_than_an_entry_can_number() {
    let last = entry(MOST_ROOMS - 1, GOAL_SIDE) | WAY_BACK;
    assert_eq!((last, room_of(last)), (u32::MAX, MOST_ROOMS - 1));
    let walls = |rows, cols| Bitmap::new(rows, cols).unwrap();
    assert!(Lattice::cells(&walls(8192, 8192)).is_some() && Lattice::cells(&walls(8193, 8192)).is_none());
    let has_rooms = |rows| Lattice::rooms(&walls(rows, 65), Cell::new(1, 1), &[Cell::new(1, 3)]).is_some();
    assert!(has_rooms(1000) && !has_rooms(MAX_SIDE));
}

#[test]
fn a_room_belongs_to_the_first_side_that_claims_it() {
    for (room, side, way) in (0..2).flat_map(|room| [0, GOAL_SIDE].map(|side| (room, side, 3 - room as u32))) {
        let mut rooms = [0b1011; 2];
        assert_eq!(way_back(rooms[room]), None);
        assert_eq!(claim(entry(room, side) | way, &mut rooms), Some(0b1011));
        assert_eq!(claim(entry(room, side), &mut rooms).map(|held| held & 0b1111), Some(0));
        assert_eq!(claim(entry(room, side ^ GOAL_SIDE), &mut rooms), None);
        assert_eq!(way_back(rooms[room]), Some(way as u8));
    }
}

#[test]
fn peeling_keeps_every_distance_between_the_ends() {
    let mut search = DetourSearch::default();
    let tally = FOUR_WAY.judge(|view, start, goals, meter| {
        let peeled = peel(view.floor.bits(), goals.iter().copied().chain([start]))?;
        search.search(&peeled, start, goals, Patience::ENDLESS, meter)
    });
    tally.assert_varied();
}

#[test]
fn peeling_makes_wide_corridors_narrow() {
    let (maze, from) =
        (Recipe::new(50, 50, 1).grid().unwrap(), |at: usize| at / 3 * 2 + usize::from(!at.is_multiple_of(3)));
    let is_floor = |at: usize| !maze.is_wall((from(at / 151), from(at % 151)));
    let wide = Bitmap::from_values(151, 151, &Vec::from_iter(0..151 * 151), is_floor).unwrap();
    let peeled = peel(&wide, [Cell::new(1, 1), Cell::new(149, 149)].into_iter()).unwrap();
    assert!(!is_narrow(&wide) && is_narrow(&peeled) && 2 * peeled.count() < wide.count());
}
