//! The flags that say how messages are wrapped. The comments on them are their help text.

use clap::{ArgGroup, Args, ValueEnum};
use wireview::frame::Framing;
use wireview_input::form::{Envelope, Form, Spelling};

#[derive(Args, Clone, Copy)]
#[command(group = ArgGroup::new("stream").multiple(true))]
pub struct Format {
    /// Read hex digits, or a dump from xxd, hexdump, od or Wireshark
    #[arg(long, group = "spelling")]
    hex: bool,
    /// Read base64, standard or URL-safe
    #[arg(long, group = "spelling")]
    base64: bool,
    /// Read an escaped string or a list of numbers, as programs print bytes
    #[arg(long, group = "spelling")]
    literal: bool,
    /// Read one message from each line of that text, or each string of a JSON array
    #[arg(long, group = "stream", requires = "spelling")]
    lines: bool,
    /// Read a stream of messages, each after its length as a varint
    #[arg(long, groups = ["frames", "stream"])]
    delimited: bool,
    /// Read a stream of gRPC or gRPC-Web frames
    #[arg(long, groups = ["frames", "stream"])]
    grpc: bool,
    /// Read a stream with these headers
    #[arg(long, value_name = "KIND", groups = ["frames", "stream"])]
    framing: Option<Header>,
    /// Read snappy, raw or framed
    #[arg(long)]
    snappy: bool,
    /// Read messages after the header of Confluent's schema registry
    #[arg(long, group = "envelope")]
    confluent: bool,
    /// Read messages in the envelope of Kubernetes
    #[arg(long, group = "envelope")]
    kubernetes: bool,
    /// Read the input as these flags say, even if it fits other flags better
    #[arg(long)]
    pub as_is: bool,
}

#[derive(ValueEnum, Clone, Copy)]
enum Header {
    Be16,
    Be32,
    Le32,
    Tfrecord,
}

impl Format {
    pub fn form(self) -> Form {
        let header = self.framing.map(|header| match header {
            Header::Be16 => Framing::Be16,
            Header::Be32 => Framing::Be32,
            Header::Le32 => Framing::Le32,
            Header::Tfrecord => Framing::TfRecord,
        });
        Form {
            spelling: (self.hex.then_some(Spelling::Hex))
                .or(self.base64.then_some(Spelling::Base64))
                .or(self.literal.then_some(Spelling::Literal)),
            has_lines: self.lines,
            is_snappy: self.snappy,
            framing: header
                .or(self.delimited.then_some(Framing::Delimited))
                .or(self.grpc.then_some(Framing::GrpcWeb)),
            envelope: (self.confluent.then_some(Envelope::Confluent))
                .or(self.kubernetes.then_some(Envelope::Kubernetes)),
        }
    }
}
