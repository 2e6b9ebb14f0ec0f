//! Book files, catalogs, data packs and archives, read into a draft.

#[cfg(feature = "readers")]
pub(crate) mod book_file;
mod input;
#[cfg(feature = "readers")]
pub(crate) mod java;
#[cfg(feature = "readers")]
mod json;
#[cfg(feature = "readers")]
mod readers;

pub(crate) use self::input::{ARCHIVE_MAGIC, Input};
use crate::define::{Base, BookBuilder, Catalog, Draft};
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
    Pack(java::Pack),
    /// For the caller to open.
    Archive(Vec<u8>, File),
    /// The report says why.
    Failed,
}

/// How sources are read.
#[derive(Default)]
pub(crate) struct Settings {
    #[cfg(feature = "readers")]
    pub packs: java::Settings,
}

/// Reads a source of any kind. Its first bytes tell which.
#[cfg_attr(not(feature = "readers"), expect(unused_variables))]
pub(crate) fn load(input: Input, settings: &Settings, report: &mut Report) -> Loaded {
    let file = File::named(&input.name());
    let read = |report: &mut Report| {
        #[cfg(feature = "readers")]
        if let Some(folder) = input.folder() {
            return java::read_folder(folder, &file, &settings.packs, report).map(Loaded::Pack);
        }
        let bytes = input.into_bytes()?;
        if bytes.starts_with(&ARCHIVE_MAGIC) {
            return Ok(Loaded::Archive(bytes, file.clone()));
        }
        #[cfg(feature = "readers")]
        if bytes.starts_with(input::ZIP_MAGIC) {
            return java::read_zip(&bytes, &file, &settings.packs, report).map(Loaded::Pack);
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
pub(crate) fn load_catalog(input: Input, report: &mut Report) -> Loaded {
    let file = File::named(&input.name());
    match input.into_bytes() {
        Ok(bytes) => readers::read_json(bytes, &file, report, book_file::catalog::read)
            .map_or(Loaded::Failed, |((catalog, namespaced), file)| {
                Loaded::catalog(catalog, namespaced, file)
            }),
        Err(problem) => failed(&file, problem, report),
    }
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

    /// Catalogs must come first. Returns an archive, which only the caller can open.
    pub fn stack_on(self, draft: &mut Draft, report: &mut Report) -> Option<(Vec<u8>, File)> {
        match self {
            Self::Book(book, file) => draft.add_book(*book, &file, report),
            #[cfg(feature = "readers")]
            Self::PlainBook(book, file) => {
                if draft.base.items.is_empty() && draft.base.catalog_items().next().is_none() {
                    let message = "a file without \"format\": \"craftdex-book-1\" is a plain \
                                   recipe book, which needs an item catalog (--items)";
                    report.error(&file, Problem::general("no-catalog", message));
                }
                draft.add_book(*book, &file, report);
            }
            Self::Catalog(base, file) => draft.base.stack(*base, &file),
            #[cfg(feature = "readers")]
            Self::Pack(pack) => pack.stack_on(draft, report),
            Self::Archive(bytes, file) => return Some((bytes, file)),
            Self::Failed => {}
        }
        None
    }
}
