use crate::support::*;

#[test]
fn wire_cases_get_googles_verdict() {
    for case in Case::all() {
        let status = case.run("check --hex", case.get("hex")).status;
        match case.get("verdict") {
            "accept" => assert_eq!(status, 0, "{}", case.get("name")),
            "reject" => assert_eq!(status, 1, "{}", case.get("name")),
            _ => assert!(status <= 1, "{}", case.get("name")),
        }
    }
}

#[test]
fn error_has_the_full_path_and_the_offset() {
    run(&format!("check --hex {NODE}"), "2a00 2a06 1a04 120261ff")
        .ends(1, &["invalid UTF-8 in kids[1].child.label at byte 9"]);
}

#[test]
fn unknown_fields_are_one_warning_however_many() {
    let outcome = run(
        &format!("check --hex {NODE}"),
        "2a00 2a027801 2a027802 7803",
    );
    outcome.ends(
        0,
        &[
            "warning: unknown field 15 (VARINT) in kids[1] at byte 4",
            "2 more",
        ],
    );
    assert_eq!(
        outcome.text(),
        "ok: 1 message of type cases3.Node, 12 bytes, 1 warning\n"
    );
}

#[test]
fn wrong_wire_type_names_both_sides() {
    run(&format!("check --hex {NODE}"), "1a02 1005").ends(
        0,
        &[
            "child.label at byte 2",
            "string in the schema",
            "VARINT in the data",
        ],
    );
}

#[test]
fn packed_and_unpacked_numbers_are_both_right() {
    assert_eq!(
        run(&format!("check --strict --hex {NODE}"), "2001 22020203")
            .ends(0, &[])
            .stderr,
        ""
    );
}

#[test]
fn undeclared_enum_values_are_warned_of() {
    let outcome = run("check --hex -p cases2.proto -m All", "800103 ca01020109");
    outcome.ends(0, &["value 3 in f_enum", "value 9 in packed_enum"]);
}

#[test]
fn warnings_explain_a_missing_field() {
    run("check --hex -p cases2.proto -m Needs", "0801 1001")
        .ends(1, &["wrong wire type in name", "missing required field"]);
}

#[test]
fn strict_fails_on_a_warning() {
    run(&format!("check --strict --hex {NODE}"), "7801").ends(1, &["unknown field 15"]);
}

#[test]
fn warnings_are_bounded() {
    let input: Vec<_> = (1..=127).flat_map(|high| [0x80, high, 0]).collect();
    let outcome = run(&format!("check {NODE}"), input);
    assert_eq!(
        outcome
            .ends(0, &["27 more in other fields"])
            .stderr
            .lines()
            .count(),
        101
    );
}

#[test]
fn without_a_schema_the_structure_is_checked() {
    run("check --hex", "0801").ends(0, &[]);
    run("check --hex", "0801 0f").ends(1, &["invalid wire type at byte 2"]);
}
