//! What users of prost expect of generated enums and owned messages.

use std::collections::HashSet;

use wireview::{Open, Validated, View, json};

use crate::owned::habits::habits::{Labelled, Order, OrderView, State, order};
use crate::tuned;

#[test]
fn enums_print_parse_convert_and_order() {
    assert_eq!(
        format!("{:>12}|{}", State::Paid, State::Lost),
        "  STATE_PAID|STATE_LOST"
    );
    assert_eq!(
        ["STATE_PAID", "STATE_SETTLED"].map(str::parse),
        [Ok(State::Paid); 2]
    );
    assert_eq!(
        Vec::from_iter(State::VALUES.iter().copied().map(i32::from)),
        [0, 2, 1, -1, 3, 4]
    );
    assert!(State::Lost < State::New && State::New < State::Paid);
    assert_eq!(State::try_from(-1), Ok(State::Lost));

    let errors = [
        "Paid".parse::<State>(),
        State::try_from(9),
        Open::Unknown(8).try_into(),
    ];
    assert_eq!(
        errors.map(|refused| refused.unwrap_err().to_string()),
        [
            "habits.State has no value of that name",
            "habits.State has no value with the number 9",
            "habits.State has no value with the number 8",
        ]
    );
}

#[test]
fn open_enums_do_so_too() {
    let values = [2, -9].map(Open::<State>::from);
    assert_eq!(
        format!("{values:?} {} {}", values[0], values[1]),
        "[Paid, -9] STATE_PAID -9"
    );
    assert_eq!(["STATE_PAID", "-9"].map(str::parse), values.map(Ok));
    assert_eq!(values.map(i32::from), [2, -9]);
    assert!(values[0] > State::New && "PAID".parse::<Open<State>>().is_err());
}

/// `expect` fails the build, under `-D warnings` and here by `deny`, if the warning is not given.
#[test]
#[deny(deprecated, unfulfilled_lint_expectations)]
fn what_is_deprecated_warns_where_it_is_used() {
    let (order, view) = (Order::default(), OrderView::default());
    #[expect(deprecated)]
    let field = order.size;
    #[expect(deprecated)]
    let accessor = view.before();
    #[expect(deprecated)]
    let validated = Validated::<OrderView>::default().before();
    #[expect(deprecated)]
    let or_default = view.before_or_default();
    #[expect(deprecated)]
    let value = State::Old;
    #[expect(deprecated)]
    let member = order::Payment::Card("visa".into());
    assert_eq!(
        (field, accessor, validated, or_default),
        (7, None, None, value)
    );
    assert_ne!(Some(member), order.payment);
}

#[test]
fn messages_have_eq_and_hash_wherever_their_fields_allow() {
    fn is_eq<T: Eq + Default>() -> bool {
        T::default() == T::default()
    }
    let paid = Order {
        state: State::Paid,
        ..Order::default()
    };
    assert_eq!(
        HashSet::from([paid.clone(), Order::default(), paid]).len(),
        2
    );
    assert!(is_eq::<Labelled>());
    // A `BTreeMap` has a hash.
    assert_eq!(
        HashSet::from([tuned::habits::habits::Labelled::default()]).len(),
        1
    );
}

#[test]
fn a_validated_view_prints_as_json_and_has_a_free_name_for_its_oneof() {
    let order = Validated::<OrderView>::parse(b"\x08\x02\x10\x01\x3a\x04\x08\x01\x10\x02").unwrap();
    assert!(
        matches!(order.payment(), Some(order::ValidatedPaymentView_::Voucher(inner)) if inner.state() == State::New)
    );
    assert_eq!(
        json::to_string(&order).unwrap(),
        r#"{"state":"STATE_PAID","size":1,"voucher":{"state":"STATE_NEW","size":2}}"#
    );
}
