//! The program that Google's conformance runner talks to. `.ci/run 45-conformance` runs the two.

#[cfg(schemas)]
mod answer;
#[cfg(schemas)]
#[allow(dead_code, reason = "the runner asks for only some of the types")]
mod protos {
    wireview::include_protos!();
}

use std::error::Error;

/// Answers requests until the input ends. Each goes after its length, as four little-endian bytes.
#[cfg(schemas)]
fn main() -> Result<(), Box<dyn Error>> {
    use std::io::{self, BufRead, Read, Write};

    use wireview::{Encode, View};

    let mode = std::env::var("WIREVIEW_MODE").unwrap_or_default().parse()?;
    let (mut input, mut output) = (io::stdin().lock(), io::stdout().lock());
    while !input.fill_buf()?.is_empty() {
        let mut len = [0; 4];
        input.read_exact(&mut len)?;
        let mut request = vec![0; u32::from_le_bytes(len).try_into()?];
        input.read_exact(&mut request)?;
        let response = answer::answer(mode, View::parse(&request)?)?.encode_to_vec()?;
        output.write_all(&u32::try_from(response.len())?.to_le_bytes())?;
        output.write_all(&response)?;
        output.flush()?;
    }
    Ok(())
}

#[cfg(not(schemas))]
fn main() -> Result<(), Box<dyn Error>> {
    Err("built without Google's schemas: run `.ci/run 45-conformance`".into())
}
