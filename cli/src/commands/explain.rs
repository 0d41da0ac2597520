//! `wireview explain`.

use std::io::Write;

use super::item::{doubt, scope};
use crate::args::Explain;
use crate::failure::Result;
use crate::input;
use crate::inspect::{dump, sizes::Sizes};
use crate::output::Output;
use crate::schema::Chosen;

pub fn run(args: &Explain, chosen: Option<&Chosen>) -> Result {
    let (data, ty) = (&args.data, chosen.map(Chosen::message_type));
    Output::with(args.output.path.as_deref(), |out| {
        if args.sizes {
            let mut sizes = Sizes::default();
            input::each_message(data, None, &mut out.quiet(), |_, item| {
                let scope = scope(&item, data, ty);
                scope.validate().map(|()| sizes.add(scope))
            })?;
            return Ok(sizes.print(out)?);
        }
        input::each_message(data, None, out, |out, item| {
            if let Some(place) = item.place {
                writeln!(out, "# {place}")?;
            }
            dump::print(out, scope(&item, data, ty))?;
            if ty.is_none() {
                doubt(out, &item, data)?;
            }
            Ok(())
        })
    })
}
