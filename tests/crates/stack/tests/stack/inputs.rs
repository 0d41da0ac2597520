//! Messages that are nested as deep as the default limit allows, written without the library.

use wireview_test_oracle::write::{group, len, number};

const MAX_DEPTH: usize = 100;

/// Puts an encoded message into the field with this number.
type Wrap = fn(u32, &[u8]) -> Vec<u8>;

/// A field that leads from a message to another of its type.
#[derive(Clone, Copy)]
pub struct Way {
    pub number: u32,
    pub name: &'static str,
    wrap: Wrap,
    /// The JSON before and after the inner message.
    brackets: (&'static str, &'static str),
    /// How many levels it counts as.
    levels: usize,
}

impl Way {
    pub fn singular(number: u32, name: &'static str) -> Self {
        Self {
            number,
            name,
            wrap: len,
            brackets: ("", ""),
            levels: 1,
        }
    }

    pub fn repeated(number: u32, name: &'static str) -> Self {
        Self {
            brackets: ("[", "]"),
            ..Self::singular(number, name)
        }
    }

    /// The value of the key 7.
    pub fn map(field: u32, name: &'static str) -> Self {
        Self {
            wrap: |field, inner| len(field, &[number(1, 0, 7), len(2, inner)].concat()),
            brackets: (r#"{"7":"#, "}"),
            levels: 2,
            ..Self::singular(field, name)
        }
    }

    /// The field `wide` of a group.
    pub fn group(number: u32, name: &'static str) -> Self {
        Self {
            wrap: |number, inner| group(number, &len(1, inner)),
            brackets: (r#"{"wide":"#, "}"),
            levels: 2,
            ..Self::singular(number, name)
        }
    }

    /// How often it can be taken.
    pub fn steps(self) -> usize {
        MAX_DEPTH / self.levels
    }

    /// A message that has `innermost` at the greatest depth.
    pub fn nest(self, innermost: &[u8]) -> Vec<u8> {
        (0..self.steps()).fold(innermost.to_vec(), |inner, _| {
            (self.wrap)(self.number, &inner)
        })
    }
}

/// An empty message at the greatest depth.
pub struct Input {
    pub message: &'static str,
    pub way: Way,
    pub bytes: Vec<u8>,
    pub json: String,
}

impl Input {
    pub fn new(message: &'static str, way: Way) -> Self {
        let (name, (before, after)) = (way.name, way.brackets);
        let wrap = |inner, _| format!(r#"{{"{name}":{before}{inner}{after}}}"#);
        Self {
            message,
            way,
            bytes: way.nest(&[]),
            json: (0..way.steps()).fold("{}".into(), wrap),
        }
    }
}
