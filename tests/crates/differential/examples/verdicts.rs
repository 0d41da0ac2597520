//! Prints, for each pair of packages `w7` and `r7` in a descriptor set, where `r7.M` cannot read `w7.M`.

use std::error::Error;
use std::{env, fs};

use wireview::reflect::{Schema, incompatibilities};

fn main() -> Result<(), Box<dyn Error>> {
    let schema = Schema::load(&fs::read(
        env::args().nth(1).ok_or("name a descriptor set")?,
    )?)?;
    let side = |side, nth| schema.message(&format!("{side}{nth}.M"));
    for (writer, reader) in (0..).map_while(|nth| side('w', nth).zip(side('r', nth))) {
        let findings = incompatibilities(writer, reader).into_iter();
        let findings = findings.map(|one| [one.path().into(), format!("{:?}", one.mismatch())]);
        println!("{}", serde_json::to_string(&Vec::from_iter(findings))?);
    }
    Ok(())
}
