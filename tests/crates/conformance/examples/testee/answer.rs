//! Answering one request of the runner.

use std::error::Error;
use std::str::FromStr;
use std::sync::LazyLock;

use wireview::reflect::Schema;
use wireview::well_known::Empty;
use wireview::{Decode, Encode, Message, Unread, View, ViewOf, json, text};
use wireview_test_support::Rebuild;

use crate::protos::conformance::conformance_request::PayloadView;
use crate::protos::conformance::conformance_response::Result as Outcome;
use crate::protos::conformance::{
    ConformanceRequestView, ConformanceResponse, TestCategory, WireFormat,
};
use crate::protos::protobuf_test_messages::{editions, proto2, proto3};

type Proto2Extensions = proto2::TestAllTypesProto2Extensions;
type EditionsProto2Extensions = editions::proto2::TestAllTypesProto2Extensions;
type Edition2023Extensions = editions::TestAllTypesEdition2023Extensions;

/// Reported as a parse error, a later failure could pass a test that `validate` should have.
const VALIDATED: &str = "nothing fails once `validate` has passed";

static SCHEMA: LazyLock<Schema> = LazyLock::new(|| {
    let set = include_bytes!(concat!(env!("OUT_DIR"), "/schemas.binpb"));
    Schema::load(set).expect("the descriptor set that protoc wrote")
});

/// A message that can be read in every mode.
trait Readable:
    Message
    + Encode
    + Decode
    + for<'a> Rebuild<ViewOf<'a, Self>>
    + for<'a> Rebuild<Unread<'a, Self>>
    + for<'a> TryFrom<ViewOf<'a, Self>, Error = wireview::Error>
{
}

impl<M> Readable for M where
    M: Message
        + Encode
        + Decode
        + for<'a> Rebuild<ViewOf<'a, M>>
        + for<'a> Rebuild<Unread<'a, M>>
        + for<'a> TryFrom<ViewOf<'a, M>, Error = wireview::Error>
{
}

struct Options {
    json: json::Options,
    text: text::Options,
}

/// How the input is read. JSON and text are converted to wire bytes first.
#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    /// By `decode`.
    Decode,
    /// By `parse`, `validate` and every accessor, into an owned message.
    Accessors,
    /// By a visitor, into an owned message. Where that finds a field twice, by `decode`, as its error says.
    Visitor,
    /// By `parse` and `validate`. JSON and text are printed from the view, and bytes come from `TryFrom`.
    View,
    /// By a schema loaded at run time, which also does all JSON and text. Bytes come from `decode`.
    Reflect,
}

impl FromStr for Mode {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        match name {
            "decode" => Ok(Self::Decode),
            "accessors" => Ok(Self::Accessors),
            "visitor" => Ok(Self::Visitor),
            "view" => Ok(Self::View),
            "reflect" => Ok(Self::Reflect),
            _ => Err("set WIREVIEW_MODE to decode, accessors, visitor, view or reflect"),
        }
    }
}

pub fn answer(
    mode: Mode,
    request: ConformanceRequestView<'_>,
) -> Result<ConformanceResponse, Box<dyn Error>> {
    let ignores_unknown = request.test_category() == TestCategory::JsonIgnoreUnknownParsingTest;
    let json = json::Options::new().with_ignore_unknown(ignores_unknown);
    let mut options = Options {
        json,
        text: text::Options::new(),
    };
    macro_rules! register {
        ($($format:ident),*) => {$(
            options.$format = (options.$format)
                .with_extensions::<Proto2Extensions>()
                .with_extensions::<EditionsProto2Extensions>()
                .with_extensions::<Edition2023Extensions>()
                .with_type::<proto3::TestAllTypesProto3>()
                .with_type::<editions::proto3::TestAllTypesProto3>();
        )*};
    }
    if mode != Mode::Reflect {
        register!(json, text);
    }
    let name = request.message_type()?;
    let outcome = match name.trim_start_matches("protobuf_test_messages.") {
        "proto2.TestAllTypesProto2" => {
            convert::<proto2::TestAllTypesProto2, Proto2Extensions>(mode, &options, request)?
        }
        "proto3.TestAllTypesProto3" => {
            convert::<proto3::TestAllTypesProto3, Empty>(mode, &options, request)?
        }
        "editions.TestAllTypesEdition2023" => convert::<
            editions::TestAllTypesEdition2023,
            Edition2023Extensions,
        >(mode, &options, request)?,
        "editions.proto2.TestAllTypesProto2" => convert::<
            editions::proto2::TestAllTypesProto2,
            EditionsProto2Extensions,
        >(mode, &options, request)?,
        "editions.proto3.TestAllTypesProto3" => {
            convert::<editions::proto3::TestAllTypesProto3, Empty>(mode, &options, request)?
        }
        // The runner first asks which tests are expected to fail: an empty list.
        "conformance.FailureSet" => Outcome::ProtobufPayload(Vec::new()),
        "edition_unstable.TestAllTypesEditionUnstable" => {
            Outcome::Skipped("unstable edition".into())
        }
        _ => return Err(format!("the runner asks for the unknown type {name}").into()),
    };
    Ok(ConformanceResponse {
        result: Some(outcome),
        ..Default::default()
    })
}

/// Converts a message of type `M`, whose extensions are the fields of `E`.
fn convert<M: Readable, E: Readable>(
    mode: Mode,
    options: &Options,
    request: ConformanceRequestView<'_>,
) -> Result<Outcome, Box<dyn Error>>
where
    for<'a> ViewOf<'a, M>: Message,
{
    let loaded = SCHEMA
        .message(request.message_type()?)
        .ok_or("a type that the schemas lack")?;
    let format = request.requested_output_format().known();
    let input: Result<_, Box<dyn Error>> = match (request.payload()?, mode) {
        (Some(PayloadView::ProtobufPayload(bytes)), _) => Ok(bytes.to_vec()),
        (Some(PayloadView::JsonPayload(text)), Mode::Reflect) => {
            loaded.json_to_wire(text, &options.json).map_err(Into::into)
        }
        (Some(PayloadView::JsonPayload(text)), _) => {
            options.json.to_wire::<M>(text).map_err(Into::into)
        }
        (Some(PayloadView::TextPayload(text)), Mode::Reflect) => {
            loaded.text_to_wire(text, &options.text).map_err(Into::into)
        }
        (Some(PayloadView::TextPayload(text)), _) => {
            options.text.to_wire::<M>(text).map_err(Into::into)
        }
        _ => return Err("the runner sends an unknown kind of payload".into()),
    };
    let read = || -> Result<_, Box<dyn Error>> {
        let bytes = input?;
        if mode == Mode::Reflect {
            loaded.parse(&bytes)?.validate()?;
            return Ok((M::decode(&bytes).expect(VALIDATED), bytes));
        }
        // To `M` its extensions are unknown fields, which are checked when they are read.
        read::<E>(mode, &bytes)?;
        Ok((read::<M>(mode, &bytes)?, bytes))
    };
    let (message, bytes) = match read() {
        Ok(read) => read,
        Err(error) => return Ok(Outcome::ParseError(error.to_string())),
    };
    if format == Some(WireFormat::Protobuf) {
        return Ok(Outcome::ProtobufPayload(message.encode_to_vec()?));
    }
    if format == Some(WireFormat::TextFormat) {
        let options = (options.text.clone()).with_ignore_unknown(!request.print_unknown_fields());
        return Ok(Outcome::TextPayload(match mode {
            Mode::Decode | Mode::Accessors | Mode::Visitor => options.to_string(&message)?,
            Mode::View => options.to_string(&M::View::parse(&bytes)?)?,
            Mode::Reflect => loaded.parse(&bytes)?.to_text(&options)?,
        }));
    }
    let options = &options.json;
    let printed = match mode {
        Mode::Decode | Mode::Accessors | Mode::Visitor => options.to_string(&message),
        Mode::View => options.to_string(&M::View::parse(&bytes)?),
        Mode::Reflect => loaded.parse(&bytes)?.to_json(options),
    };
    Ok(printed.map_or_else(
        |error| Outcome::SerializeError(error.to_string()),
        Outcome::JsonPayload,
    ))
}

fn read<M: Readable>(mode: Mode, bytes: &[u8]) -> wireview::Result<M> {
    if mode == Mode::Decode {
        return M::decode(bytes);
    }
    if mode == Mode::Visitor {
        return match wireview_test_support::fill(bytes) {
            Err(error) if error.kind() == wireview::ErrorKind::OccursAgain => M::decode(bytes),
            outcome => outcome,
        };
    }
    let view = M::View::parse(bytes)?;
    view.validate()?;
    let copy = if mode == Mode::View {
        M::try_from(view)
    } else {
        M::rebuild(view, bytes)
    };
    Ok(copy.expect(VALIDATED))
}
