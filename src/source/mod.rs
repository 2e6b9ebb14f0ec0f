//! Book files, catalogs, data packs and archives, read into a draft.

#[cfg(feature = "readers")]
mod book_file;
#[cfg(feature = "readers")]
mod catalog;
#[cfg(feature = "readers")]
mod json;
#[cfg(feature = "readers")]
pub(crate) mod pack;
#[cfg(feature = "readers")]
mod plain_book;

use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::limits::{MAX_ARCHIVE_BYTES, MAX_FILE_BYTES};
use crate::model::define::builder::BookBuilder;
use crate::model::diagnostic::{File, Problem, Spot};
use crate::model::draft::{Base, Catalog, Draft};
use crate::model::report::Report;

const ZIP_MAGIC: &[u8] = b"PK";
/// How an archive starts.
pub(crate) const ARCHIVE_MAGIC: [u8; 8] = *b"CRAFTDEX";

/// Where a source's bytes are.
#[derive(Clone, Debug)]
pub(crate) enum Input {
    Path(PathBuf),
    Bytes(String, Arc<[u8]>),
}

/// A source that has been read, and is ready to be stacked.
pub(crate) enum Loaded {
    Book(Box<BookBuilder>, File),
    /// A recipe book without `format`, which has no items of its own.
    #[cfg(feature = "readers")]
    PlainBook(Box<BookBuilder>, File),
    Catalog(Box<Base>, File),
    #[cfg(feature = "readers")]
    Pack(pack::Pack),
    /// For the caller to open.
    Archive(Arc<[u8]>, File),
    /// The report says why.
    Failed,
}

/// How sources are read.
#[derive(Default)]
pub(crate) struct Settings {
    #[cfg(feature = "readers")]
    pub packs: pack::Settings,
}

impl Input {
    fn name(&self) -> String {
        match self {
            Self::Path(path) => path.display().to_string(),
            Self::Bytes(name, _) => name.clone(),
        }
    }

    fn bytes(&self) -> Result<Arc<[u8]>, Problem> {
        match self {
            Self::Path(path) => read_file(path).map(Arc::from),
            Self::Bytes(_, bytes) => check_size(bytes, bytes.len() as u64).map(|_| bytes.clone()),
        }
    }

    #[cfg_attr(not(feature = "readers"), expect(unused_variables))]
    pub fn load(&self, settings: &Settings, report: &mut Report) -> Loaded {
        let file = File::named(&self.name());
        #[cfg(feature = "readers")]
        if let Self::Path(path) = self
            && path.is_dir()
        {
            return or_failed(pack::read_folder(path, &file, &settings.packs, report).map(Loaded::Pack), &file, report);
        }
        let loaded = self.bytes().and_then(|bytes| match bytes {
            _ if bytes.starts_with(&ARCHIVE_MAGIC) => Ok(Loaded::Archive(bytes, file.clone())),
            #[cfg(feature = "readers")]
            _ if bytes.starts_with(ZIP_MAGIC) => {
                pack::read_zip(&bytes, &file, &settings.packs, report).map(Loaded::Pack)
            }
            #[cfg(feature = "readers")]
            _ => Ok(json::read_file(&bytes, &file, report, book_file::read)),
            #[cfg(not(feature = "readers"))]
            _ => Err(Problem::new(
                "unsupported",
                Spot(None),
                "only archives can be read without craftdex's feature \"readers\"",
            )),
        });
        or_failed(loaded, &file, report)
    }

    #[cfg(feature = "readers")]
    pub fn load_catalog(&self, report: &mut Report) -> Loaded {
        let file = File::named(&self.name());
        let loaded = self.bytes().map(|bytes| json::read_file(&bytes, &file, report, catalog::read));
        or_failed(loaded, &file, report)
    }
}

fn or_failed(loaded: Result<Loaded, Problem>, file: &File, report: &mut Report) -> Loaded {
    loaded.unwrap_or_else(|problem| {
        report.error(file, problem);
        Loaded::Failed
    })
}

fn unreadable(cause: impl std::fmt::Display) -> Problem {
    Problem::new("unreadable", Spot(None), format!("cannot be read: {cause}"))
}

/// Returns the limit for a file that starts like this one.
fn check_size(start: &[u8], size: u64) -> Result<u64, Problem> {
    let limit = if start.starts_with(ZIP_MAGIC) || start.starts_with(&ARCHIVE_MAGIC) {
        MAX_ARCHIVE_BYTES
    } else {
        MAX_FILE_BYTES
    };
    if size > limit {
        Err(Problem::new("limit", Spot(None), format!("the file is over the limit of {} MiB", limit >> 20)))
    } else {
        Ok(limit)
    }
}

fn read_file(path: &Path) -> Result<Vec<u8>, Problem> {
    let (file, mut bytes) = (std::fs::File::open(path).map_err(unreadable)?, Vec::new());
    (&file).take(ARCHIVE_MAGIC.len() as u64).read_to_end(&mut bytes).map_err(unreadable)?;
    let limit = check_size(&bytes, file.metadata().map_err(unreadable)?.len())?;
    // A pipe has no size until it is read.
    file.take(limit).read_to_end(&mut bytes).map_err(unreadable)?;
    check_size(&bytes, bytes.len() as u64).map(|_| bytes)
}

impl Loaded {
    pub fn catalog(catalog: Catalog, namespaced: bool, file: File) -> Self {
        Self::Catalog(Box::new(Base { catalogs: vec![catalog], namespaced, ..Base::default() }), file)
    }

    /// Catalogs must come first. Returns an archive, which only the caller can open.
    pub fn stack_on(self, draft: &mut Draft, report: &mut Report) -> Option<(Arc<[u8]>, File)> {
        match self {
            Self::Book(book, file) => draft.add_book(*book, &file, report),
            #[cfg(feature = "readers")]
            Self::PlainBook(book, file) => {
                if draft.base.items.is_empty() && draft.base.catalogs.iter().all(|catalog| catalog.items.is_empty()) {
                    let message = "a file without \"format\": \"craftdex-book-1\" is a plain recipe book, which needs an item catalog (--items)";
                    report.error(&file, Problem::new("no-catalog", Spot(None), message));
                }
                draft.add_book(*book, &file, report);
            }
            Self::Catalog(base, file) => draft.add_base(*base, &file),
            #[cfg(feature = "readers")]
            Self::Pack(pack) => pack.stack_on(draft, report),
            Self::Archive(bytes, file) => return Some((bytes, file)),
            Self::Failed => {}
        }
        None
    }
}
