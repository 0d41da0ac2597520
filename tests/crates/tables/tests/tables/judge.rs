//! Holds a table to the naive decoder. The fuzz target `tables` runs this too.

use arrow_array::cast::AsArray;
use arrow_array::types as t;
use arrow_array::{Array, RecordBatch, StructArray};
use arrow_schema::DataType;
use wireview::reflect::{Kind, MessageType, Query};
use wireview_arrow::{Encoder, ReaderBuilder};
use wireview_test_oracle::agree::Witness;
use wireview_test_oracle::equality::normal_form;
use wireview_test_oracle::generate::Generator;
use wireview_test_oracle::model::{Message, Value};
use wireview_test_oracle::schema::{Field, Label, Schema, Type};
use wireview_test_oracle::{read, shapes};
use wireview_test_support::{cases2, cases3};

/// Makes a table of a few inputs, of which some are damaged, and gives how many became rows and how many did not.
pub fn check(dice: &mut Generator<'_>) -> (usize, usize) {
    let types = [
        ("shapes.Tree", MessageType::of::<shapes::Tree>()),
        ("shapes.Strict", MessageType::of::<shapes::Strict>()),
        ("shapes.Lists", MessageType::of::<shapes::Lists>()),
        ("shapes.Huge", MessageType::of::<shapes::Huge>()),
        ("cases2.All", MessageType::of::<cases2::All>()),
        ("cases2.Defaults", MessageType::of::<cases2::Defaults>()),
        ("cases3.All", MessageType::of::<cases3::All>()),
        ("cases3.Node", MessageType::of::<cases3::Node>()),
        ("cases3.Empty", MessageType::of::<cases3::Empty>()),
    ];
    let (name, ty) = types[dice.below(types.len())];
    let schema = Schema::named(name);
    let every = [1, 1, 1, 2, 3][dice.below(5)];
    let selected = Vec::from_iter(
        ty.fields()
            .step_by(every)
            .map(|field| field.name())
            .filter(|_| every > 1),
    );
    let mut decoder = ReaderBuilder::new(Query::new(ty).select(&selected.join(",")).unwrap())
        .with_batch_size(1 + dice.below(4))
        .with_enum_numbers(dice.below(2) == 1)
        .with_unroll(dice.below(4) / 3)
        .build_decoder()
        .unwrap();

    let (mut batches, mut expected, mut refused) = (Vec::new(), Vec::new(), 0);
    for _ in 0..=dice.below(6) {
        let mut input = dice.input(schema);
        match (dice.below(4), read::decode(schema, &input)) {
            // A selection does not notice the faults in other fields.
            (0, _) if selected.is_empty() => dice.mutate(&mut input),
            // The short cut takes only the usual form, and must notice damage in that.
            (usual @ (1 | 2), Some(mut decoded)) => {
                decoded.forget_unknown();
                input = decoded.encode();
                if usual == 2 && selected.is_empty() {
                    dice.mutate(&mut input);
                }
            }
            _ => {}
        }
        let _witness = Witness(name, &input);
        let decoded = read::decode(schema, &input).filter(Message::is_complete);
        if decoded.is_none() && !selected.is_empty() {
            continue;
        }
        match (
            decoder.decode(&input).collect::<Result<Vec<_>, _>>(),
            decoded,
        ) {
            (Ok(full), Some(decoded)) => {
                batches.extend(full);
                expected.push(decoded);
            }
            (Err(_), None) => refused += 1,
            (Ok(_), None) => panic!("the naive decoder refuses this"),
            (Err(error), Some(_)) => panic!("{error}"),
        }
    }
    batches.extend(decoder.flush());
    assert_eq!(
        batches.iter().map(RecordBatch::num_rows).sum::<usize>(),
        expected.len()
    );

    let mut messages = expected.iter();
    for batch in &batches {
        let columns = StructArray::from(batch.clone());
        columns.to_data().validate_full().unwrap();
        assert_eq!(batch.num_columns(), ty.fields().len().div_ceil(every));
        let mut again = Encoder::new(ty).encode(batch).unwrap();
        for (row, message) in (0..batch.num_rows()).zip(&mut messages) {
            fields(&columns, row, ty, message);
            let written = again.next().unwrap();
            if selected.is_empty() {
                assert_eq!(
                    known(&read::decode(schema, &written.unwrap()).unwrap()),
                    known(message)
                );
            }
        }
    }
    (expected.len(), refused)
}

fn known(message: &Message) -> Vec<u8> {
    let mut message = message.clone();
    message.forget_unknown();
    normal_form(message)
}

fn fields(columns: &StructArray, row: usize, ty: MessageType<'_>, message: &Message) {
    for (name, column) in columns.column_names().into_iter().zip(columns.columns()) {
        let declared = ty.field(name).unwrap();
        let field = message.schema.field(declared.number()).unwrap();
        let values = message.values(field);
        match field.label {
            Label::Map => entries(&column.as_map().value(row), declared.kind(), &values),
            Label::Packed | Label::Unpacked => {
                let list = column.as_list::<i32>().value(row);
                assert_eq!(list.len(), values.len(), "{name}");
                for (index, value) in values.into_iter().enumerate() {
                    cell(&list, index, declared.kind(), field, value);
                }
            }
            Label::Implicit if values.is_empty() && field.ty.nested().is_none() => {
                cell(column, row, declared.kind(), field, &Value::zero(&field.ty))
            }
            _ if values.is_empty() => assert!(column.is_null(row), "{name}"),
            _ => cell(column, row, declared.kind(), field, values[0]),
        }
    }
}

/// The order of a map's entries is free.
fn entries(found: &StructArray, kind: Kind<'_>, expected: &[&Value]) {
    let Kind::Message(entry_type) = kind else {
        panic!("{kind} is no entry")
    };
    assert_eq!(found.len(), expected.len());
    for entry in expected {
        let Value::Message(entry) = entry else {
            panic!("{entry:?} is no entry")
        };
        let (key_kind, key) = (
            entry_type.field("key").unwrap().kind(),
            &entry.fields[&1][0],
        );
        let is_at = |&row: &usize| match (
            scalar(found.column(0), row, key_kind, &entry.schema.fields[0].ty),
            key,
        ) {
            (Value::Bits(found), Value::Bits(key)) => found == *key,
            (Value::Bytes(found), Value::Bytes(key)) => found == *key,
            _ => false,
        };
        fields(
            found,
            (0..found.len()).find(is_at).expect("the key"),
            entry_type,
            entry,
        );
    }
}

fn cell(column: &dyn Array, row: usize, kind: Kind<'_>, field: &Field, expected: &Value) {
    assert!(column.is_valid(row), "{field:?}");
    match (expected, kind, column.data_type()) {
        (Value::Message(inner), Kind::Message(ty) | Kind::Group(ty), DataType::Struct(_)) => {
            assert_eq!(column.as_struct().num_columns(), ty.fields().len());
            fields(column.as_struct(), row, ty, inner);
        }
        (Value::Message(inner), _, DataType::Binary) => {
            let found = read::decode(inner.schema, column.as_binary::<i32>().value(row)).unwrap();
            assert_eq!(normal_form(found), normal_form(inner.clone()));
        }
        (Value::Message(inner), ..) => {
            assert!(column.as_boolean().value(row) && inner.schema.fields.is_empty())
        }
        _ => assert_eq!(
            format!("{:?}", scalar(column, row, kind, &field.ty)),
            format!("{expected:?}"),
            "{field:?}"
        ),
    }
}

/// The value as an encoder would send it.
fn scalar(column: &dyn Array, row: usize, kind: Kind<'_>, ty: &Type) -> Value {
    let signed = |number: i64| match ty {
        Type::Sint32 | Type::Sint64 => ((number << 1) ^ (number >> 63)) as u64,
        Type::Fixed32 => (number as u32).into(),
        _ => number as u64,
    };
    Value::Bits(match (kind, column.data_type()) {
        (Kind::String, _) => return Value::Bytes(column.as_string::<i32>().value(row).into()),
        (Kind::Bytes, _) => return Value::Bytes(column.as_binary::<i32>().value(row).into()),
        (Kind::Enum(names), DataType::Utf8) => {
            let text = column.as_string::<i32>().value(row);
            let undeclared = || {
                text.parse()
                    .ok()
                    .filter(|&number| names.value_name(number).is_none())
            };
            signed(names.value_number(text).or_else(undeclared).unwrap().into())
        }
        (Kind::Enum(_) | Kind::Int32 | Kind::Sint32 | Kind::Sfixed32, _) => {
            signed(column.as_primitive::<t::Int32Type>().value(row).into())
        }
        (Kind::Int64 | Kind::Sint64 | Kind::Sfixed64, _) => {
            signed(column.as_primitive::<t::Int64Type>().value(row))
        }
        (Kind::Uint32 | Kind::Fixed32, _) => {
            column.as_primitive::<t::UInt32Type>().value(row).into()
        }
        (Kind::Uint64 | Kind::Fixed64, _) => column.as_primitive::<t::UInt64Type>().value(row),
        (Kind::Float, _) => column
            .as_primitive::<t::Float32Type>()
            .value(row)
            .to_bits()
            .into(),
        (Kind::Double, _) => column.as_primitive::<t::Float64Type>().value(row).to_bits(),
        _ => column.as_boolean().value(row).into(),
    })
}
