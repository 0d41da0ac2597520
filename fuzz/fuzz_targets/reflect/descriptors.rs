//! Descriptor sets that are nearly right. Low bytes make plain choices, and high ones odd choices.
//!
//! The field numbers are those of `descriptor.proto`.

use arbitrary::Unstructured;
use wireview_test_oracle::write::{self, len};

/// The well-known names are here because JSON treats them apart, if their fields fit.
const MESSAGES: [&str; 7] = [
    "A",
    "B",
    "Value",
    "Any",
    "Int32Value",
    "Duration",
    "FieldMask",
];
const DEFAULTS: [&str; 10] = [
    "1",
    "-1",
    "true",
    "V1",
    "nan",
    "1e999",
    "\\377",
    "\\x",
    "4294967296",
    "",
];
const GROUP: u64 = 10;
const MESSAGE: u64 = 11;
const ENUM: u64 = 14;
const REPEATED: u64 = 3;

fn text(number: u32, text: &str) -> Vec<u8> {
    len(number, text.as_bytes())
}

fn varint(number: u32, value: u64) -> Vec<u8> {
    write::number(number, 0, value)
}

/// A `FileDescriptorSet` of one file.
pub fn set(dice: &mut Unstructured<'_>) -> Vec<u8> {
    let mut builder = Builder {
        dice,
        package: "",
        messages: Vec::new(),
        is_edition: false,
    };
    len(1, &builder.file())
}

struct Builder<'d, 'a> {
    dice: &'d mut Unstructured<'a>,
    package: &'static str,
    messages: Vec<&'static str>,
    is_edition: bool,
}

impl Builder<'_, '_> {
    fn below(&mut self, bound: usize) -> usize {
        self.dice.choose_index(bound).unwrap_or(0)
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    /// `plain`, or seldom one of the `odd` values.
    fn mostly<T: Copy>(&mut self, plain: T, odd: &[T]) -> T {
        odd.get(255 - self.below(256)).copied().unwrap_or(plain)
    }

    fn file(&mut self) -> Vec<u8> {
        self.package = self.pick(&["p", "google.protobuf"]);
        let first = self.below(MESSAGES.len());
        self.messages = MESSAGES
            .into_iter()
            .skip(first)
            .take(1 + self.below(3))
            .collect();
        let syntax = self.pick(&["proto2", "proto3", "editions"]);
        self.is_edition = syntax == "editions";
        let mut file = [text(1, "a.proto"), text(2, self.package), text(12, syntax)].concat();
        if self.is_edition {
            file.extend(varint(14, self.mostly(1000, &[0, 998, 1001, 1002])));
            file.extend(len(8, &self.features(50)));
        }
        for name in self.messages.clone() {
            file.extend(len(4, &self.message(name)));
        }
        file.extend(len(5, &self.enumeration()));
        if self.below(3) == 2 {
            let extendee = self.type_name(MESSAGE);
            file.extend(len(
                7,
                &[self.field(100, None), text(2, &extendee)].concat(),
            ));
        }
        file
    }

    /// The field `number` of some options: a `FeatureSet` with one feature, or none.
    fn features(&mut self, number: u32) -> Vec<u8> {
        match self.below(8) as u32 {
            feature @ 1..=5 if self.is_edition => {
                len(number, &varint(feature, self.pick(&[2, 1, 2, 3])))
            }
            _ => Vec::new(),
        }
    }

    fn enumeration(&mut self) -> Vec<u8> {
        let mut enumeration = [text(1, "NullValue"), len(3, &self.features(7))].concat();
        for index in 0..self.mostly(2, &[0, 1, 3]) {
            let number = self.mostly(index, &[0, 1, 5, u64::MAX, 1 << 31]);
            enumeration.extend(len(
                2,
                &[text(1, &format!("V{index}")), varint(2, number)].concat(),
            ));
        }
        enumeration
    }

    fn message(&mut self, name: &str) -> Vec<u8> {
        // Seldom `message_set_wire_format` or `map_entry`, in the place of `deprecated`.
        let mut message = [text(1, name), len(7, &varint(self.mostly(3, &[1, 7]), 1))].concat();
        let has_oneof = self.below(2) == 1;
        if has_oneof {
            message.extend(len(8, &text(1, "choice")));
        }
        message.extend(len(2, &self.field(1, has_oneof.then_some(0))));
        for number in 2..2 + self.below(4) as u64 {
            if self.below(4) < 3 {
                let oneof = (has_oneof && self.below(2) == 1).then_some(0);
                let oneof = self.mostly(oneof, &[Some(0), Some(9), Some(u64::MAX)]);
                message.extend(len(2, &self.field(number, oneof)));
                continue;
            }
            let entry = format!("F{number}Entry");
            let label = self.mostly(REPEATED, &[1, 2]);
            let type_name = text(6, &format!(".{}.{name}.{entry}", self.package));
            let field = [
                text(1, &format!("f{number}")),
                varint(3, number),
                varint(4, label),
                varint(5, MESSAGE),
                type_name,
            ];
            message.extend(len(2, &field.concat()));
            message.extend(len(3, &self.entry(&entry)));
        }
        message
    }

    fn entry(&mut self, name: &str) -> Vec<u8> {
        let mut entry = [text(1, name), len(7, &varint(7, 1))].concat();
        for number in 1..=self.mostly(2, &[0, 1, 3]) {
            // A later label overrides the field's own.
            let label = varint(4, self.mostly(1, &[2, REPEATED]));
            entry.extend(len(2, &[self.field(number, None), label].concat()));
        }
        entry
    }

    fn field(&mut self, number: u64, oneof: Option<u64>) -> Vec<u8> {
        let name = format!("f{number}");
        let name = self.mostly(&*name, &["f1", "F1", "f_1", "", "a.b", "é"]);
        let number = self.mostly(number, &[0, 1, 19_000, (1 << 29) - 1, 1 << 29, u64::MAX]);
        let label = if oneof.is_some() {
            1
        } else {
            self.pick(&[1, 1, REPEATED, 2])
        };
        let label = self.mostly(label, &[0, 2, REPEATED, 4]);
        let kind = 1 + self.below(18) as u64;
        let mut field = [text(1, name), varint(3, number), varint(4, label)].concat();
        field.extend(varint(5, self.mostly(kind, &[0, GROUP, MESSAGE, ENUM, 19])));
        if matches!(kind, GROUP | MESSAGE | ENUM) {
            field.extend(text(6, &self.type_name(kind)));
        }
        field.extend(oneof.map(|index| varint(9, index)).unwrap_or_default());
        field.extend(match self.below(16) {
            8 | 9 => len(8, &self.features(21)),
            10 | 11 => len(8, &varint(2, self.pick(&[0, 1]))),
            12 | 13 => text(7, self.pick(&DEFAULTS)),
            14 => text(
                10,
                self.pick(&["f1", "f2", "", "@type", "\"\n", "[p.f100]"]),
            ),
            15 => varint(17, 1),
            _ => Vec::new(),
        });
        field
    }

    fn type_name(&mut self, kind: u64) -> String {
        let name = if kind == ENUM {
            "NullValue"
        } else {
            self.pick(&self.messages.clone())
        };
        let full = format!(".{}.{name}", self.package);
        self.mostly(&*full, &[name, "NullValue", "F2Entry", "", ".", ".absent"])
            .into()
    }
}
