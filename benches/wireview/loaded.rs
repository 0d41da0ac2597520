//! Reading by a schema that is loaded at run time.

use std::convert::Infallible;

use anyhow::{Context, Result};
use bench_suite::{Case, Entry, Question, Term, Test, Workload, schemas};
use wireview::reflect::{Error, Field, Message, Query, Schema, Unread, Value, Visitor};

pub fn enter(cases: &mut Vec<Case>, name: &'static str) -> Result<()> {
    let schema = schemas().find(|schema| schema.name == name).context(name)?;
    let loaded = Box::leak(Box::new(Schema::load(&bench_runner::descriptor_set(
        schema,
    )?)?));
    let root = loaded
        .message(&format!("{name}.{}", schema.root))
        .context(name)?;
    let mut entry = Entry::new(cases, name, crate::WIREVIEW);
    entry.read(
        Workload::ReadLoaded,
        move |bytes| root.parse(bytes),
        read_all,
    );

    if let Some(Question { each, path, test }) = Question::about(name) {
        let filter = match test {
            Test::Is(text) => format!("{path} = {text:?}"),
            Test::Above(bound) => format!("{path} > {bound}"),
        };
        let query: &Query<'_> = Box::leak(Box::new(Query::new(root).each(each)?.filter(&filter)?));
        entry.read(Workload::Query, Ok::<_, Infallible>, move |bytes| {
            (query.run(bytes)).try_fold(0, |count, record| record.map(|_| count + 1))
        });
    }
    let unread = move |bytes| Unread::new(root, bytes);
    Entry::new(cases, name, crate::VISITOR).read(Workload::ReadLoaded, unread, |message| {
        let mut sum = Sum(1);
        message.visit(&mut sum).map(|()| sum.0)
    });
    Ok(())
}

struct Sum(u64);

impl<'s, 'a> Visitor<'s, 'a> for Sum {
    type Error = Error;

    #[inline(always)]
    fn value(&mut self, _: Field<'s>, value: Value<'s, 'a>) -> Result<(), Error> {
        self.0 = self.0.wrapping_add(term(value)?);
        Ok(())
    }

    fn key(&mut self, field: Field<'s>, key: Value<'s, 'a>) -> Result<(), Error> {
        self.value(field, key)
    }

    fn message(&mut self, _: Field<'s>, message: Unread<'s, 'a>) -> Result<(), Error> {
        self.0 = self.0.wrapping_add(1);
        message.visit(self)
    }
}

fn read_all(message: &Message<'_, '_>) -> Result<u64, Error> {
    let mut sum = 1_u64;
    for field in message.fields() {
        match field?.1 {
            Value::List(list) => {
                for element in list {
                    sum = sum.wrapping_add(term(element?)?);
                }
            }
            Value::Map(map) => {
                for entry in map {
                    let (key, value) = entry?;
                    sum = sum.wrapping_add(term(key)?).wrapping_add(term(value)?);
                }
            }
            value => sum = sum.wrapping_add(term(value)?),
        }
    }
    Ok(sum)
}

#[inline(always)]
fn term(value: Value<'_, '_>) -> Result<u64, Error> {
    Ok(match value {
        Value::Bool(truth) => truth.term(),
        Value::I32(number) | Value::Enum(number) => number.term(),
        Value::I64(number) => number.term(),
        Value::U32(number) => number.term(),
        Value::U64(number) => number.term(),
        Value::F32(number) => number.term(),
        Value::F64(number) => number.term(),
        Value::String(text) => text.term(),
        Value::Bytes(bytes) => bytes.term(),
        Value::Message(message) => read_all(&message)?,
        _ => 0,
    })
}
