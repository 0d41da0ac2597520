//! The layers round the messages of an input or an output, from the outermost to the innermost.

use wireview::frame::Framing;

/// gzip, zlib and zstd are not among them, since their first bytes give them away.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Form {
    pub spelling: Option<Spelling>,
    /// Whether each line of the text is spelled by itself, and holds all further layers.
    pub has_lines: bool,
    pub is_snappy: bool,
    pub framing: Option<Framing>,
    pub envelope: Option<Envelope>,
}

/// A way to write bytes as text.
#[derive(Clone, Copy, PartialEq)]
pub enum Spelling {
    Hex,
    Base64,
    Literal,
}

/// What comes with each message to say what type it has.
#[derive(Clone, Copy, PartialEq)]
pub enum Envelope {
    Confluent,
    Kubernetes,
}

/// The flag that asks for a layer, and what a hint calls it.
#[derive(Clone, Copy, PartialEq)]
pub struct Layer {
    pub flag: &'static str,
    pub name: &'static str,
}

impl Form {
    /// Whether it can hold more than one message.
    pub fn is_stream(self) -> bool {
        self.has_lines || self.framing.is_some()
    }

    /// gRPC compresses each frame, where the others compress the stream.
    pub fn is_grpc(self) -> bool {
        self.framing == Some(Framing::GrpcWeb)
    }

    pub fn layers(self) -> impl Iterator<Item = Layer> {
        let layers = [
            self.spelling.map(|spelling| match spelling {
                Spelling::Hex => ("--hex", "hex"),
                Spelling::Base64 => ("--base64", "base64"),
                Spelling::Literal => ("--literal", "a byte literal"),
            }),
            (self.has_lines).then_some(("--lines", "one message to a line")),
            self.is_snappy.then_some(("--snappy", "snappy")),
            self.framing.map(|framing| match framing {
                Framing::Delimited => ("--delimited", "a length-delimited stream"),
                Framing::Be16 => ("--framing be16", "a stream with two-byte lengths"),
                Framing::Be32 => ("--framing be32", "a stream with four-byte lengths"),
                Framing::Le32 => ("--framing le32", "a stream with little-endian lengths"),
                Framing::TfRecord => ("--framing tfrecord", "TFRecord"),
                _ => ("--grpc", "gRPC frames"),
            }),
            self.envelope.map(|envelope| match envelope {
                Envelope::Confluent => ("--confluent", "Confluent's wire format"),
                Envelope::Kubernetes => ("--kubernetes", "a Kubernetes object"),
            }),
        ];
        (layers.into_iter().flatten()).map(|(flag, name)| Layer { flag, name })
    }
}
