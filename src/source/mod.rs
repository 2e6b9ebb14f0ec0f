//! Book files, catalogs, data packs and archives, read into a draft.

#[cfg(feature = "readers")]
pub(crate) mod bedrock;
#[cfg(feature = "readers")]
pub(crate) mod book_file;
mod input;
#[cfg(feature = "readers")]
pub(crate) mod java;
#[cfg(feature = "readers")]
mod json;
#[cfg(feature = "readers")]
mod mapping;
#[cfg(feature = "readers")]
mod progress;
#[cfg(feature = "readers")]
mod raw;
#[cfg(feature = "readers")]
mod readers;
#[cfg(feature = "readers")]
mod tab;
#[cfg(feature = "readers")]
mod tree;

pub(crate) use self::input::{ARCHIVE_MAGIC, Input};
#[cfg(feature = "readers")]
pub(crate) use self::progress::Progress;
#[cfg(feature = "readers")]
use self::tree::Tree;
use crate::define::{Base, BookBuilder, Catalog};
use crate::diag::{File, Problem, Report};

/// Mods that count as loaded in every book: Java Edition and its loaders. It is not with that
/// reader, since an archive's conditions are decided again even in a build without readers.
pub(crate) const IMPLIED_MODS: &[&str] =
    &["minecraft", "forge", "neoforge", "fabric", "fabricloader", "fabric-api"];

/// A source that has been read, and is ready to be stacked.
pub(crate) enum Loaded {
    Book(Box<BookBuilder>, File),
    /// A recipe book without `format`, which has no items of its own.
    #[cfg(feature = "readers")]
    PlainBook(Box<BookBuilder>, File),
    Catalog(Box<Base>, File),
    #[cfg(feature = "readers")]
    Packs(java::Contents),
    #[cfg(feature = "readers")]
    Bedrock(Vec<bedrock::Found>),
    /// For the caller to open.
    Archive(Vec<u8>, File),
    /// The report says why.
    Failed,
}

/// Reads a source of any kind. Its first bytes tell which.
pub(crate) fn load(input: Input, report: &mut Report) -> Loaded {
    let file = File::named(&input.name());
    #[cfg_attr(not(feature = "readers"), expect(unused_variables))]
    let read = |report: &mut Report| {
        #[cfg(feature = "readers")]
        if let Some(folder) = input.folder() {
            let (tree, instance) = java::find::list_folder(folder, &file, report)?;
            return packs_in(&tree, instance, report);
        }
        let bytes = input.into_bytes()?;
        if bytes.starts_with(&ARCHIVE_MAGIC) {
            return Ok(Loaded::Archive(bytes, file.clone()));
        }
        #[cfg(feature = "readers")]
        if bytes.starts_with(input::ZIP_MAGIC) {
            let tree = Tree::of_zip(&bytes, &file)?;
            return packs_in(&tree, java::find::instance_in_zip(&tree), report);
        }
        #[cfg(feature = "readers")]
        return Ok(match readers::read_json(bytes, &file, report, book_file::read) {
            Some((read, file)) if read.is_plain => Loaded::PlainBook(Box::new(read.book), file),
            Some((read, file)) => Loaded::Book(Box::new(read.book), file),
            None => Loaded::Failed,
        });
        #[cfg(not(feature = "readers"))]
        Err(Problem::general(
            "unsupported",
            "only archives can be read without craftdex's feature \"readers\"",
        ))
    };
    read(report).unwrap_or_else(|problem| failed(&file, problem, report))
}

#[cfg(feature = "readers")]
fn packs_in(tree: &Tree<'_>, instance: Option<String>, report: &mut Report) -> json::Read<Loaded> {
    let seems_bedrock =
        || instance.is_none() && bedrock::has_marks(tree) && !java::find::has_marks(tree);
    if bedrock::is_certain(tree) || seems_bedrock() {
        return bedrock::find(tree, report).map(Loaded::Bedrock);
    }
    java::find::in_tree(tree, instance, report).map(Loaded::Packs)
}

#[cfg(feature = "readers")]
pub(crate) fn load_catalog(input: Input, report: &mut Report) -> Loaded {
    let file = File::named(&input.name());
    let in_tree = |tree: Tree<'_>, report: &mut Report| {
        let loaded = match bedrock::server_data_root(&tree) {
            Some(root) => bedrock::catalog(&tree, root, report)?
                .map(|base| Loaded::Catalog(Box::new(base), file.clone())),
            None => java::reports::read(&tree, report)?
                .map(|catalog| Loaded::catalog(catalog, true, file.clone())),
        };
        Ok(loaded.unwrap_or(Loaded::Failed))
    };
    let read = |report: &mut Report| {
        if let Some(folder) = input.folder() {
            return in_tree(Tree::of_folder(folder, &file, |_| true, report)?, report);
        }
        let bytes = input.into_bytes()?;
        if bytes.starts_with(input::ZIP_MAGIC) {
            return in_tree(Tree::of_zip(&bytes, &file)?, report);
        }
        Ok(match readers::read_json(bytes, &file, report, book_file::catalog::read) {
            Some(((catalog, namespaced), file)) => Loaded::catalog(catalog, namespaced, file),
            None => Loaded::Failed,
        })
    };
    read(report).unwrap_or_else(|problem| failed(&file, problem, report))
}

fn failed(file: &File, problem: Problem, report: &mut Report) -> Loaded {
    report.error(file, problem);
    Loaded::Failed
}

impl Loaded {
    pub fn catalog(catalog: Catalog, namespaced: bool, file: File) -> Self {
        Self::Catalog(
            Box::new(Base { catalogs: vec![catalog], namespaced, ..Base::default() }),
            file,
        )
    }
}
