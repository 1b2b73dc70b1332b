//! What each symbol of a drawing in lines contributes to its walls.

/// A symbol is a piece of a level wall.
pub const LEVEL: u8 = 1;
/// It reaches up, to the line above.
pub const UP: u8 = 2;
/// It stands in a column of posts.
pub const COLUMN: u8 = 4;
/// It stands in a row of posts.
pub const ROW: u8 = 8;

pub fn strokes_of(name: &str) -> u8 {
    match name.chars().next().unwrap_or(' ') {
        _ if name.ends_with('\u{332}') => LEVEL | ROW,
        '-' | '_' | '=' | '–' | '—' | '‾' | '¯' | '─' | '━' | '═' | '┄' | '┅' | '┈' | '┉' | '╌' | '╍' | '╼' | '╾' => {
            LEVEL | ROW
        }
        '|' | '¦' | '‖' | '│' | '┃' | '║' | '┆' | '┇' | '┊' | '┋' | '╎' | '╏' | '╽' | '╿' => {
            UP | COLUMN
        }
        '└'..='┫' | '┴'..='╋' | '╘'..='╣' | '╧'..='╬' | '╯' | '╰' | '╵' | '╹' => {
            UP | COLUMN | ROW
        }
        '+' | '┌'..='╰' | '╴'..='╻' => COLUMN | ROW,
        _ => 0,
    }
}
