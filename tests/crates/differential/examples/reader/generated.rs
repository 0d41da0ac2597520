//! Reading by generated types, owned and borrowed.

use std::error::Error;
use std::sync::LazyLock;

use serde_json::Value;
use wireview::json::Options;
use wireview::{Decode, Encode, Message, View, ViewOf, validate_with_extensions};
use wireview_test_support::{Rebuild, Visit, visit};

mod owned {
    wireview::include_protos!("owned.rs");
}

mod borrowed {
    wireview::include_protos!("borrowed.rs");
}

// `find` and `with_all_extensions`.
include!(concat!(env!("OUT_DIR"), "/list.rs"));

type Outcome = Result<Value, Box<dyn Error>>;
type Read = fn(&[u8], Option<&str>) -> Vec<(&'static str, Outcome)>;

const VALIDATED: &str = "nothing fails once `validate` has passed";

static OPTIONS: LazyLock<Options> = LazyLock::new(with_all_extensions);

/// What each way of reading gives for `bytes`, and for Google's JSON of them if there is any.
/// Nothing, if the message is not among those that were generated.
pub fn outcomes(name: &str, bytes: &[u8], text: Option<&str>) -> Vec<(&'static str, Outcome)> {
    find(name).map_or(Vec::new(), |read| read(bytes, text))
}

fn read<Owned, Borrowed>(bytes: &[u8], text: Option<&str>) -> Vec<(&'static str, Outcome)>
where
    Owned: Message + Encode + Decode,
    Owned: for<'a> Rebuild<ViewOf<'a, Owned>>
        + for<'a> TryFrom<ViewOf<'a, Owned>, Error = wireview::Error>,
    Borrowed: Message,
    for<'a> ViewOf<'a, Owned>: Visit + Message,
    for<'a> ViewOf<'a, Borrowed>: Visit + Message,
{
    let encoded = |message: Owned| Ok(hex::encode(message.encode_to_vec()?).into());
    let decode = || encoded(Owned::decode(bytes)?);
    let convert = || encoded(Owned::try_from(Owned::View::parse(bytes)?)?);
    let accessors = || {
        let view = Owned::View::parse(bytes)?;
        // The accessors come first, so that malformed payloads get them too.
        let (tally, copy) = (visit(view), Owned::rebuild(view, bytes));
        view.validate()?;
        tally.expect(VALIDATED);
        encoded(copy.expect(VALIDATED))
    };
    let borrowed = || {
        let view = Borrowed::View::parse(bytes)?;
        let tally = visit(view);
        view.validate()?;
        assert_eq!(tally, Owned::View::parse(bytes).and_then(visit));
        Ok(Options::new().to_string(&view)?.into())
    };
    let print = || Ok(OPTIONS.to_string(&Owned::View::parse(bytes)?)?.into());
    let parse = |text| Ok(hex::encode(OPTIONS.to_wire::<Owned>(text)?).into());
    let extensions = || {
        let outcome = Owned::View::parse(bytes).and_then(validate_with_extensions);
        let borrowed = Borrowed::View::parse(bytes).and_then(validate_with_extensions);
        assert_eq!(outcome.is_ok(), borrowed.is_ok());
        Ok(outcome?.into())
    };
    let mut outcomes = vec![
        ("decode", decode()),
        ("try_from", convert()),
        ("accessors", accessors()),
        ("borrowed view to JSON", borrowed()),
        ("validate_with_extensions", extensions()),
        ("view to JSON", print()),
    ];
    outcomes.extend(text.map(|text| ("generated from JSON", parse(text))));
    outcomes
}
