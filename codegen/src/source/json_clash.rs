//! Fields of one message that share a JSON name, as `foo_bar` and `fooBar` do.
//!
//! protoc allows that in proto2, and protox never does. So protox is shown such fields under JSON
//! names that are marked to differ, and the marks are taken off its result.

use std::collections::BTreeSet;

use protox::file::File;
use protox::prost_reflect::prost::Message;
use protox::prost_reflect::prost_types::DescriptorProto;
use wireview::descriptor::json_name;

/// No JSON name holds this character: protoc refuses it.
const MARK: char = '\0';

pub(super) fn mark(file: File) -> File {
    if file.file_descriptor_proto().syntax() == "proto3" {
        return file;
    }
    let (mut proto, mut is_marked) = (file.file_descriptor_proto().clone(), false);
    each_message(&mut proto.message_type, &mut |message| {
        let mut seen = BTreeSet::new();
        for field in &mut message.field {
            let name = (field.json_name.clone()).unwrap_or_else(|| json_name(field.name()));
            if !seen.insert(name.clone()) {
                field.json_name = Some(format!("{name}{MARK}{}", field.name()));
                is_marked = true;
            }
        }
    });
    // A file that is built anew has no source, so its errors have no line.
    if is_marked {
        File::from_file_descriptor_proto(proto)
    } else {
        file
    }
}

/// The compiler's descriptor set, without the marks.
pub(super) fn unmarked_set(compiler: &protox::Compiler) -> Vec<u8> {
    let (mut set, mut was_marked) = (compiler.file_descriptor_set(), false);
    for file in &mut set.file {
        each_message(&mut file.message_type, &mut |message| {
            for name in message
                .field
                .iter_mut()
                .filter_map(|field| field.json_name.as_mut())
            {
                if let Some(end) = name.find(MARK) {
                    name.truncate(end);
                    was_marked = true;
                }
            }
        });
    }
    // Only the compiler's own encoding keeps custom options.
    if was_marked {
        set.encode_to_vec()
    } else {
        compiler.encode_file_descriptor_set()
    }
}

fn each_message(messages: &mut [DescriptorProto], visit: &mut impl FnMut(&mut DescriptorProto)) {
    for message in messages {
        visit(message);
        each_message(&mut message.nested_type, visit);
    }
}
