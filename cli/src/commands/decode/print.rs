//! Printing one message.

use wireview::json;
use wireview::reflect::MessageType;

use super::report::Report;
use crate::args::Decode;
use crate::escape::SafeJson;
use crate::failure::Result;
use crate::input::Item;
use crate::inspect::tree;
use crate::schema::Chosen;

pub struct Printer<'s> {
    args: &'s Decode,
    limits: wireview::Limits,
    json: json::Options,
}

impl<'s> Printer<'s> {
    pub fn new(args: &'s Decode, _chosen: Option<&'s Chosen>, is_terminal: bool) -> Result<Self> {
        let limits = args.data.limits.of_parser();
        let is_pretty = args.pretty || (is_terminal && !args.data.format.form().is_stream());
        let json =
            (args.json.options().with_limits(limits)).with_indent(if is_pretty { 2 } else { 0 });
        Ok(Self { args, limits, json })
    }

    pub fn hides_unknown_fields(&self) -> bool {
        true
    }

    /// Prints `item`, and tells `report` of each fault in it.
    pub fn print(&self, item: &Item<'s, '_>, report: &mut impl Report) -> Result {
        let printed = match item.ty {
            Some(ty) => self.typed(ty, item, report),
            None => self.untyped(item, report),
        };
        printed.or_else(|fault| report.fault(item.locate(fault)))
    }

    fn typed(&self, ty: MessageType<'s>, item: &Item<'s, '_>, report: &mut impl Report) -> Result {
        let message = ty.parse_with(item.bytes, self.limits)?;
        if let Err(error) = message.write_json(SafeJson::new(&mut *report), &self.json) {
            // The error of validating has the whole path.
            message.validate()?;
            return Err(error.into());
        }
        Ok(report.write_all(b"\n")?)
    }

    fn untyped(&self, item: &Item<'s, '_>, report: &mut impl Report) -> Result {
        let scope = item.scope(self.limits);
        let verdict = scope.validate();
        // In a stream, the start of a message would pass for a whole one.
        if verdict.is_ok() || (self.args.keep_going && item.place.is_none()) {
            if let Some(place) = item.place {
                writeln!(report, "# {place}")?;
            }
            tree::print(report, scope, &mut String::new())?;
        }
        verdict
    }
}
