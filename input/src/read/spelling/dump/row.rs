//! One row of a dump, and where its cells end and its text begins.
//!
//! The text can look like cells: in `0000   61 62   ab`, `ab` is no third byte. It is known by
//! what it says, which is the bytes before it over again.

use std::cmp::Ordering;

const UNREADABLE: &str = "expected bytes in hex, as `xxd`, `hexdump -C` or `od -t x1` print them";

#[derive(Clone, Copy)]
pub struct Row<'a> {
    pub offset: &'a str,
    pub has_colon: bool,
    /// How much white space follows the offset.
    pub gap: usize,
    rest: &'a str,
}

#[derive(Default)]
pub struct Cells {
    /// In the order of their digits.
    pub bytes: Vec<u8>,
    /// The digits and the bytes of a full cell.
    pub digits: usize,
    pub size: usize,
    pub has_text: bool,
    /// The order of the bytes of a cell, if the text fits only one.
    pub order: Option<Order>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Order {
    Forward,
    Swapped,
}

impl Order {
    pub fn apply(self, bytes: &mut [u8], size: usize) {
        if self == Self::Swapped {
            bytes.chunks_mut(size.max(1)).for_each(<[u8]>::reverse);
        }
    }
}

/// The first word of `text`, how much white space follows it, and what comes after that.
fn word(text: &str) -> (&str, usize, &str) {
    let (word, rest) = text.split_at(text.find(char::is_whitespace).unwrap_or(text.len()));
    let gap = rest.chars().take_while(|c| c.is_whitespace());
    let width = gap.map(|c| if c == '\t' { 4 } else { 1 }).sum();
    (word, width, rest.trim_start())
}

fn is_hex(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_hexdigit())
}

impl<'a> Row<'a> {
    /// `None` unless `line` starts with what could be an offset.
    pub fn split(line: &'a str) -> Option<Self> {
        let (first, gap, rest) = word(line.trim_start());
        let marked = (first.strip_suffix(':')).map(|offset| offset.trim_start_matches("0x"));
        let offset = marked.unwrap_or(first);
        ((4..=16).contains(&offset.len()) && is_hex(offset)).then_some(Self {
            offset,
            has_colon: marked.is_some(),
            gap,
            rest,
        })
    }

    /// Whether it is an offset alone.
    pub fn is_bare(self) -> bool {
        self.rest.is_empty()
    }

    /// od and hexdump have offsets of seven digits, or six after `-A x`.
    pub fn is_from_od(self) -> bool {
        matches!(self.offset.len(), 6 | 7) && !self.has_colon
    }

    /// hexdump fills up a short row with spaces, where od does not.
    pub fn is_padded(self) -> bool {
        self.rest.ends_with("   ")
    }

    pub fn cells(self) -> Result<Cells, &'static str> {
        let digits = word(self.rest).0.len();
        // od pads decimal numbers and characters with spaces, and has three octal digits to a byte.
        let has_any_radix = self.is_from_od() && self.offset.len() == 7;
        let (radix, size) = match digits {
            0 => return Ok(Cells::default()),
            _ if has_any_radix && (2..4).contains(&self.gap) => return Err(UNREADABLE),
            3 | 6 if has_any_radix => (8, digits / 3),
            _ if digits % 2 == 0 => (16, digits / 2),
            _ => return Err(UNREADABLE),
        };
        let mut cells = Cells {
            digits,
            size,
            ..Cells::default()
        };
        let (mut rest, mut gap_before) = (self.rest, self.gap);
        loop {
            let (cell, gap, after) = word(rest);
            // Only the last cell may be short.
            if cell.len() > digits || cells.bytes.len() % size != 0 {
                return Err(UNREADABLE);
            }
            push_cell(cell, radix, &mut cells.bytes).ok_or(UNREADABLE)?;
            // `hexdump -x` has wide gaps between all its cells.
            let gap = if has_any_radix { 1 } else { gap };
            if after.is_empty() || cells.end_at(after.trim_end(), gap > 1, gap > 2) {
                // `xxd -e` sets a short cell flush right.
                let is_flush_right =
                    self.has_colon && gap_before > 2 && gap_before + cell.len() == 9;
                cells.order = cells.order.or(is_flush_right.then_some(Order::Swapped));
                return Ok(cells);
            }
            (rest, gap_before) = (after, gap);
        }
    }
}

fn push_cell(cell: &str, radix: u32, bytes: &mut Vec<u8>) -> Option<()> {
    if !is_hex(cell) {
        return None;
    }
    match (radix, cell.len()) {
        (8, 3) => bytes.push(u8::from_str_radix(cell, 8).ok()?),
        (8, 6) => bytes.extend(u16::from_str_radix(cell, 8).ok()?.to_be_bytes()),
        (16, len) if len % 2 == 0 => {
            let pairs = (0..len).step_by(2).map(|at| &cell[at..at + 2]);
            bytes.extend(pairs.filter_map(|pair| u8::from_str_radix(pair, 16).ok()));
        }
        _ => return None,
    }
    Some(())
}

impl Cells {
    /// Whether `rest` is the text of the cells so far. Two spaces before it may be those in the
    /// middle of a row, but a wider gap sets it apart from the cells for certain.
    fn end_at(&mut self, rest: &str, has_gap: bool, is_apart: bool) -> bool {
        let len = self.bytes.len();
        let words = || rest.split_whitespace();
        let is_hex_next = is_hex(word(rest).0);
        // No text is much longer than its bytes.
        if is_hex_next && rest.len() > 3 * len + 4 {
            return false;
        }
        let could_be_cells =
            !is_apart && words().all(|word| is_hex(word) && word.len() <= self.digits);
        let inside = |open, close| rest.strip_prefix(open)?.strip_suffix(close);
        let fenced = inside('|', '|').or_else(|| inside('>', '<'));
        let fit = |order: Order| {
            let mut bytes = self.bytes.clone();
            order.apply(&mut bytes, self.size);
            let mut texts = [Some(rest), fenced].into_iter().flatten();
            if has_gap && texts.clone().any(|text| is_exactly(text, &bytes)) {
                Fit::Exact
            } else if !could_be_cells && texts.any(|text| shows(text, &bytes, self.size)) {
                Fit::ButForSpaces
            } else {
                Fit::None
            }
        };
        let (forward, swapped) = (fit(Order::Forward), fit(Order::Swapped));
        self.order = match forward.cmp(&swapped) {
            Ordering::Greater => Some(Order::Forward),
            Ordering::Less => Some(Order::Swapped),
            Ordering::Equal => None,
        };
        // The digits may have been edited, or the text be in another code page.
        let is_other_text = has_gap
            && !is_hex_next
            && (fenced.is_some() || (len..len + 2).contains(&rest.chars().count()))
            && !(rest.contains(' ') && words().all(|word| word.len() == self.digits));
        self.has_text = forward.max(swapped) > Fit::None || is_other_text;
        self.has_text
    }
}

/// How well a text shows some bytes.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    None,
    ButForSpaces,
    Exact,
}

/// Whether `text` is `bytes` with dots for the unprintable ones, and no spaces at either end.
fn is_exactly(text: &str, bytes: &[u8]) -> bool {
    let shown = |&byte: &u8| {
        if (b' '..=b'~').contains(&byte) {
            byte
        } else {
            b'.'
        }
    };
    Vec::from_iter(bytes.iter().map(shown)).trim_ascii() == text.trim().as_bytes()
}

/// Whether `text` shows `bytes`, whatever became of its spaces. Some tools print a dot for those.
/// The last cell of `size` bytes may have been filled up with zeros, which the text leaves out.
fn shows(text: &str, bytes: &[u8], size: usize) -> bool {
    [true, false].into_iter().any(|drops_spaces| {
        let mut bytes = bytes
            .iter()
            .filter(|&&byte| !(drops_spaces && byte == b' '));
        let is_shown = text.chars().filter(|c| !c.is_whitespace()).all(|c| {
            bytes
                .next()
                .is_some_and(|&byte| match byte.is_ascii_graphic() {
                    true => c == char::from(byte),
                    false => c == '.' || !c.is_ascii(),
                })
        });
        is_shown && bytes.clone().count() < size && bytes.all(|&byte| byte == 0)
    })
}
