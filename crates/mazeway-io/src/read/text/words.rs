//! Telling words from letters that are cells.

use super::usual::{Role, is_keyword};

/// A longer run of letters is a row.
const LONGEST_WORD: usize = 40;
/// At least this share of a word's letters differ, while a row repeats a few symbols.
const VARIETY_PERCENT: usize = 60;
/// So many different letters make a word however long it is.
const AMPLE_VARIETY: usize = 8;

/// The words of a line: labels, and runs of letters too varied to be cells.
pub fn words(line: &str) -> impl Iterator<Item = &str> {
    let is_hex = || line.trim().bytes().fold(true, |all, byte| all & byte.is_ascii_hexdigit());
    let runs =
        if may_hold_letters(line.as_bytes()) && !is_hex() { line } else { "" }.split(|symbol| !is_letter(symbol));
    let has_vowel = |run: &&str| run.len() > 1 && run.bytes().any(is_vowel);
    runs.filter(has_vowel).filter(|run| !is_keyword(run) && (Role::of_word(run).is_some() || is_varied(run)))
}

/// Whether mazes are drawn and marked with `letter`, so that it alone makes no word.
pub fn is_maze_letter(letter: char) -> bool {
    matches!(letter.to_ascii_lowercase(), 'x' | 'o' | 'w' | 'v' | 's' | 'e' | 'g' | 'a' | 'b' | 'f')
}

/// Any foreign letter counts as one.
fn is_vowel(byte: u8) -> bool {
    matches!(byte | b' ', b'a' | b'e' | b'i' | b'o' | b'u' | b'y' | 0x80..)
}

fn is_letter(symbol: char) -> bool {
    let first_byte = || symbol.encode_utf8(&mut [0; 4]).as_bytes()[0];
    if symbol.is_ascii() {
        symbol.is_ascii_alphabetic()
    } else {
        starts_foreign_letter(first_byte()) && symbol.is_alphabetic()
    }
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
        && line.iter().any(|&byte| is_vowel(byte))
}

fn is_varied(run: &str) -> bool {
    let length = run.chars().take(LONGEST_WORD).count();
    let has_word_length = length < LONGEST_WORD && (length > 2 || run.bytes().all(|byte| byte.is_ascii_lowercase()));
    let kinds = || run.char_indices().filter(|&(at, letter)| !run[..at].contains(letter)).count();
    // Two symbols make a row, and so never a longer word.
    let fewest_kinds = (VARIETY_PERCENT * length).div_ceil(100).clamp(length.min(3), AMPLE_VARIETY);
    has_word_length && !run.chars().all(is_maze_letter) && kinds() >= fewest_kinds
}
