//! A one-byte code for each symbol of a file.

use std::borrow::Cow;

use super::decimals::DecimalMark;
use super::usual::is_among;
use crate::ReadOptions;
use crate::maze::Split;

/// The code of a space, an empty entry or a missing one.
pub const BLANK: u8 = b' ';
/// The codes for symbols that come after the others have run out.
pub const MORE_NUMBERS: u8 = 254;
const MORE_SYMBOLS: u8 = 255;

pub fn unquoted(entry: &str) -> &str {
    ['"', '\''].iter().find_map(|&quote| entry.strip_prefix(quote)?.strip_suffix(quote)).unwrap_or(entry)
}

/// The value of an entry that is a number, also as `0x0c` or `0c`.
pub fn number(entry: &str) -> Option<f64> {
    entry.parse::<u16>().map(f64::from).or_else(|_| entry.parse()).ok().or_else(|| {
        let entry = unquoted(entry).trim();
        if let Some(digits) = ["0x", "0X", "0"].iter().find_map(|prefix| entry.strip_prefix(prefix))
            && (digits.len() == 1 || digits.len() == 2 && entry.len() == 4)
            && let Ok(value) = u8::from_str_radix(digits, 16)
        {
            return Some(value.into());
        }
        let has_digits = entry.contains(|symbol: char| symbol.is_ascii_digit());
        has_digits.then(|| [DecimalMark::Comma, DecimalMark::Point].iter().find_map(|mark| mark.parse(entry)))?
    })
}

/// The entries and the characters that the options name as walls or floor, or give a cost or a rule.
pub fn named(options: &ReadOptions) -> impl Iterator<Item = &str> {
    let lists = options.walls.iter().chain(&options.floor).chain(options.rules.lists());
    let listed = lists.flat_map(|list| list.split(',').chain(Split::Characters.entries(list)));
    listed.chain(options.costs.symbols.iter().map(|(symbol, _)| symbol.as_str()))
}

/// Gives each symbol a code: an ASCII character is its own, and the others are numbered from 128 as they come.
/// Spellings of one value, such as `1`, `1.0`, `"1"` and `true`, share a code.
#[derive(Default)]
pub struct Symbols {
    others: Vec<(String, Option<f64>)>,
    /// The codes of short entries, by a hash of their bytes.
    recent: Vec<(u128, u8)>,
}

impl Symbols {
    /// Codes what the options name first, so that it has a code however many symbols the file holds.
    pub fn new(options: &ReadOptions) -> Self {
        let mut symbols = Self::default();
        named(options).for_each(|name| _ = symbols.code(name));
        symbols
    }

    /// The codes of a line's entries. A packed ASCII line is its own.
    pub fn codes<'a>(&mut self, line: &'a str, split: Split) -> Cow<'a, [u8]> {
        if split == Split::Characters && line.is_ascii() {
            return line.as_bytes().into();
        }
        // Most tables have one byte for each entry.
        let separator = if let Split::At(separator) = split { separator } else { b' ' };
        let is_entry = |byte: u8| byte > b'"' && byte < 0x7f && byte != separator;
        if let (pairs, &[last]) = line.as_bytes().as_chunks()
            && !split.is_packed()
            && is_entry(last)
            && pairs.iter().all(|&[entry, next]| next == separator && is_entry(entry))
        {
            return pairs.iter().map(|pair| pair[0]).chain([last]).collect();
        }
        let mut codes = Vec::with_capacity(line.len() / 2 + 1);
        for entry in split.entries(line) {
            let first_shown = || Split::Characters.entries(entry.trim_start()).next().unwrap_or("");
            codes.push(self.code(if split == Split::Pairs { first_shown() } else { entry }));
        }
        codes.into()
    }

    #[inline]
    pub fn code(&mut self, entry: &str) -> u8 {
        let key = match entry.as_bytes() {
            [] => return BLANK,
            [byte] => return *byte,
            bytes if bytes.len() < 16 => bytes.iter().fold(1, |key, &byte| key << 8 | u128::from(byte)),
            _ => return self.look_up(entry),
        };
        let slot = ((key as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 55) as usize;
        match self.recent.get(slot) {
            Some(&(known, code)) if known == key => code,
            _ => {
                let code = self.look_up(entry);
                self.recent.resize(512, (0, 0));
                self.recent[slot] = (key, code);
                code
            }
        }
    }

    fn look_up(&mut self, entry: &str) -> u8 {
        const WORDS: [(&str, u8); 15] = [
            ("true", b'1'),
            ("false", b'0'),
            ("wall", b'#'),
            ("floor", b'.'),
            ("path", b'.'),
            ("open", b'.'),
            ("empty", b'.'),
            ("free", b'.'),
            ("start", b'S'),
            ("goal", b'G'),
            ("end", b'E'),
            ("exit", b'E'),
            ("null", BLANK),
            ("none", BLANK),
            ("", BLANK),
        ];
        let plain = entry.parse().ok();
        let name =
            if plain.is_some() { entry } else { unquoted(entry).trim().trim_end_matches(['\u{fe0e}', '\u{fe0f}']) };
        let value = plain.or_else(|| number(name));
        let found = match (name.as_bytes(), value) {
            ([byte], _) => return *byte,
            // The full-width forms of ASCII, as East Asian keyboards type them.
            ([0xef, 0xbc, last @ 0x81..=0xbf], _) => return b'!' + (last - 0x81),
            ([0xef, 0xbd, last @ 0x80..=0x9e], _) => return b'`' + (last - 0x80),
            (_, Some(value)) if value == f64::from(value as u8) && value < 10.0 => return b'0' + value as u8,
            (_, Some(value)) => self.others.iter().position(|other| other.1.map(f64::to_bits) == Some(value.to_bits())),
            _ => match WORDS.iter().find(|(word, _)| name.eq_ignore_ascii_case(word)) {
                Some(&(_, code)) => return code,
                None => self.others.iter().position(|other| other.0 == name),
            },
        };
        // Numbers leave room for the marks that may follow them.
        let (room, overflow) = if value.is_some() { (40, MORE_NUMBERS) } else { (126, MORE_SYMBOLS) };
        match found {
            Some(at) => 128 + at as u8,
            None if self.others.len() >= room => overflow,
            None => {
                self.others.push((value.map_or_else(|| name.into(), |value| value.to_string()), value));
                127 + self.others.len() as u8
            }
        }
    }

    /// The symbol that has `code`.
    pub fn name(&self, code: u8) -> &str {
        static ASCII: [u8; 128] = {
            let (mut all, mut at) = ([0; 128], 0);
            while at < 128 {
                all[at] = at as u8;
                at += 1;
            }
            all
        };
        match usize::from(code) {
            at @ ..128 => str::from_utf8(&ASCII[at..=at]).unwrap_or_default(),
            at => self.others.get(at - 128).map_or("…", |other| &other.0),
        }
    }

    /// The value of the symbol that has `code`, if it is a number: NaN if there were too many to remember.
    pub fn value(&self, code: u8) -> Option<f64> {
        match code {
            b'0'..=b'9' => Some(f64::from(code - b'0')),
            ..128 => None,
            MORE_NUMBERS => Some(f64::NAN),
            _ => self.others.get(usize::from(code) - 128)?.1,
        }
    }

    /// Whether the symbol that has `code` is one of the characters of `list`.
    pub fn is(&self, code: u8, list: &str) -> bool {
        if code.is_ascii() { list.as_bytes().contains(&code) } else { is_among(list, self.name(code)) }
    }

    /// Whether the entry that has `code` is a word, `NaN` or an error value: neither a number nor one symbol.
    pub fn is_word(&self, code: u8) -> bool {
        let name = self.name(code);
        name.len() > 1 && name.is_ascii() && (self.value(code).is_none() || name == "NaN")
    }

    /// The symbol in quotes, safe to print.
    pub fn quoted(&self, code: u8) -> String {
        format!("'{}'", self.name(code).chars().take(20).flat_map(char::escape_debug).collect::<String>())
    }

    /// The first few of `codes` in quotes: `'a' and 'b'`.
    pub fn listed(&self, codes: &[u8]) -> String {
        const MOST_LISTED: usize = 6;
        let names: Vec<_> = codes.iter().take(MOST_LISTED).map(|&code| self.quoted(code)).collect();
        names.join(" and ") + if codes.len() > MOST_LISTED { " and more" } else { "" }
    }
}
