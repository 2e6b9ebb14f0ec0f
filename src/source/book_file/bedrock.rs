//! The key `bedrock` of an exported book: what a higher behaviour pack needs to be stacked on it.

use crate::define::Base;
use crate::source::json::{Node, Object, Read};

pub(super) fn read(object: Object<'_>, base: &mut Base) -> Read<()> {
    let packs = object.required("packs", |node| node.whole(0, u16::MAX))?;
    let files = object.required("files", Node::object)?.fields();
    let files = files.map(|file| Ok((file.key.to_owned(), file.value.list_of(Node::string)?)));
    (base.bedrock.files, base.bedrock.packs) = (files.collect::<Read<_>>()?, packs);
    // These mark the ids as taken. A book's recipe has its priority with it.
    base.priorities.extend(base.bedrock.files.values().flatten().map(|id| (id.clone(), 0)));
    Ok(())
}
