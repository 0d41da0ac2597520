//! Hex dumps with offsets: those of xxd, hexdump, od, tcpdump, Wireshark and Go.
//!
//! ```text
//! 00000000  08 96 01 12 20 61 62 61  62 61 62 61 62 61 62 61  |.... abababababa|
//! 00000010  62 61 62 61 62 61 62 61  62 61 62 61 62 61 62 61  |babababababababa|
//! *
//! 00000030  62 61 62 61 62                                    |babab|
//! 00000035
//! ```
//!
//! Each row has an offset, *cells* of one or more bytes, and perhaps the same bytes as text. `*`
//! repeats a row up to the next offset, and an offset alone is the length. All offsets are checked,
//! so a line that was lost in pasting is an error.

mod offsets;
mod row;

use self::offsets::{Line, assemble};
use self::row::{Cells, Order, Row};
use crate::failure::{Failure, Result};
use crate::read::compression::Cap;

/// Two rows of the widest dump take less than this.
const HEAD: usize = 4096;

/// The lines that are not blank, each with its number.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let ending = if text.contains('\n') { '\n' } else { '\r' };
    let trimmed =
        (text.split(ending)).map(|line| line.trim_matches(['\r', '\u{feff}', '\u{200b}']));
    (1..)
        .zip(trimmed)
        .filter(|(_, line)| !line.trim().is_empty())
}

/// Whether `head` is enough for [`is_dump`]. Only a line that starts as a row needs the next one.
pub fn is_decided(head: &[u8]) -> bool {
    let end = head.iter().rposition(|&byte| byte == b'\n').unwrap_or(0);
    let text = String::from_utf8_lossy(&head[..end]);
    let mut lines = lines(&text);
    let is_row = |line| Row::split(line).is_some_and(|row| row.cells().is_ok());
    head.len() >= HEAD
        || (lines.next()).is_some_and(|(_, first)| !is_row(first) || lines.next().is_some())
}

/// Whether a text that starts with `head` is a dump. An offset is hex digits too, so this takes
/// evidence: a mark that plain hex lacks, a second offset that follows on, or zeros where the data
/// cannot have any.
pub fn is_dump(head: &[u8], can_start_with_zeros: bool) -> bool {
    let text = String::from_utf8_lossy(&head[..head.len().min(HEAD)]);
    let mut lines = lines(&text).map(|(_, line)| line);
    let Some(row) = lines.next().and_then(Row::split) else {
        return false;
    };
    let (width, starts_with_zeros) = (row.offset.len(), row.offset.starts_with("00"));
    if row.has_colon || (width % 2 == 1 && starts_with_zeros && !row.is_bare()) {
        return true;
    }
    let Ok(cells) = row.cells() else { return false };
    if cells.bytes.is_empty() || (cells.digits == width && row.gap < 2) {
        return false;
    }
    let follows_on = |next: &str| {
        let is_next = |next: Row<'_>| offsets::are_apart(row.offset, next.offset, &cells);
        next.trim() == "*" || Row::split(next).is_some_and(is_next)
    };
    let is_set_apart = starts_with_zeros || row.gap >= 2 || width >= 6;
    cells.has_text
        || (is_set_apart && lines.next().is_some_and(follows_on))
        || (starts_with_zeros && cells.size == 1 && (row.gap >= 3 || !can_start_with_zeros))
}

/// Appends the bytes of a dump. Several may follow each other if the input `is_stream`.
pub fn decode(text: &str, is_stream: bool, cap: Cap, bytes: &mut Vec<u8>) -> Result {
    let mut parsed = Vec::new();
    let mut end = Ok(());
    for (number, text) in lines(text) {
        match line(text) {
            Ok(row) => parsed.push(Line { number, row }),
            Err(problem) => {
                end = Err(invalid(number, problem));
                break;
            }
        }
    }
    let rows = || parsed.iter().filter_map(|line| line.row.as_ref());
    let shown_order = rows().find_map(|(_, cells)| cells.order);
    // od and hexdump print words as numbers, on machines that are nearly all little-endian.
    let order = shown_order.unwrap_or(
        match rows().next().is_some_and(|(row, _)| row.is_from_od()) {
            true => Order::Swapped,
            false => Order::Forward,
        },
    );
    for (_, cells) in parsed.iter_mut().filter_map(|line| line.row.as_mut()) {
        order.apply(&mut cells.bytes, cells.size);
    }
    assemble(&parsed, is_stream, cap, bytes).and(end)
}

/// `None` for a `*`.
fn line(text: &str) -> Result<Option<(Row<'_>, Cells)>, &'static str> {
    if text.trim() == "*" {
        return Ok(None);
    }
    let row = Row::split(text).ok_or("it does not start with an offset")?;
    Ok(Some((row, row.cells()?)))
}

fn invalid(line: usize, problem: impl std::fmt::Display) -> Failure {
    Failure::data(format_args!("invalid hex dump at line {line}: {problem}"))
}
