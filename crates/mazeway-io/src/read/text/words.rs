//! Telling words from letters that are cells.

use super::usual::{Role, is_keyword};

/// A longer run of letters is a row.
const LONGEST_WORD: usize = 40;
/// At least this share of a word's letters differ, while a row repeats a few symbols.
const VARIETY: f32 = 0.6;
/// So many different letters make a word however long it is.
const AMPLE_VARIETY: usize = 8;

/// The words of a line: labels, and runs of letters too varied to be cells.
pub fn words(line: &str) -> impl Iterator<Item = &str> {
    let is_hex = || line.trim().bytes().fold(true, |all, byte| all & byte.is_ascii_hexdigit());
    let runs =
        if may_hold_letters(line.as_bytes()) && !is_hex() { line } else { "" }.split(|symbol| !is_letter(symbol));
    runs.filter(|run| run.len() > 1 && !is_keyword(run) && (Role::of_word(run).is_some() || is_varied(run)))
}

/// Whether mazes are drawn and marked with `letter`, so that it alone makes no word.
pub fn is_maze_letter(letter: char) -> bool {
    "xowvsegabf".contains(letter.to_ascii_lowercase())
}

fn is_letter(symbol: char) -> bool {
    let first_byte = || symbol.encode_utf8(&mut [0; 4]).as_bytes()[0];
    symbol.is_ascii_alphabetic() || starts_foreign_letter(first_byte()) && symbol.is_alphabetic()
}

/// Leaves out the blocks of box drawing, arrows, shapes and emoji.
fn starts_foreign_letter(byte: u8) -> bool {
    (0xc3..0xee).contains(&byte) & (byte != 0xe2)
}

/// A vectorised look that clears most rows at once, those of numbers such as `1e+00` included.
fn may_hold_letters(line: &[u8]) -> bool {
    let is_telling = |byte: u8| {
        let lower = byte | b' ';
        (b'a'..b'v').contains(&lower) & (lower != b'o') & (lower != b'e')
            | (lower == b'z')
            | starts_foreign_letter(byte)
    };
    line.iter().fold(0, |most, &byte| byte.max(most)) >= b'A'
        && line.iter().fold(0, |any, &byte| any | u8::from(is_telling(byte))) != 0
}

fn is_varied(run: &str) -> bool {
    let mut letters: Vec<_> = run.chars().take(LONGEST_WORD).collect();
    let length = letters.len();
    let has_word_length = length < LONGEST_WORD && (length > 2 || letters.iter().all(char::is_ascii_lowercase));
    let has_vowel = letters.iter().any(|letter| !letter.is_ascii() || "aeiouy".contains(letter.to_ascii_lowercase()));
    letters.sort_unstable();
    letters.dedup();
    // Two symbols make a row, and so never a longer word.
    let is_diverse = letters.len() >= length.min(3) && letters.len() as f32 >= VARIETY * length as f32;
    has_word_length
        && has_vowel
        && !letters.iter().copied().all(is_maze_letter)
        && (is_diverse || letters.len() >= AMPLE_VARIETY)
}
