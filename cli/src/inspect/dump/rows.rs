//! The layout and the colours of the hex dump.

use std::fmt::Display;
use std::io::{self, Write};
use std::ops::Range;

use anstyle::{AnsiColor, Style};

use crate::output::Output;
use crate::output::text::hex_digits;
use crate::tell::ERROR;

/// How many bytes of a value fit a row.
pub const WIDTH: usize = 8;

const FAINT: Style = Style::new().dimmed();
/// The style of the tag, the length and the value, and the column after each.
const COLUMNS: [(Style, usize); 3] = [
    (AnsiColor::Cyan.on_default(), 7),
    (AnsiColor::Yellow.on_default(), 15),
    (AnsiColor::Green.on_default(), 16 + 3 * WIDTH),
];

/// Where the tag, the length and the value start, and where the value ends.
pub type Bounds = [usize; 4];

/// The bounds of bytes that have no tag.
pub fn bare(Range { start, end }: Range<usize>) -> Bounds {
    [start, start, start, end]
}

pub struct Rows<'a> {
    out: &'a mut Output,
    buffer: &'a [u8],
    /// The byte at fault. None after it is shown.
    culprit: Option<usize>,
    /// The first byte that has not been shown.
    shown: usize,
    offset_width: usize,
    line: Vec<u8>,
    pub indent: String,
}

impl<'a> Rows<'a> {
    /// Starts a dump by printing its heading.
    pub fn start(
        out: &'a mut Output,
        buffer: &'a [u8],
        culprit: Option<usize>,
    ) -> io::Result<Self> {
        let offset_width = buffer.len().to_string().len().max("offset".len());
        let (bold, value_width) = (out.style(Style::new().bold()), 3 * WIDTH);
        writeln!(
            out,
            "{bold}{:>offset_width$}  tag    length  {:value_width$} field{bold:#}",
            "offset", "value"
        )?;
        Ok(Self {
            out,
            buffer,
            culprit,
            shown: 0,
            offset_width,
            line: Vec::new(),
            indent: String::new(),
        })
    }

    pub fn culprit(&self) -> Option<usize> {
        self.culprit
    }

    /// Puts the fault at a later byte.
    pub fn blame(&mut self, culprit: usize) {
        self.culprit = Some(culprit);
    }

    /// Whether the byte at fault has been shown.
    pub fn is_done(&self) -> bool {
        self.culprit.is_some_and(|culprit| culprit < self.shown)
    }

    /// Whether the byte at fault lies in `range`.
    pub fn fails_in(&self, range: &Range<usize>) -> bool {
        self.culprit.is_some_and(|culprit| range.contains(&culprit))
    }

    /// Prints bytes beside `text` and a faint `note`. A long value runs on over further rows.
    pub fn print(
        &mut self,
        bounds: Bounds,
        text: impl Display,
        note: impl Display,
    ) -> io::Result<()> {
        if self.is_done() {
            return Ok(());
        }
        let stop = self.culprit.map_or(usize::MAX, |culprit| culprit + 1);
        let [tag, length, value, end] = bounds.map(|bound| bound.min(stop));
        let padding = self.bytes([tag, length, value, end.min(value + WIDTH)])?;
        let faint = self.out.style(FAINT);
        writeln!(
            self.out,
            "{:padding$}{}{text}{faint}{note}{faint:#}",
            "", self.indent
        )?;
        while self.shown < end {
            self.bytes(bare(self.shown..end.min(self.shown + WIDTH)))?;
            writeln!(self.out)?;
        }
        Ok(())
    }

    /// Prints the offset and the three columns. Gives the spaces that are left to the fourth.
    fn bytes(&mut self, bounds: Bounds) -> io::Result<usize> {
        let (faint, line) = (self.out.style(FAINT), &mut self.line);
        line.clear();
        write!(line, "{faint}{:>1$}{faint:#}", bounds[0], self.offset_width)?;
        let (mut column, mut padding) = (0, 2);
        for (part, (style, next_column)) in bounds.windows(2).zip(COLUMNS) {
            for at in part[0]..part[1] {
                let style = self.out.style(if self.culprit == Some(at) {
                    ERROR.invert()
                } else {
                    style
                });
                line.resize(line.len() + padding, b' ');
                style.write_to(line)?;
                line.extend(hex_digits(self.buffer[at]));
                style.write_reset_to(line)?;
                (column, padding) = (column + 3, 1);
            }
            padding += next_column.saturating_sub(column);
            column = column.max(next_column);
        }
        self.shown = bounds[3];
        self.out.write_all(line).map(|()| padding)
    }

    /// Prints the row that names the fault.
    pub fn verdict(&mut self, offset: usize, text: impl Display) -> io::Result<()> {
        let (red, width) = (self.out.style(ERROR), self.offset_width);
        writeln!(self.out, "{red}{offset:>width$}  ^ {text}{red:#}")
    }
}
