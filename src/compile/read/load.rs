//! Tells what kind of source an input is, and hands it to that kind's reader.

use super::json::Read;
use super::readers::read_json;
use super::tree::Tree;
use super::{bedrock, book_file, java};
use crate::compile::input::{SourceBytes, ZIP_MAGIC};
use crate::compile::report::Report;
use crate::define::{Base, BookBuilder, Catalog, File};

/// A source that has been read, and is ready to be stacked.
pub(crate) enum Loaded {
    Book(Box<BookBuilder>, File),
    /// A recipe book without `format`, which has no items of its own.
    PlainBook(Box<BookBuilder>, File),
    Catalog(Box<Base>, File),
    Java(java::SourcePacks),
    Bedrock(Vec<bedrock::BedrockPack>),
}

/// Gives nothing if the report says why.
pub(crate) fn load(
    input: SourceBytes,
    is_catalog: bool,
    report: &mut Report,
) -> Read<Option<Loaded>> {
    let file = File::named(&input.name());
    if let Some(folder) = input.folder() {
        if is_catalog {
            return catalog_in(&Tree::of_folder(folder, &file, |_| true, report)?, &file, report);
        }
        let (tree, instance) = java::find::list_folder(folder, &file, report)?;
        return packs_in(&tree, instance, report).map(Some);
    }
    let bytes = input.into_bytes()?;
    match (bytes.starts_with(ZIP_MAGIC), is_catalog) {
        (true, true) => catalog_in(&Tree::of_zip(&bytes, &file)?, &file, report),
        (true, false) => {
            let tree = Tree::of_zip(&bytes, &file)?;
            packs_in(&tree, java::find::instance_in_zip(&tree), report).map(Some)
        }
        (false, true) => {
            let read = read_json(bytes, &file, report, book_file::catalog::read);
            Ok(read.map(|((items, namespaced), file)| catalog(items, namespaced, file)))
        }
        (false, false) => {
            Ok(read_json(bytes, &file, report, book_file::read).map(|(read, file)| {
                let kind = if read.is_plain { Loaded::PlainBook } else { Loaded::Book };
                kind(Box::new(read.book), file)
            }))
        }
    }
}

fn packs_in(tree: &Tree<'_>, instance: Option<String>, report: &mut Report) -> Read<Loaded> {
    let seems_bedrock =
        || instance.is_none() && bedrock::has_marks(tree) && !java::find::has_marks(tree);
    if bedrock::is_certain(tree) || seems_bedrock() {
        return bedrock::find(tree, report).map(Loaded::Bedrock);
    }
    java::find::in_tree(tree, instance, report).map(Loaded::Java)
}

fn catalog_in(tree: &Tree<'_>, file: &File, report: &mut Report) -> Read<Option<Loaded>> {
    Ok(match bedrock::server_data_root(tree) {
        Some(root) => bedrock::catalog(tree, root, report)?
            .map(|base| Loaded::Catalog(Box::new(base), file.clone())),
        None => java::reports::read(tree, report)?.map(|items| catalog(items, true, file.clone())),
    })
}

fn catalog(items: Catalog, namespaced: bool, file: File) -> Loaded {
    Loaded::Catalog(Box::new(Base { catalogs: vec![items], namespaced, ..Base::default() }), file)
}
