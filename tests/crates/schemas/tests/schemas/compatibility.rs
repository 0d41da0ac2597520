//! `incompatibilities` on derived types. `tests/crates/differential` holds its verdicts to Google's parser.

use wireview::reflect::{MessageType, Mismatch, Schema, incompatibilities};
use wireview::{Enum, Message, View};
use wireview_test_schemas::descriptor_set;

use crate::{borrowed, owned};

#[test]
fn generated_types_fit_their_schema_both_ways() {
    fn fits<M: Message>(set: &str) {
        let (schema, derived) = (
            Schema::load(&descriptor_set(set)).unwrap(),
            MessageType::of::<M>(),
        );
        let loaded = schema.message(derived.name()).unwrap();
        assert_eq!(incompatibilities(loaded, derived), []);
        assert_eq!(incompatibilities(derived, loaded), []);
    }
    fits::<owned::wire::cases3::All>("wire");
    fits::<borrowed::wire::cases3::All>("wire");
    fits::<owned::wire::cases2::Needs>("wire");
    fits::<owned::habits::habits::Labelled>("habits");
    fits::<owned::habits::habits::Loose>("habits");
}

#[test]
fn each_mistake_of_a_struct_is_named_once_with_both_declarations() {
    #[derive(View)]
    struct Labelled<'a> {
        #[wire(1)]
        orders: &'a [(&'a str, Order<'a>)],
    }

    #[derive(View)]
    struct Order<'a> {
        #[wire(1)]
        state: Option<Few>,
        #[wire(2, sint)]
        size: i32,
        #[wire(5)]
        part: Option<&'a Order<'a>>,
        #[wire(8, required)]
        id: u32,
    }

    #[derive(Enum, Clone, Copy)]
    enum Few {
        New = 1,
    }

    let schema = Schema::load(&descriptor_set("habits")).unwrap();
    let findings = incompatibilities(
        schema.message("habits.Labelled").unwrap(),
        MessageType::of::<Labelled>(),
    );
    assert_eq!(
        Vec::from_iter(findings.iter().map(ToString::to_string)),
        [
            "by_label.value.state: `required habits.State state = 1` is read as `optional Few state = 1`, which is a closed enum that lacks some of its numbers",
            "by_label.value.size: `required int32 size = 2` is read as `sint32 size = 2`, which differs in zigzag encoding",
            "by_label.value.parts: `repeated habits.Order parts = 5` is read as `optional Order part = 5`, which keeps only some of the elements",
            "by_label.value.id: the writer has nothing for `required uint32 id = 8`",
        ]
    );
    let last = &findings[3];
    assert_eq!(
        (last.writer(), last.reader().number(), last.mismatch()),
        (None, 8, Mismatch::Required)
    );
}
