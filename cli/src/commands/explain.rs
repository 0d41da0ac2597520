//! `wireview explain`.

use std::io::Write;

use wireview_input::failure::Result;
use wireview_input::schema::Chosen;

use crate::args::Explain;
use crate::inspect::{dump, sizes::Sizes};
use crate::open;
use crate::output::{self, Content, Output};

pub fn run(args: &Explain, chosen: Option<&Chosen>) -> Result {
    let (data, limits) = (&args.data, args.data.limits.of_parser());
    output::check_name(args.output.path.as_deref(), Content::Other, None)?;
    Output::with(args.output.path.as_deref(), |out| {
        if args.sizes {
            let mut sizes = Sizes::default();
            let mut input = open::input(data, chosen, &out.quiet())?;
            input.each(|item| {
                let scope = item.scope(limits);
                scope.validate().map(|()| sizes.add(scope))
            })?;
            sizes.print(out)?;
            return open::close(&input, false, out).map(drop);
        }
        let mut input = open::input(data, chosen, out)?.with_cut_messages(true);
        input.each(|item| {
            if let Some(place) = item.place {
                writeln!(out, "# {place}")?;
            }
            let printed = dump::print(
                out,
                item.scope(limits).opening_any(chosen.map(Chosen::schema)),
            );
            // Where the input ends too soon, the layer that noticed has the last word.
            printed.or_else(|failure| {
                if item.is_cut && failure.is_data() {
                    Ok(())
                } else {
                    Err(failure)
                }
            })
        })?;
        open::close(&input, chosen.is_none(), out).map(drop)
    })
}
