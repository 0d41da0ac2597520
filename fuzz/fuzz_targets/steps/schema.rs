//! A message with every way of holding itself, derived and reflected, and a walk over each.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use wireview::reflect::{self, Message, MessageType, Schema, Value};
use wireview::{Decode, View};
use wireview_test_oracle::write::{len, number};

#[derive(View, Decode)]
#[rustfmt::skip]
pub struct Node {
    #[wire(1)] a: Option<Box<Node>>,
    #[wire(2)] b: Option<Box<Node>>,
    #[wire(3)] c: Option<Box<Node>>,
    #[wire(4)] d: Option<Box<Node>>,
    #[wire(5, group)] e: Option<Box<Node>>,
    #[wire(6, group)] f: Option<Box<Node>>,
    #[wire(oneof)] pick: Option<Pick>,
    #[wire(9)] kids: Vec<Node>,
    #[wire(10)] by: BTreeMap<u32, Node>,
    #[wire(11)] nums: Vec<u32>,
}

#[derive(View, Decode)]
#[rustfmt::skip]
pub enum Pick {
    #[wire(7)] G(Box<Node>),
    #[wire(8)] H(Box<Node>),
}

/// Calls each accessor once, at every depth.
pub fn walk(node: NodeView<'_>) -> wireview::Result<()> {
    let picked = node
        .pick()?
        .map(|(PickView::G(node) | PickView::H(node))| node);
    let singular = [
        node.a()?,
        node.b()?,
        node.c()?,
        node.d()?,
        node.e()?,
        node.f()?,
        picked,
    ];
    singular.into_iter().flatten().try_for_each(walk)?;
    node.kids().iter().try_for_each(|kid| walk(kid?))?;
    node.by().iter().try_for_each(|entry| walk(entry?.1))?;
    node.nums()?.iter().for_each(drop);
    node.unknown_fields().try_for_each(|field| field.map(drop))
}

/// Reads each field once, at every depth.
pub fn walk_reflected(message: &Message<'_, '_>) -> Result<(), reflect::Error> {
    fn walk(value: Value<'_, '_>) -> Result<(), reflect::Error> {
        match value {
            Value::Message(inner) => walk_reflected(&inner),
            Value::List(list) => list.iter().try_for_each(|element| walk(element?)),
            Value::Map(map) => map.iter().try_for_each(|entry| walk(entry?.1)),
            _ => Ok(()),
        }
    }

    message.fields().try_for_each(|field| walk(field?.1))?;
    message
        .unknown_fields()
        .try_for_each(|field| field.map(drop))
}

/// `Node` as a descriptor set. The numbers are those of `descriptor.proto`.
fn descriptor_set() -> Vec<u8> {
    const OPTIONAL: u64 = 1;
    const REPEATED: u64 = 3;
    const GROUP: (u64, &str) = (10, ".Node");
    const NODE: (u64, &str) = (11, ".Node");
    const UINT32: (u64, &str) = (13, "");

    let name = |name: &str| len(1, name.as_bytes());
    let field = |own: &str, field: u64, label, (ty, type_name): (u64, &str)| {
        let mut parts = vec![
            name(own),
            number(3, 0, field),
            number(4, 0, label),
            number(5, 0, ty),
        ];
        parts.extend((!type_name.is_empty()).then(|| len(6, type_name.as_bytes())));
        parts.extend(matches!(field, 7 | 8).then(|| number(9, 0, 0)));
        len(2, &parts.concat())
    };
    let entry = [
        name("ByEntry"),
        field("key", 1, OPTIONAL, UINT32),
        field("value", 2, OPTIONAL, NODE),
        len(7, &number(7, 0, 1)),
    ];
    let mut node = vec![name("Node"), len(3, &entry.concat()), len(8, &name("pick"))];
    for (own, number) in ["a", "b", "c", "d", "e", "f", "g", "h"]
        .into_iter()
        .zip(1..)
    {
        let ty = if matches!(number, 5 | 6) { GROUP } else { NODE };
        node.push(field(own, number, OPTIONAL, ty));
    }
    node.push(field("kids", 9, REPEATED, NODE));
    node.push(field("by", 10, REPEATED, (NODE.0, ".Node.ByEntry")));
    node.push(field("nums", 11, REPEATED, UINT32));
    len(1, &[name("node.proto"), len(4, &node.concat())].concat())
}

pub fn reflected() -> MessageType<'static> {
    static SCHEMA: LazyLock<Schema> = LazyLock::new(|| Schema::load(&descriptor_set()).unwrap());
    SCHEMA.message("Node").unwrap()
}
