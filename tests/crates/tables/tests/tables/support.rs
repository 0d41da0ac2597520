use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use arrow_array::cast::AsArray;
use arrow_array::types as t;
use arrow_array::{Array, RecordBatch, StructArray};
use arrow_schema::DataType;
use wireview::reflect::{MessageType, Query, Schema};
use wireview_arrow::{Error, ReaderBuilder};

fn tests() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../..")
        .canonicalize()
        .unwrap()
}

pub fn shop(name: &str) -> MessageType<'static> {
    static SCHEMA: LazyLock<Schema> = LazyLock::new(|| {
        let compiled =
            wireview_compiler::compile(&[tests().join("cases/tables.proto")], &[tests()]);
        Schema::load(&compiled.unwrap().set).unwrap()
    });
    SCHEMA.message(&format!("shop.{name}")).unwrap()
}

/// The bytes of a message in JSON, in which `'` stands for `"`.
pub fn wire(name: &str, json: &str) -> Vec<u8> {
    shop(name)
        .json_to_wire(&json.replace('\'', "\""), &Default::default())
        .unwrap()
}

pub fn orders(select: &str) -> ReaderBuilder<'static> {
    ReaderBuilder::new(Query::new(shop("Order")).select(select).unwrap())
}

/// The one batch of these messages, or the first error.
pub fn batch(builder: ReaderBuilder<'_>, messages: &[Vec<u8>]) -> Result<RecordBatch, Error> {
    let mut decoder = builder.build_decoder()?;
    for message in messages {
        assert!(decoder.decode(message).next().transpose()?.is_none());
    }
    Ok(decoder.flush().unwrap())
}

/// Each row as text, such as `{id: 7, tags: ['new'], rating: null}`.
pub fn shown(batch: &RecordBatch) -> Vec<String> {
    let columns = StructArray::from(batch.clone());
    (0..batch.num_rows())
        .map(|row| cell(&columns, row))
        .collect()
}

fn cell(array: &dyn Array, row: usize) -> String {
    let all = |array: &dyn Array| {
        Vec::from_iter((0..array.len()).map(|index| cell(array, index))).join(", ")
    };
    match array.data_type() {
        _ if array.is_null(row) => "null".into(),
        DataType::Struct(fields) => {
            let named = fields.iter().zip(array.as_struct().columns());
            let parts =
                named.map(|(field, column)| format!("{}: {}", field.name(), cell(column, row)));
            format!("{{{}}}", Vec::from_iter(parts).join(", "))
        }
        DataType::List(_) => format!("[{}]", all(&array.as_list::<i32>().value(row))),
        DataType::Map(..) => format!("[{}]", all(&array.as_map().value(row))),
        DataType::Utf8 => format!("'{}'", array.as_string::<i32>().value(row)),
        DataType::Binary => format!("{:02x?}", array.as_binary::<i32>().value(row)),
        DataType::Boolean => array.as_boolean().value(row).to_string(),
        DataType::Int32 => array.as_primitive::<t::Int32Type>().value(row).to_string(),
        DataType::UInt32 => array.as_primitive::<t::UInt32Type>().value(row).to_string(),
        DataType::UInt64 => array.as_primitive::<t::UInt64Type>().value(row).to_string(),
        DataType::Float64 => array
            .as_primitive::<t::Float64Type>()
            .value(row)
            .to_string(),
        _ => array.to_data().buffer::<i64>(0)[row].to_string(),
    }
}
