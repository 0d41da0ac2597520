//! Printing records as JSON.

use alloc::vec::Vec;
use std::io;

use super::outer::Reached;
use super::{Query, Record};
use crate::json::{Error, Options, Result, Selected};
use crate::reflect::Label;

impl Options {
    /// Makes [`with_defaults`](Self::with_defaults) print only the fields that `query` selects. Without
    /// this, those that it leaves out of a record would be shown as zeros.
    #[must_use]
    pub fn with_selection(mut self, query: &Query<'_>) -> Self {
        let none = || (!query.keeps_all()).then(|| Selected(Default::default()));
        self.own.selected = query.selection.numbers().or_else(none).map(Into::into);
        self
    }
}

impl Record<'_, '_> {
    /// Prints the selected fields as [`Message::write_json_checked`](crate::reflect::Message::write_json_checked)
    /// does, and after them the [`named_values`](Self::named_values). A path that leads to nothing is left out.
    ///
    /// ```
    #[doc = include_str!("../example.md")]
    /// let query = wireview::reflect::Query::new(user_type).each("scores")?.select("key, .id")?;
    /// let (record, mut json) = (query.run(b"\x22\x03\x0a\x01a\x08\x07").next().unwrap()?, Vec::new());
    /// record.write_json(&mut json, &wireview::json::Options::new())?;
    /// assert_eq!(json, br#"{"key":"a","id":7}"#);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn write_json(&self, mut writer: impl io::Write, options: &Options) -> Result<bool> {
        let message = self.message().map_err(Error::data)?;
        if self.named_values().iter().next().is_none() {
            return message.write_json_checked(writer, options);
        }
        let (mut compact, mut text) = (options.clone().with_indent(0), Vec::new());
        let mut is_complete = message.write_json_checked(&mut text, &compact)?;
        if text.pop() != Some(b'}') {
            let name = message.message_type().name();
            return Err(Error::data(format_args!(
                "a {name} is no object in JSON, and so has no room for other values"
            )));
        }
        compact.own.selected = None;
        for reached in self.named_values().iter() {
            let name = &reached.path.name;
            is_complete &=
                member(reached, &compact, &mut text).map_err(|error| error.within(name))?;
        }
        text.push(b'}');
        options.pass_on(&text, &mut writer).map(|()| is_complete)
    }
}

/// Adds a member to the open object in `text`, and says whether that is known to be complete.
fn member(reached: &Reached<'_, '_>, options: &Options, text: &mut Vec<u8>) -> Result<bool> {
    let (field, label) = reached.path.shape();
    if label == Label::Optional && reached.values.is_empty() {
        return Ok(true);
    }
    text.extend((text.len() > 1).then_some(b','));
    serde_json::to_writer(&mut *text, &reached.path.name).map_err(Error::data)?;
    text.push(b':');
    if label == Label::Map {
        if let Some((node, slot)) = &reached.map {
            return options.print_map(node.held(field.position, *slot), text);
        }
        text.extend(b"{}");
        return Ok(true);
    }
    let (is_list, mut is_complete) = (label == Label::Repeated, true);
    text.extend(is_list.then_some(b'['));
    for (nth, &value) in reached.values.iter().enumerate() {
        text.extend((nth > 0).then_some(b','));
        is_complete &= options.print_one(field.owner.handle(), field.position, value, text)?;
    }
    text.extend(is_list.then_some(b']'));
    Ok(is_complete)
}
