//! Putting the rows of a dump together by their offsets.

use super::invalid;
use super::row::{Cells, Row};
use crate::failure::{Failure, Result};
use crate::read::compression::{Cap, DEFAULT_CAP};

pub struct Line<'a> {
    pub number: usize,
    /// `None` for a `*`.
    pub row: Option<(Row<'a>, Cells)>,
}

/// A row's bytes, and how often they occur.
type Run<'a> = (&'a [u8], u64);

/// Whether two offsets lie a row of `cells` apart, or as much less as its last cell may be padded.
pub fn are_apart(first: &str, second: &str, cells: &Cells) -> bool {
    let (len, size) = (cells.bytes.len() as u64, cells.size as u64);
    let distance = |radix| {
        let read = |offset| u64::from_str_radix(offset, radix).ok();
        read(second)?.checked_sub(read(first)?)
    };
    let mut distances = [16, 8, 10].into_iter().filter_map(distance);
    first.len() == second.len()
        && distances.any(|distance| (len + 1 - size..=len).contains(&distance))
}

/// Appends the bytes of `lines`, with offsets in the radix that makes them all agree.
pub fn assemble(lines: &[Line<'_>], is_stream: bool, cap: Cap, bytes: &mut Vec<u8>) -> Result {
    let rows = || lines.iter().filter_map(|line| line.row.as_ref());
    // Seven digits are octal from od, decimal from `od -A d`, or hex from hexdump.
    let is_open = rows()
        .next()
        .is_some_and(|(row, _)| row.is_from_od() && row.offset.len() == 7);
    let is_from_hexdump = rows().any(|(row, _)| row.is_padded() || row.gap > 3);
    let radixes: &[u32] = match (is_open, is_from_hexdump) {
        (true, false) => &[8, 16, 10],
        (true, true) => &[16],
        // As octal, the offsets of a dump that has lost its second row would follow on.
        (false, _) => &[16, 10],
    };
    let mut readings = Vec::from_iter(radixes.iter().map(|&radix| {
        let mut runs = Vec::new();
        let end = read(lines, radix, is_stream, &mut runs);
        (runs, end)
    }));
    // The sort is stable, so the likelier radix wins among those that get equally far.
    readings.sort_by_key(|(runs, end)| (end.is_err(), usize::MAX - runs.len()));
    let (runs, end) = readings.remove(0);
    let is_ambiguous = readings
        .first()
        .is_some_and(|(other, end)| end.is_ok() && *other != runs);
    // Both tools print words of two bytes, and only a short row tells them apart.
    let lens = || {
        rows()
            .map(|(_, cells)| cells.bytes.len())
            .filter(|&len| len > 0)
    };
    let is_from_either = is_open
        && !is_from_hexdump
        && rows().any(|(_, cells)| cells.digits == 4)
        && lens().min() == lens().max();
    if is_from_either && is_ambiguous {
        let problem = "the hex dump does not show whether its offsets are octal or hex, and so how many lines `*` stands for";
        return Err(Failure::data(problem).hint("make the dump with -v, or with `hexdump -C`"));
    }
    // A stream has no cap by default, but its dump is held in memory.
    let cap = if cap.bytes == u64::MAX {
        DEFAULT_CAP
    } else {
        cap
    };
    let mut repeated = 0_u64;
    for (row, count) in runs {
        repeated = repeated.saturating_add((count - 1) * row.len() as u64);
        if repeated > cap.bytes {
            return Err(cap.passed_by("the hex dump"));
        }
        (0..count).for_each(|_| bytes.extend(row));
    }
    end
}

fn read<'a>(lines: &'a [Line<'_>], radix: u32, is_stream: bool, runs: &mut Vec<Run<'a>>) -> Result {
    // The offset of the last row and its cells, and the line of a `*` after it.
    let (mut last, mut star): (Option<(u64, &Cells)>, _) = (None, None);
    for line in lines {
        let Some((row, cells)) = &line.row else {
            star = Some(line.number);
            continue;
        };
        let fail = |problem: &str| {
            invalid(
                line.number,
                format_args!("the offset {} {problem}", row.offset),
            )
        };
        let offset = u64::from_str_radix(row.offset, radix).map_err(|_| fail("is no number"))?;
        let is_repeated = star.take().is_some();
        if let (Some((start, before)), Some(run)) = (last, runs.last_mut()) {
            let (len, size) = (before.bytes.len() as u64, before.size as u64);
            match offset.checked_sub(start) {
                _ if offset == 0 && !is_repeated && is_stream => {}
                _ if offset == 0 => {
                    return Err(fail("starts a second dump, but this is no stream"));
                }
                Some(distance)
                    if is_repeated && len > 0 && distance > len && distance % len == 0 =>
                {
                    run.1 = distance / len;
                }
                Some(distance) if !is_repeated && distance == len => {}
                Some(distance)
                    if !is_repeated && row.is_bare() && distance < len && len - distance < size =>
                {
                    run.0 = &run.0[..distance as usize];
                }
                _ => return Err(fail("does not follow on from the line before")),
            }
        }
        runs.push((&cells.bytes, 1));
        last = Some((offset, cells));
    }
    star.map_or(Ok(()), |line| {
        Err(invalid(line, "no offset follows the `*`"))
    })
}
