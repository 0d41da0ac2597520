//! Reads payloads in every way that wireview can, for `python/compare.py` to judge.
//!
//! Its argument is a descriptor set. Each line of its input is a request in JSON, and gets one line
//! in reply: for each way of reading, `{"value": ...}` or `{"error": "..."}`.

#[cfg(schemas)]
mod generated;
mod reflected;

use std::error::Error;
use std::io::{self, Write};
use std::{env, fs};

use serde_json::{Value, json};
use wireview::reflect::Schema;

fn main() -> Result<(), Box<dyn Error>> {
    let path = env::args().nth(1).ok_or("usage: reader DESCRIPTOR_SET")?;
    let schema = Schema::load(&fs::read(path)?)?;
    for line in io::stdin().lines() {
        let request: Value = serde_json::from_str(&line?)?;
        let name = request["message"].as_str().ok_or("no message is named")?;
        let bytes = hex::decode(request["hex"].as_str().ok_or("there is no payload")?)?;
        let text = request["json"].as_str();

        let message_type = schema.message(name).ok_or("the set lacks the message")?;
        let outcomes = reflected::outcomes(message_type, &bytes, text).into_iter();
        #[cfg(schemas)]
        let outcomes = outcomes.chain(generated::outcomes(name, &bytes, text));
        let reply = Value::from_iter(outcomes.map(|(way, outcome)| match outcome {
            Ok(value) => (way, json!({ "value": value })),
            Err(error) => (way, json!({ "error": error.to_string() })),
        }));
        writeln!(io::stdout(), "{reply}")?;
    }
    Ok(())
}
