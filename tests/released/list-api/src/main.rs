//! Prints the public API in a file of rustdoc's JSON. A line has an item's id, its parent's id and
//! its declaration, with tabs between them.

use std::env;
use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let path = env::args_os().nth(1).ok_or("usage: list-api JSON")?;
    let builder = public_api::Builder::from_rustdoc_json(path).omit_blanket_impls(true);
    for item in builder.build()?.items() {
        let parent = item.parent_id().unwrap_or(item.id());
        println!("{}\t{}\t{item}", item.id().0, parent.0);
    }
    Ok(())
}
