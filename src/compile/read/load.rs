//! Tells what kind of source an input is, and hands it to that kind's reader.

use std::sync::Arc;

use super::java::find::{export, minecraft_data};
use super::json::{Document, Log, Node, Read, decode};
use super::readers::read_json;
use super::tree::{Tree, TreeFile};
use super::{bedrock, book_file, java};
use crate::compile::input::{Purpose, SourceBytes, ZIP_MAGIC};
use crate::compile::report::Report;
use crate::define::{Base, BookBuilder, Catalog, Code, File};
use crate::limits::MAX_FILE_BYTES;

const ZIP_ENDINGS: [&str; 5] = [".zip", ".jar", ".mcpack", ".mcaddon", ".mrpack"];
const UNREAD_ENDINGS: [&str; 4] = [".yaml", ".yml", ".toml", ".csv"];

/// A source that has been read, and is ready to be stacked.
pub(crate) enum Loaded {
    Book(Box<BookBuilder>, File),
    /// A recipe book without `format`, which has no items of its own.
    PlainBook(Box<BookBuilder>, File),
    /// The book files of a folder.
    Several(Vec<Loaded>),
    Catalog(Box<Base>, File),
    Java(java::SourcePacks),
    Bedrock(Vec<bedrock::BedrockPack>),
}

/// Gives nothing if the report says why.
pub(crate) fn load(
    input: SourceBytes,
    purpose: Purpose,
    report: &mut Report,
) -> Read<Option<Loaded>> {
    let file = File::named(&input.name());
    if let Some(folder) = input.folder() {
        if purpose == Purpose::Catalog {
            return catalog_in(&Tree::of_folder(folder, &file, |_| true, report)?, &file, report);
        }
        let (tree, instance) = java::find::list_folder(folder, &file, report)?;
        if purpose == Purpose::Labels {
            return Ok(Some(labels_in(&tree, instance, file, report)));
        }
        if let Some(lists) = minecraft_data::shared_lists(folder) {
            return Ok(minecraft_data::of_folder(&tree, "", Some(lists), report)?.map(Loaded::Java));
        }
        return packs_in(&tree, instance, report);
    }
    let bytes = input.into_bytes()?;
    let is_zip = bytes.starts_with(ZIP_MAGIC);
    if !is_zip && (purpose == Purpose::Labels || has_ending(&file, &ZIP_ENDINGS)) {
        let message = "this is not a ZIP; if it was downloaded, the download may have failed";
        return Err(Code::Unreadable.general(message));
    }
    if has_ending(&file, &UNREAD_ENDINGS) {
        let message = "YAML, TOML and CSV are not read; write it as JSON, which may have comments";
        return Err(Code::Unsupported.general(message));
    }
    match (is_zip, purpose) {
        (_, Purpose::Labels) => {
            let tree = Tree::of_zip(&bytes, &file)?;
            Ok(Some(labels_in(&tree, java::find::instance_in_zip(&tree), file, report)))
        }
        (true, Purpose::Catalog) => catalog_in(&Tree::of_zip(&bytes, &file)?, &file, report),
        (true, Purpose::Recipes) => {
            let tree = Tree::of_zip(&bytes, &file)?;
            packs_in(&tree, java::find::instance_in_zip(&tree), report)
        }
        (false, Purpose::Catalog) => {
            let read = read_json(bytes, &file, report, book_file::catalog::read);
            Ok(read.map(|((items, namespaced), file)| catalog(items, namespaced, file)))
        }
        (false, Purpose::Recipes) => {
            Ok(read_json(bytes, &file, report, single_file).map(|(read, _)| read))
        }
    }
}

fn has_ending(file: &File, endings: &[&str]) -> bool {
    let name = file.source().to_lowercase();
    endings.iter().any(|ending| name.ends_with(ending))
}

/// Whatever else is wrong with its packs does not matter, and it may have none.
fn labels_in(tree: &Tree<'_>, instance: Option<String>, file: File, report: &Report) -> Loaded {
    let packs = java::find::in_tree(tree, instance, &mut report.part()).unwrap_or_default();
    Loaded::Catalog(Box::new(Base { labels: java::labels_of(&packs), ..Base::default() }), file)
}

fn single_file(document: &Arc<Document>, log: &mut Log<'_>) -> Read<Loaded> {
    let file = log.file.clone();
    match Node::root(document).as_object() {
        Some(root) if export::is_single_file(root) => {
            export::of_single_file(document).map(Loaded::Java)
        }
        Some(root) if minecraft_data::is_single_file(root) => {
            minecraft_data::of_single_file(root, &file).map(Loaded::Java)
        }
        _ => one_book(document, log),
    }
}

fn one_book(document: &Arc<Document>, log: &mut Log<'_>) -> Read<Loaded> {
    let read = book_file::read(document, log)?;
    let kind = if read.is_plain { Loaded::PlainBook } else { Loaded::Book };
    Ok(kind(Box::new(read.book), log.file.clone()))
}

/// Every JSON file in the order of their paths, if the tree is no pack and one is a book file.
fn book_files(tree: &Tree<'_>) -> Option<Vec<(File, Read<Vec<u8>>)>> {
    if java::find::has_marks(tree) {
        return None;
    }
    let is_json = |file: &&TreeFile| file.path.to_lowercase().ends_with(".json");
    let files = Vec::from_iter(tree.under("").iter().filter(is_json));
    let contents = tree.read_all(&files, MAX_FILE_BYTES).ok()?;
    let has_book = contents.iter().flatten().any(|it| decode(it).0.contains(book_file::FORMAT));
    has_book.then(|| files.iter().map(|file| tree.named(&file.path)).zip(contents).collect())
}

fn packs_in(
    tree: &Tree<'_>,
    instance: Option<String>,
    report: &mut Report,
) -> Read<Option<Loaded>> {
    let seems_bedrock =
        || instance.is_none() && bedrock::has_marks(tree) && !java::find::has_marks(tree);
    // The folder `local` has a `kubejs` in it, and is no instance.
    let is_alone =
        |root: &&str| instance.as_ref().is_none_or(|it| *root == format!("{it}kubejs/export/"));
    let packs = if let Some(root) = export::root(tree).filter(is_alone) {
        export::of_folder(tree, root, report)?
    } else if let Some(root) = minecraft_data::root(tree) {
        minecraft_data::of_folder(tree, root, None, report)?
    } else if bedrock::is_certain(tree) || seems_bedrock() {
        return Ok(Some(Loaded::Bedrock(bedrock::find(tree, report)?)));
    } else if instance.is_none()
        && let Some(files) = book_files(tree)
    {
        let mut books = Vec::new();
        for (file, bytes) in files {
            match bytes {
                Ok(bytes) => books.extend(read_json(bytes, &file, report, one_book).map(|it| it.0)),
                Err(problem) => report.error(&file, problem),
            }
        }
        return Ok(Some(Loaded::Several(books)));
    } else {
        Some(java::find::in_tree(tree, instance, report)?)
    };
    Ok(packs.map(Loaded::Java))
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
