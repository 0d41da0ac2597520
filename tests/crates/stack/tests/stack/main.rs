//! Every operation on 100 levels of messages with 300 fields, on a thread with 2 MiB of stack.
//!
//! A debug build takes the most stack. An overflow aborts the tests, and names its thread.

mod inputs;
mod operations;
mod walk;

#[allow(clippy::large_enum_variant, reason = "large members are the point")]
mod generated {
    wireview::include_protos!();
}

use generated::{b, wide};
use inputs::{Input, Way};
use operations::check;

#[test]
fn singular_messages() {
    check::<wide::Wide>(Input::new("wide.Wide", Way::singular(295, "child")));
}

#[test]
fn repeated_messages() {
    check::<wide::Wide>(Input::new("wide.Wide", Way::repeated(296, "kids")));
}

#[test]
fn map_values() {
    check::<wide::Wide>(Input::new("wide.Wide", Way::map(297, "by")));
}

#[test]
fn groups() {
    check::<wide::Wide>(Input::new("wide.Wide", Way::group(298, "limb")));
}

#[test]
fn a_oneof_with_a_large_inline_member() {
    check::<wide::Wide>(Input::new("wide.Wide", Way::singular(299, "pick")));
}

#[test]
fn a_oneof_with_300_members() {
    check::<wide::Choice>(Input::new("wide.Choice", Way::singular(300, "next")));
}

#[test]
fn a_hundred_oneofs() {
    check::<wide::Oneofs>(Input::new("wide.Oneofs", Way::singular(301, "next")));
}

#[test]
fn large_inline_structs_in_236_bytes() {
    let bytes = include_bytes!("../../../../cases/hostile/deep_wide.binpb");
    let input = || Input::new("b.Mapped", Way::repeated(1, "kids"));
    assert_eq!(input().bytes, bytes);
    check::<b::Mapped>(input());
    check::<b::Node>(Input::new("b.Node", Way::repeated(1, "kids")));
}

#[test]
fn a_visitor() {
    struct Depth(usize);
    impl wide::wide::WayVisitor<'_> for Depth {}
    impl<'a> wide::WideVisitor<'a> for Depth {
        fn child(&mut self, child: wireview::Unread<'a, wide::Wide>) -> wireview::Result<()> {
            self.0 += 1;
            child.visit(self)
        }
    }

    let input = Input::new("wide.Wide", Way::singular(295, "child"));
    operations::run(&input, "a visit", || {
        let (root, mut depth) = (wireview::Unread::<wide::Wide>::new(&input.bytes), Depth(0));
        root.unwrap().visit(&mut depth).unwrap();
        assert_eq!(depth.0, input.way.steps());
    });
}
