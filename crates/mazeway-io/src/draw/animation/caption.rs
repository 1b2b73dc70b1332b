//! The rule that a search has just applied, in plain words.

use mazeway::walk::{Event, Order};
use mazeway::{Cell, Direction};

use super::Method;
use crate::Maze;

pub(super) fn of(event: Event, method: Method, order: Order, maze: &Maze) -> String {
    match (event, method) {
        (Event::Push { cell, direction: None }, Method::Backtrack) => format!("Push the start, {cell}, on the stack."),
        (Event::Push { cell, direction: None }, _) => format!("Begin with the start, {cell}."),
        (Event::Push { cell, direction: Some(way) }, Method::Backtrack) => {
            let tried = order.directions().into_iter().take_while(|&other| other != way);
            let (walls, visited): (Vec<_>, _) =
                tried.partition(|&other| is_wall(maze, cell.step(way.opposite()), other));
            let reasons = [said_of(&walls, "is a wall", "are walls"), said_of(&visited, "was visited", "were visited")];
            let free = format!("{} is free, so push {cell}", way.name());
            reasons.into_iter().flatten().chain([free]).map(sentence).collect::<Vec<_>>().join(" ")
        }
        (Event::Push { cell, .. }, Method::BreadthFirst) => {
            format!("{cell} is new, so it joins the back of the queue.")
        }
        (Event::Push { cell, .. }, Method::AStar) => {
            format!("This is the cheapest way yet to {cell}, so it waits its turn.")
        }
        (Event::Pop { cell }, Method::Backtrack) => {
            format!("Every way from {cell} is a wall or was visited. It is a dead end, so pop it.")
        }
        (Event::Pop { cell }, Method::BreadthFirst) => format!("{cell} has waited longest, so look around it."),
        (Event::Pop { cell }, Method::AStar) => format!("{cell} promises the cheapest route, so look around it."),
        (Event::Goal { cell }, Method::Backtrack) => {
            format!("{cell} is the goal. The stack, from the bottom up, is the route.")
        }
        (Event::Goal { cell }, _) => format!("{cell} is the goal. The steps that led to it are the route."),
    }
}

fn is_wall(maze: &Maze, from: Cell, way: Direction) -> bool {
    maze.grid().is_wall(maze.unit().to_grid(from).step(way))
}

/// `up is a wall`, `up and left are walls`, or nothing.
fn said_of(ways: &[Direction], one: &str, several: &str) -> Option<String> {
    let (last, others) = ways.split_last()?;
    let others: Vec<_> = others.iter().map(|way| way.name()).collect();
    Some(match others.is_empty() {
        true => format!("{} {one}", last.name()),
        false => format!("{} and {} {several}", others.join(", "), last.name()),
    })
}

fn sentence(words: String) -> String {
    format!("{}{}.", words[..1].to_uppercase(), &words[1..])
}
