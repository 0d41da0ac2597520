//! What the derives and `build!` say about mistakes. `TRYBUILD=overwrite` renews the expected messages.

#[test]
fn each_mistake_gets_one_error_at_its_own_token() {
    trybuild::TestCases::new().compile_fail("tests/mistakes/*.rs");
}

#[test]
#[rustversion::attr(not(stable(1.95)), ignore = "needs the wording of rustc 1.95")]
fn what_only_the_compiler_can_see_is_explained_too() {
    trybuild::TestCases::new().compile_fail("tests/bounds/*.rs");
}
