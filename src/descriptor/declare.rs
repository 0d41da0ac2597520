//! The first pass: gives every file and type its index, and notes what is left to link.

use alloc::collections::BTreeMap;
use alloc::{string::String, vec::Vec};

use super::comments::{Comments, step};
use super::features::Features;
use super::names::{check_package, qualify, qualify_entry};
use super::proto::{
    EnumDescriptorView, FieldDescriptorView, FileDescriptorSetView, FileDescriptorView,
    MessageDescriptorView, ServiceDescriptorView,
};
use super::{Enum, EnumValue, Error, File, Message, Owner, Pool, TypeId};
use crate::{Encode, View};

/// Where a declaration stands, and what it inherits.
#[derive(Clone)]
pub(super) struct Scope<'a> {
    pub file: usize,
    /// The enclosing message.
    pub parent: Option<usize>,
    pub features: Features,
    pub comments: Comments<'a>,
}

impl Scope<'_> {
    /// The full name of the enclosing message or package.
    pub fn name<'p>(&self, pool: &'p Pool) -> &'p str {
        match self.parent {
            Some(parent) => &pool.messages[parent].item.name,
            None => &pool.files[self.file].package,
        }
    }

    /// The same scope, at the comments of one of its parts.
    pub fn at(&self, step: i32, index: usize) -> Self {
        Self {
            comments: self.comments.child(step, index),
            ..*self
        }
    }
}

/// A pool whose messages have no fields yet, and the descriptors that will complete it.
#[derive(Default)]
pub(super) struct Declared<'a> {
    pub pool: Pool,
    /// One for each message of the pool, with the scope of its body.
    pub messages: Vec<(MessageDescriptorView<'a>, Scope<'a>)>,
    pub extensions: Vec<(FieldDescriptorView<'a>, Scope<'a>)>,
    pub services: Vec<(ServiceDescriptorView<'a>, Scope<'a>)>,
    /// The number of each enum value, by its enum's index and its name.
    pub enum_numbers: BTreeMap<(usize, &'a str), i32>,
}

pub(super) fn declare(descriptor_set: &[u8], comments: bool) -> Result<Declared<'_>, Error> {
    let set = FileDescriptorSetView::parse(descriptor_set)?;
    if set.file().is_empty() {
        return Err(Error::new("FileDescriptorSet", "holds no file"));
    }
    let mut declared = Declared::default();
    let mut seen = BTreeMap::new();
    for file in set.file() {
        let file = file?;
        let name = file.name()?;
        match seen.insert(name, file.as_bytes()) {
            // Concatenated sets repeat the files that they share.
            Some(earlier) if earlier == file.as_bytes() => {}
            Some(_) => {
                return Err(Error::new(
                    name,
                    "is in the set twice, with different contents",
                ));
            }
            None => (declared.file(file, comments)).map_err(|error| error.in_file(name))?,
        }
    }
    Ok(declared)
}

/// Notes the options of a declaration, if it has any.
pub(super) fn keep_options(
    all: &mut BTreeMap<Owner, Vec<u8>>,
    owner: Owner,
    options: Option<impl Encode>,
) -> Result<(), Error> {
    if let Some(options) = options {
        all.insert(owner, options.encode_to_vec()?);
    }
    Ok(())
}

impl<'a> Declared<'a> {
    fn file(&mut self, file: FileDescriptorView<'a>, comments: bool) -> Result<(), Error> {
        check_package(file.package()?)?;
        let scope = Scope {
            file: self.pool.files.len(),
            parent: None,
            features: Features::of_file(file)?,
            comments: match comments {
                true => Comments::of_file(file)?,
                false => Comments::default(),
            },
        };
        keep_options(
            &mut self.pool.options,
            Owner::File(scope.file),
            file.options()?,
        )?;
        let imports = file.dependency().iter().map(|name| name.map(String::from));
        self.pool.files.push(File {
            name: file.name()?.into(),
            package: file.package()?.into(),
            imports: imports.collect::<Result<_, _>>()?,
        });
        for (index, message) in file.message_type().iter().enumerate() {
            self.message(message?, scope.at(step::FILE_MESSAGE, index))?;
        }
        for (index, enumeration) in file.enum_type().iter().enumerate() {
            self.enumeration(enumeration?, &scope.at(step::FILE_ENUM, index))?;
        }
        for (index, extension) in file.extension().iter().enumerate() {
            let scope = scope.at(step::FILE_EXTENSION, index);
            self.extensions.push((extension?, scope));
        }
        for (index, service) in file.service().iter().enumerate() {
            let scope = scope.at(step::FILE_SERVICE, index);
            self.services.push((service?, scope));
        }
        Ok(())
    }

    /// The depth limit of views bounds this recursion.
    fn message(&mut self, message: MessageDescriptorView<'a>, at: Scope<'a>) -> Result<(), Error> {
        let id = self.pool.messages.len();
        keep_options(
            &mut self.pool.options,
            Owner::Message(id),
            message.options()?,
        )?;
        let options = message.options()?.unwrap_or_default();
        let qualify = if options.map_entry() {
            qualify_entry
        } else {
            qualify
        };
        let name = qualify(at.name(&self.pool), message.name()?)?;
        let name = self.claim(&at, name, TypeId::Message(id))?;
        let features = at.features.inherit(&name, options.features()?)?;
        let reserved = message.reserved_name().iter();
        let reserved = reserved.map(|name| String::from_utf8_lossy(name).into_owned());
        self.pool.messages.push(Message {
            item: at.comments.item(name, options.deprecated()),
            file: at.file,
            parent: at.parent,
            fields: Vec::new(),
            oneofs: Vec::new(),
            map_entry: options.map_entry(),
            // protoc refuses a MessageSet with fields of its own, which no item could hold.
            message_set: options.message_set_wire_format() && message.field().is_empty(),
            reserved: reserved.collect(),
        });
        let body = Scope {
            parent: Some(id),
            features,
            ..at
        };
        self.messages.push((message, body.clone()));
        for (index, nested) in message.nested_type().iter().enumerate() {
            self.message(nested?, body.at(step::MESSAGE_MESSAGE, index))?;
        }
        for (index, enumeration) in message.enum_type().iter().enumerate() {
            self.enumeration(enumeration?, &body.at(step::MESSAGE_ENUM, index))?;
        }
        for (index, extension) in message.extension().iter().enumerate() {
            let scope = body.at(step::MESSAGE_EXTENSION, index);
            self.extensions.push((extension?, scope));
        }
        Ok(())
    }

    fn enumeration(&mut self, source: EnumDescriptorView<'a>, at: &Scope<'a>) -> Result<(), Error> {
        let id = self.pool.enums.len();
        let name = qualify(at.name(&self.pool), source.name()?)?;
        let name = self.claim(at, name, TypeId::Enum(id))?;
        keep_options(&mut self.pool.options, Owner::Enum(id), source.options()?)?;
        let options = source.options()?.unwrap_or_default();
        let closed = (at.features.inherit(&name, options.features()?)?).closed_enums;
        let mut values = Vec::new();
        for (index, value) in source.value().iter().enumerate() {
            let value = value?;
            let (short, number) = (value.name()?, value.number());
            let full = qualify(&name, short)?;
            if self.enum_numbers.insert((id, short), number).is_some() {
                return Err(Error::new(&full, "is declared twice"));
            }
            keep_options(
                &mut self.pool.options,
                Owner::EnumValue(id, index),
                value.options()?,
            )?;
            let marks = value.options()?.unwrap_or_default();
            let item = (at.comments.child(step::ENUM_VALUE, index)).item(short, marks.deprecated());
            values.push(EnumValue {
                item,
                number,
                debug_redact: marks.debug_redact(),
                json_name: marks
                    .json()?
                    .unwrap_or_default()
                    .string()?
                    .map(String::from),
            });
        }
        match values.first() {
            None => return Err(Error::new(&name, "has no values")),
            Some(first) if !closed && first.number != 0 => {
                return Err(Error::new(&name, "is open, so its first value must be 0"));
            }
            Some(_) => {}
        }
        self.pool.enums.push(Enum {
            item: at.comments.item(name, options.deprecated()),
            file: at.file,
            parent: at.parent,
            values,
            closed,
        });
        Ok(())
    }

    /// Enters a type under its full name, and returns that name.
    fn claim(&mut self, scope: &Scope<'a>, full: String, id: TypeId) -> Result<String, Error> {
        if scope
            .parent
            .is_some_and(|parent| self.pool.messages[parent].map_entry)
        {
            return Err(Error::new(&full, "is declared inside a map entry"));
        }
        match self.pool.types.insert(full.clone(), id) {
            Some(_) => Err(Error::new(&full, "is declared twice")),
            None => Ok(full),
        }
    }
}
