//! Cutting a query file into records of fields, in bounded memory and with the number of each one's first line.

use std::collections::VecDeque;
use std::io::{BufRead, BufReader, Read};

use csv_core::{ReadRecordResult, ReaderBuilder, Terminator};
use encoding_rs_io::DecodeReaderBytes;
use mazeway_io::{Error, ErrorKind};

/// The most bytes in a line, and in a record whose quotes span several.
const LONGEST: usize = 1 << 16;
/// Where a line holds several of these, the first is the least likely to be part of a field.
pub const SEPARATORS: [char; 5] = [';', '\t', ',', '|', ' '];

pub struct Line {
    /// Counted from 1.
    pub number: u64,
    pub text: String,
}

pub struct Records<R> {
    source: BufReader<DecodeReaderBytes<R, Vec<u8>>>,
    lines_read: u64,
    after_return: bool,
    /// Lines that were read, and put back.
    waiting: VecDeque<Line>,
    /// One for each of the [`SEPARATORS`], made when it is first needed.
    parsers: [Option<csv_core::Reader>; SEPARATORS.len()],
    /// The last record's fields one after another, and where each ends.
    unquoted: Vec<u8>,
    ends: Vec<usize>,
}

impl<R: Read> Records<R> {
    pub fn new(source: R) -> Self {
        Self {
            source: BufReader::new(DecodeReaderBytes::new(source)),
            lines_read: 0,
            after_return: false,
            waiting: VecDeque::new(),
            parsers: Default::default(),
            unquoted: vec![0; LONGEST + 1],
            ends: vec![0; LONGEST + 2],
        }
    }

    /// The next line, whichever way it ends.
    pub fn line(&mut self) -> Result<Option<Line>, Error> {
        if let Some(line) = self.waiting.pop_front() {
            return Ok(Some(line));
        }
        if self.after_return && self.source.fill_buf()?.starts_with(b"\n") {
            self.source.consume(1);
        }
        self.lines_read += 1;
        let (number, mut bytes) = (self.lines_read, Vec::new());
        loop {
            let buffer = self.source.fill_buf()?;
            let end = memchr::memchr2(b'\n', b'\r', buffer);
            bytes.extend_from_slice(&buffer[..end.unwrap_or(buffer.len())]);
            self.after_return = end.is_some_and(|end| buffer[end] == b'\r');
            let used = end.map_or(buffer.len(), |end| end + 1);
            self.source.consume(used);
            if bytes.len() > LONGEST {
                let cause = format!("line {number} of the queries is longer than {LONGEST} bytes");
                return Err(Error::new(ErrorKind::TooLarge, cause));
            } else if end.is_some() || used == 0 {
                let text =
                    String::from_utf8(bytes).unwrap_or_else(|bad| String::from_utf8_lossy(bad.as_bytes()).into());
                return Ok((end.is_some() || !text.is_empty()).then_some(Line { number, text }));
            }
        }
    }

    /// Makes `lines` the next to be read.
    pub fn put_back(&mut self, lines: Vec<Line>) {
        lines.into_iter().rev().for_each(|line| self.waiting.push_front(line));
    }

    /// The fields of a line that is a record by itself; `None` if it leaves a quote open.
    pub fn fields(&mut self, line: &str, separator: char) -> Option<Vec<&str>> {
        let mut filled = (0, 0);
        let is_whole = self.feed(line, separator, &mut filled) == Some(true);
        self.finish(separator, filled.1).filter(|_| is_whole)
    }

    /// The fields of the record that `first` begins; `None` if a quote is never closed, which then takes no other line.
    pub fn record(&mut self, first: &str, separator: char) -> Result<Option<Vec<&str>>, Error> {
        let (mut filled, mut further, mut length) = ((0, 0), Vec::new(), first.len());
        let mut is_whole = self.feed(first, separator, &mut filled);
        while is_whole == Some(false)
            && let Some(line) = self.line()?
        {
            length += line.text.len() + 1;
            is_whole = self.feed(&line.text, separator, &mut filled).filter(|_| length <= LONGEST);
            further.push(line);
        }
        if is_whole != Some(true) {
            self.put_back(further);
        }
        Ok(self.finish(separator, filled.1).filter(|_| is_whole == Some(true)))
    }

    fn parser(parsers: &mut [Option<csv_core::Reader>], separator: char) -> &mut csv_core::Reader {
        let at = SEPARATORS.iter().position(|&other| other == separator).unwrap_or_default();
        let build = || ReaderBuilder::new().delimiter(separator as u8).terminator(Terminator::Any(b'\n')).build();
        parsers[at].get_or_insert_with(build)
    }

    /// Adds a line to the record, and tells whether that is now whole; `None` if there is no room for it.
    fn feed(&mut self, line: &str, separator: char, (bytes, fields): &mut (usize, usize)) -> Option<bool> {
        // People leave a space before a quote, which CSV would take to begin a field without quotes.
        let tightened = line.contains('"').then(|| line.replace(&format!("{separator} \""), &format!("{separator}\"")));
        let mut result = ReadRecordResult::InputEmpty;
        for piece in [tightened.as_deref().unwrap_or(line), "\n"].into_iter().filter(|piece| !piece.is_empty()) {
            let (unquoted, ends) = (&mut self.unquoted[*bytes..], &mut self.ends[*fields..]);
            let (written, ended);
            (result, _, written, ended) =
                Self::parser(&mut self.parsers, separator).read_record(piece.as_bytes(), unquoted, ends);
            (*bytes, *fields) = (*bytes + written, *fields + ended);
            matches!(result, ReadRecordResult::InputEmpty | ReadRecordResult::Record).then_some(())?;
        }
        Some(result == ReadRecordResult::Record)
    }

    /// Readies the parser for another record, and gives the `count` fields of this one.
    fn finish(&mut self, separator: char, count: usize) -> Option<Vec<&str>> {
        Self::parser(&mut self.parsers, separator).reset();
        let starts = [&0].into_iter().chain(&self.ends);
        let fields =
            starts.zip(&self.ends[..count]).map(|(&start, &end)| str::from_utf8(&self.unquoted[start..end]).ok());
        // A run of spaces is one separator.
        fields.map(|field| field.map(str::trim)).filter(|&field| separator != ' ' || field != Some("")).collect()
    }
}
