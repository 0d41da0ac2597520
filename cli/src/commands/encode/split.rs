//! Where each message of a stream ends, in JSON Lines and in text format.

use wireview_input::failure::{Failure, Result};
use wireview_input::read::{self, Reader};
use wireview_input::words;

use super::MAX_TEXT;
use super::parse::Parser;
use super::wrap::Sink;

/// Names and punctuation make text longer than its message, so it may be this many frames long.
const FRAMES_PER_TEXT: u64 = 64;
/// However small the frames, the text of one may be this long.
const MIN_LIMIT: u64 = 16 << 20;

pub struct Lines<'a> {
    lines: read::Lines<'a>,
    limit: u64,
}

impl<'a> Lines<'a> {
    pub fn new(reader: Reader<'a>, max_frame: u64) -> Self {
        let limit = (max_frame.saturating_mul(FRAMES_PER_TEXT)).clamp(MIN_LIMIT, MAX_TEXT);
        let lines = read::Lines::new(reader, limit);
        Self { lines, limit }
    }

    /// Writes a message for each line that is not blank.
    pub fn each_of_json(mut self, parser: &Parser<'_>, write: Sink<'_>) -> Result {
        while let Some((number, line)) = self.next()? {
            let is_opening = || line.trim_ascii().ends_with(['{', '[', ',']);
            let hint = || {
                is_opening()
                    .then(|| "each message must be on one line, as `jq -c` prints it".into())
            };
            let written = parser.parse(line, number).and_then(&mut *write);
            written
                .map_err(|failure| failure.within(format_args!("line {number}")).or_hint(hint))?;
        }
        Ok(())
    }

    /// Writes a message for each heading. Text that has none is one message.
    pub fn each_of_text_format(mut self, parser: &Parser<'_>, write: Sink<'_>) -> Result {
        let (mut text, mut first, mut last, mut is_started, limit) =
            (String::new(), 1, 1, false, self.limit);
        loop {
            let next = self.next()?;
            if next.is_none_or(|(_, line)| after_heading(line).is_some()) {
                if is_started {
                    write(parser.parse(&text, first)?)
                        .map_err(|failure| failure.within(format_args!("line {first}")))?;
                }
                text.clear();
                first = next.map_or(0, |(number, _)| number);
                last = first;
            }
            let Some((number, line)) = next else {
                return Ok(());
            };
            is_started |= after_heading(line).is_some() || !line.trim_ascii().starts_with('#');
            let breaks = number - std::mem::replace(&mut last, number);
            if text.len() as u64 + breaks + line.len() as u64 > limit {
                let problem = format!(
                    "the message at line {first} reaches the limit of {}",
                    words::size(limit)
                );
                return Err(Failure::data(problem).hint("--max-frame raises the limit"));
            }
            text.extend((0..breaks).map(|_| '\n'));
            text.push_str(line);
        }
    }

    /// The next line that is not blank, and its number.
    fn next(&mut self) -> Result<Option<(u64, &str)>> {
        let next = self.lines.next_line()?;
        let text = |(number, line)| Ok((number, std::str::from_utf8(line).map_err(Failure::data)?));
        next.map(text).transpose()
    }
}

/// What follows the number, if `line` is a comment like the `# frame 0` that `decode --text` prints before
/// each message of a stream. An editor may have changed its spaces and its case.
fn after_heading(line: &str) -> Option<&str> {
    let comment = line.trim_start().strip_prefix('#')?.trim_start();
    let (word, rest) = comment.split_at(comment.find(|c: char| !c.is_ascii_alphabetic())?);
    let after = rest
        .trim_start()
        .strip_prefix(|c: char| c.is_ascii_digit())?;
    let is_known = ["frame", "line", "record"]
        .iter()
        .any(|known| word.eq_ignore_ascii_case(known));
    is_known.then(|| {
        after
            .trim_start_matches(|c: char| c.is_ascii_digit())
            .trim()
    })
}

/// The line of a heading that has a message before it. A sentence such as `# line 2 is optional` is none.
pub fn second_message(text: &str) -> Option<usize> {
    let is_heading =
        |line: &str| after_heading(line).is_some_and(|rest| !rest.starts_with(char::is_alphabetic));
    let is_content = |line: &str| {
        is_heading(line) || !(line.trim().is_empty() || line.trim_start().starts_with('#'))
    };
    // Walking the lines would add half to the time of parsing, and strings often hold a `#`.
    memchr::memchr_iter(b'#', text.as_bytes()).find_map(|at| after_heading(&text[at..]))?;
    let mut lines = (1..)
        .zip(text.lines())
        .skip_while(|(_, line)| !is_content(line))
        .skip(1);
    lines
        .find(|(_, line)| is_heading(line))
        .map(|(number, _)| number)
}
