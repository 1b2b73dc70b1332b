//! The player and its screens, without a terminal.

use std::time::Duration;

use mazeway::Choice;
use mazeway::generate::Recipe;
use mazeway_io::Maze;
use mazeway_io::draw::animation::{Method, Watch};
use mazeway_io::draw::text::Style;

use super::board::Board;
use super::player::{Control, Player};
use super::screen::compose;

fn maze(rooms: usize) -> Maze {
    mazeway_io::generate(&Recipe { braid: 0.5, ..Recipe::new(rooms, rooms, 1) }, Style::Lines).unwrap()
}

fn press(player: &mut Player, control: Control) {
    player.control(control).unwrap();
    player.advance(Duration::ZERO).unwrap();
    while player.is_seeking() {
        player.advance(Duration::ZERO).unwrap();
    }
}

#[test]
fn stepping_back_shows_each_screen_again() {
    let maze = maze(5);
    let mut player = Player::new(&maze, Watch::default(), None, true).unwrap();
    let screen = |player: &Player| compose(player, &mut Board::new(false), (24, 80), true);
    for _ in Method::NAMES {
        let mut screens = Vec::new();
        while player.solution().unwrap().is_none() {
            screens.push(screen(&player));
            press(&mut player, Control::Forward);
        }
        press(&mut player, Control::Forward);
        for earlier in screens.iter().rev() {
            press(&mut player, Control::Back);
            assert_eq!(&screen(&player), earlier);
        }
        press(&mut player, Control::Finish);
        assert_eq!(player.playback.counts().steps, screens.len() as u64);
        press(&mut player, Control::NextMethod);
    }
    assert_eq!(player.watch.method, Method::default());
}

#[test]
fn the_clock_moves_it_only_while_it_plays() {
    let maze = maze(30);
    let mut player = Player::new(&maze, Watch::default(), Some(2), false).unwrap();
    for (control, steps) in [(Control::Faster, 4), (Control::Pause, 4), (Control::Pause, 8), (Control::Slower, 10)] {
        press(&mut player, control);
        (0..8).for_each(|_| player.advance(Duration::from_millis(125)).unwrap());
        assert_eq!(player.playback.counts().steps, steps);
    }
}

#[test]
fn the_active_cell_stays_in_view_on_a_screen_of_any_size() {
    let maze = maze(40);
    for (height, width) in [(1, 1), (2, 3), (5, 20), (9, 47), (9, 48), (24, 79), (30, 105), (100, 300)] {
        for whole in [false, true] {
            let (mut player, mut board) =
                (Player::new(&maze, Watch::default(), None, true).unwrap(), Board::new(whole));
            for _ in 0..200 {
                press(&mut player, Control::Forward);
                let lines = compose(&player, &mut board, (height, width), false);
                assert!(lines.len() <= height && lines.iter().all(|line| line.chars().count() <= width));
                assert_eq!(lines.iter().filter(|line| line.contains('@') && !line.starts_with("S start")).count(), 1);
            }
        }
    }
}
