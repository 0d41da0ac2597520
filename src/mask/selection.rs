//! The paths of a mask as a tree of fields.

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::String;

use super::Error;
use crate::quoted::Quoted;
use crate::schema::{Label, MessageRef, Type};

/// One of the messages that the paths of a mask lead through.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Branch(usize);

impl Branch {
    pub(super) const ROOT: Self = Self(0);
}

/// How much of a field is selected.
#[derive(Clone, Copy, Debug)]
pub(super) enum Selected {
    Whole,
    Parts(Branch),
}

/// A mask that has been checked against a type, and how it updates.
#[derive(Clone, Debug, Default)]
pub(crate) struct Selection {
    /// By message and position. The tree is flat, so that a path of any length drops without recursion.
    fields: BTreeMap<(Branch, usize), Selected>,
    pub(crate) replaces_messages: bool,
    pub(crate) replaces_repeated: bool,
}

impl Selection {
    pub(crate) fn new(
        root: MessageRef<'_>,
        paths: impl IntoIterator<Item: AsRef<str>>,
    ) -> Result<Self, Error> {
        let mut selection = Self::default();
        for (index, path) in paths.into_iter().enumerate() {
            selection.add(root, index, path.as_ref())?;
        }
        Ok(selection)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.fields.is_empty()
    }

    /// The selected fields of one message, by their positions in ascending order.
    pub(super) fn fields(&self, branch: Branch) -> impl Iterator<Item = (usize, Selected)> {
        let all = self.fields.range((branch, 0)..=(branch, usize::MAX));
        all.map(|(&(_, position), &selected)| (position, selected))
    }

    /// Adds the path that has this index in its mask.
    pub(super) fn add(
        &mut self,
        root: MessageRef<'_>,
        index: usize,
        path: &str,
    ) -> Result<(), Error> {
        // Below a field that is selected whole there is no branch, but the rest is still checked.
        let (mut message_type, mut branch, mut offset) = (root, Some(Branch::ROOT), 0);
        let refusal = |problem, offset| Error {
            problem,
            index,
            path: path.into(),
            position: offset,
        };
        for name in path.split('.') {
            let position = find(message_type, name).map_err(|problem| refusal(problem, offset))?;
            offset += name.len() + 1;
            if offset > path.len() {
                self.fields
                    .extend(branch.map(|at| ((at, position), Selected::Whole)));
                break;
            }
            message_type =
                enter(message_type, position).map_err(|problem| refusal(problem, offset))?;
            // A branch is numbered by the entry that leads to it, and no entry is ever removed.
            let new = Selected::Parts(Branch(self.fields.len() + 1));
            branch = branch.and_then(
                |at| match self.fields.entry((at, position)).or_insert(new) {
                    Selected::Whole => None,
                    Selected::Parts(inner) => Some(*inner),
                },
            );
        }
        Ok(())
    }
}

/// The position of the field with this name, or else the problem.
fn find(message_type: MessageRef<'_>, name: &str) -> Result<usize, String> {
    let fields = message_type.fields();
    let found = fields
        .iter()
        .position(|field| field.names.field == name && !field.is_extension());
    found.ok_or_else(|| {
        let problem = format!("{} has no field {}", message_type.name(), Quoted(name));
        match fields
            .iter()
            .find(|field| field.json_name == name && !field.is_extension())
        {
            _ if name.is_empty() => "expected the name of a field".into(),
            Some(field) => format!("{problem} (outside JSON it is {:?})", field.names.field),
            None => problem,
        }
    })
}

/// The type of the field at `position` if a path may go on into it, or else the problem.
fn enter(message_type: MessageRef<'_>, position: usize) -> Result<MessageRef<'_>, String> {
    let field = &message_type.fields()[position];
    let what = match (field.label, field.ty) {
        (Label::Map, _) => "a map",
        (Label::Repeated, _) => "a list",
        (_, Type::Message) => return Ok(message_type.message_of(field)),
        (_, Type::Group) => "a group",
        _ => "no message",
    };
    let (owner, name) = (message_type.name(), field.names.field);
    Err(format!(
        "{owner}.{name} is {what}, so a path must end there"
    ))
}
