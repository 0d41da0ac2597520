//! Copies of messages that wait to be worked on.

use std::mem;
use std::num::NonZero;

use wireview_input::read::Item;

/// It goes to a worker and back, and is then filled again.
///
/// An `Item` is larger than many a message. So of frames that follow each other, only the first has one.
#[derive(Default)]
pub struct Job<'s> {
    bytes: Vec<u8>,
    /// For each message, where its bytes end, and its offset in the stream unless it is the next of `firsts`.
    messages: Vec<(u32, Option<NonZero<u64>>)>,
    firsts: Vec<Item<'s, 'static>>,
    last: Option<Item<'s, 'static>>,
}

impl<'s> Job<'s> {
    #[inline]
    pub fn push(&mut self, item: &Item<'s, '_>) {
        self.bytes.extend_from_slice(item.bytes);
        let offset = (self.last.as_ref()).and_then(|last| NonZero::new(item.offset_after(last)?));
        match (&mut self.last, offset) {
            (Some(last), Some(offset)) => last.advance(offset.get()),
            (last, _) => self.firsts.push(*last.insert(item.with_bytes(&[]))),
        }
        self.messages.push((self.bytes.len() as u32, offset));
    }

    /// How many messages it has.
    pub fn count(&self) -> usize {
        self.messages.len()
    }

    /// Empty messages count too.
    pub fn size(&self) -> usize {
        self.bytes.len() + size_of_val(&self.messages[..]) + size_of_val(&self.firsts[..])
    }

    /// Gives `work` the messages, and is then empty.
    pub fn run<T>(&mut self, work: impl FnOnce(&mut dyn Iterator<Item = Item<'s, '_>>) -> T) -> T {
        let (mut start, mut firsts, mut last) = (0, self.firsts.iter(), self.last.take());
        let outcome = work(&mut self.messages.iter().map_while(|&(end, offset)| {
            let item = last.as_mut()?;
            match offset {
                Some(offset) => item.advance(offset.get()),
                None => *item = *firsts.next()?,
            }
            Some(item.with_bytes(&self.bytes[mem::replace(&mut start, end as usize)..end as usize]))
        }));
        self.bytes.clear();
        self.messages.clear();
        self.firsts.clear();
        outcome
    }
}
