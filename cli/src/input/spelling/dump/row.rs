//! One row of a dump, and where its cells end and its text begins.
//!
//! The text can look like cells: in `0000   61 62   ab`, `ab` is no third byte. It is known by
//! what it says, which is the bytes before it over again.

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

    pub fn cells(self) -> Result<Cells, &'static str> {
        let digits = word(self.rest).0.len();
        // od and hexdump have offsets of seven digits. They pad decimal numbers and characters
        // with spaces, and print octal with three digits to a byte.
        let is_from_od = self.offset.len() == 7 && !self.has_colon;
        let (radix, size) = match digits {
            0 => return Ok(Cells::default()),
            _ if is_from_od && (2..4).contains(&self.gap) => return Err(UNREADABLE),
            3 | 6 if is_from_od => (8, digits / 3),
            _ if digits % 2 == 0 => (16, digits / 2),
            _ => return Err(UNREADABLE),
        };
        let mut cells = Cells {
            digits,
            size,
            ..Cells::default()
        };
        let mut rest = self.rest;
        loop {
            let (cell, gap, after) = word(rest);
            // Only the last cell may be short.
            if cell.len() > digits || cells.bytes.len() % size != 0 {
                return Err(UNREADABLE);
            }
            push_cell(cell, radix, &mut cells.bytes).ok_or(UNREADABLE)?;
            rest = after;
            if rest.is_empty() || cells.end_at(rest, gap) {
                return Ok(cells);
            }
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
    /// Whether `rest`, which comes after `gap` spaces, is the text of the cells so far.
    fn end_at(&mut self, rest: &str, gap: usize) -> bool {
        let (rest, len) = (rest.trim_end(), self.bytes.len());
        let could_be_cells =
            (rest.split_whitespace()).all(|word| is_hex(word) && word.len() <= self.digits);
        let is_hex_next = is_hex(word(rest).0);
        // No text is much longer than its bytes.
        if (gap < 2 && could_be_cells) || (is_hex_next && rest.len() > 3 * len + 4) {
            return false;
        }
        let inside = |open, close| rest.strip_prefix(open)?.strip_suffix(close);
        let fenced = inside('|', '|').or_else(|| inside('>', '<'));
        let fits = |order: Order| {
            let mut bytes = self.bytes.clone();
            order.apply(&mut bytes, self.size);
            if could_be_cells {
                return bytes.trim_ascii() == rest.as_bytes()
                    || (len > 8
                        && !bytes.contains(&b' ')
                        && rest.split_once(' ').is_some_and(|(left, right)| {
                            (left.as_bytes(), right.as_bytes()) == bytes.split_at(8)
                        }));
            }
            ([Some(rest), fenced].into_iter().flatten()).any(|text| shows(text, &bytes, self.size))
        };
        let (forward, swapped) = (fits(Order::Forward), fits(Order::Swapped));
        self.order = (forward != swapped).then_some(if forward {
            Order::Forward
        } else {
            Order::Swapped
        });
        // The digits may have been edited, or the text be in another code page.
        let is_other_text = gap >= 2
            && !is_hex_next
            && (fenced.is_some() || (len..len + 2).contains(&rest.chars().count()))
            && !(rest.contains(' ')
                && rest
                    .split_whitespace()
                    .all(|word| word.len() == self.digits));
        self.has_text = forward || swapped || is_other_text;
        self.has_text
    }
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
