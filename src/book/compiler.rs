//! Turns sources into a book.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rayon::prelude::*;

use super::{Book, CompileError, Compiled};
use crate::archive::{self, OpenError};
use crate::define::{BookBuilder, Catalog, Draft, ItemDef};
use crate::diag::{File, Problem, Report};
use crate::index;
use crate::limits::MAX_ARCHIVE_BYTES;
use crate::link::{Linked, link, unlink};
use crate::model::Model;
use crate::source::{self, IMPLIED_MODS, Input, Loaded, Settings};

enum Source {
    Input(Input),
    #[cfg(feature = "readers")]
    CatalogInput(Input),
    Builder(Box<BookBuilder>),
    Catalog(Catalog),
    Book(Book),
}

impl Source {
    fn path(&self) -> Option<&Path> {
        match self {
            Self::Input(input) => input.path(),
            #[cfg(feature = "readers")]
            Self::CatalogInput(input) => input.path(),
            _ => None,
        }
    }
}

/// Compiles sources into a [`Book`]. Sources stack in the order given, and catalogs stand below
/// all.
///
/// The same sources give the same bytes, on any number of threads.
///
/// ```
/// use craftdex::Compiler;
/// use craftdex::define::{BookBuilder, RecipeDef};
///
/// let peg = RecipeDef::shapeless("peg", ["oak"]).result(("peg", 8));
/// let compiled = Compiler::new()
///     .source("tests/fixtures/sampler-1.cdx")
///     .builder(BookBuilder::new().recipe(peg))
///     .compile()?;
/// assert_eq!(compiled.report().overridden(), 1);
/// assert_eq!(compiled.book().recipe("peg")?.cells().len(), 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Default)]
#[must_use]
pub struct Compiler {
    catalogs: Vec<Source>,
    sources: Vec<Source>,
    mods: Vec<String>,
    strict: bool,
    settings: Settings,
}

impl Compiler {
    /// A compiler with no sources.
    pub fn new() -> Self {
        Self::default()
    }

    fn with(mut self, source: Source) -> Self {
        self.sources.push(source);
        self
    }

    /// Adds an archive or, with the feature `readers`, a book file or a data pack as a folder, ZIP
    /// or JAR.
    pub fn source(self, path: impl AsRef<Path>) -> Self {
        self.with(Source::Input(Input::Path(path.as_ref().to_owned())))
    }

    /// Adds the bytes of such a file. Diagnostics call it `name`.
    pub fn source_bytes(self, name: impl Into<String>, bytes: impl AsRef<[u8]>) -> Self {
        self.with(Source::Input(Input::Bytes(name.into(), bytes.as_ref().into())))
    }

    /// Adds a source written in Rust.
    pub fn builder(self, source: BookBuilder) -> Self {
        self.with(Source::Builder(Box::new(source)))
    }

    /// Adds a compiled book, as if its sources were given again.
    pub fn book(self, book: &Book) -> Self {
        self.with(Source::Book(book.clone()))
    }

    /// Adds a catalog of items, such as a server's registry. The last catalog that pins numbers
    /// decides all of them.
    pub fn catalog(mut self, items: impl IntoIterator<Item = ItemDef>) -> Self {
        self.catalogs.push(Source::Catalog(Catalog {
            items: items.into_iter().collect(),
            ..Catalog::default()
        }));
        self
    }

    /// The same, with an id and a version of its own. Saves of inventories and furnaces are tied to
    /// those, and then outlive a new version of the recipes.
    pub fn named_catalog(
        mut self,
        id: impl Into<String>,
        version: u32,
        items: impl IntoIterator<Item = ItemDef>,
    ) -> Self {
        let items = items.into_iter().collect();
        self.catalogs.push(Source::Catalog(Catalog {
            id: Some(id.into()),
            version: Some(version),
            items,
        }));
        self
    }

    /// Makes a broken file in a data pack an error. By default it is skipped with a warning.
    pub fn strict(self, strict: bool) -> Self {
        Self { strict, ..self }
    }

    /// Counts a mod as loaded, for the conditions in data packs.
    pub fn with_mod(mut self, id: impl Into<String>) -> Self {
        self.mods.push(id.into());
        self
    }

    /// Reads every source, and reports all of their problems in one run.
    pub fn compile(self) -> Result<Compiled, CompileError> {
        let mut report = Report::new(self.strict);
        let built = self
            .draft(&mut report)
            .and_then(|draft| link(draft, IMPLIED_MODS, &mut report))
            .and_then(|linked| seal(linked, &mut report));
        report.sort();
        match built {
            Some((book, sources)) => Ok(Compiled { book, report, sources }),
            None => Err(CompileError(Box::new(report))),
        }
    }

    /// For `build.rs`: compiles, and writes the archive that [`include_book!`](crate::include_book)
    /// embeds under `name`. Cargo shows the warnings, and runs the script again when a source
    /// changes.
    pub fn build_script(self, name: &str) -> Result<(), CompileError> {
        for path in self.catalogs.iter().chain(&self.sources).filter_map(Source::path) {
            println!("cargo::rerun-if-changed={}", path.display());
        }
        let compiled = self.compile();
        let report = compiled.as_ref().map_or_else(CompileError::report, Compiled::report);
        report.diagnostics().iter().for_each(|diagnostic| println!("cargo::warning={diagnostic}"));
        let Compiled { book, mut report, .. } = compiled?;
        let folder = std::env::var_os("OUT_DIR")
            .map(PathBuf::from)
            .ok_or_else(|| std::io::Error::other("OUT_DIR is not set, as it is in build.rs"));
        folder.and_then(|folder| book.save(folder.join(format!("{name}.cdx")))).map_err(|cause| {
            report.error(
                &File::named(name),
                Problem::general("unwritable", format!("the archive cannot be written: {cause}")),
            );
            CompileError(Box::new(report))
        })
    }

    /// Gives nothing if a source could not be read at all: linking would only report what it lacks.
    fn draft(self, report: &mut Report) -> Option<Draft> {
        let (strict, settings) = (self.strict, &self.settings);
        let load = |source: Source| {
            let mut part = Report::new(strict);
            let loaded = match source {
                Source::Input(input) => source::load(input, settings, &mut part),
                #[cfg(feature = "readers")]
                Source::CatalogInput(input) => source::load_catalog(input, &mut part),
                Source::Builder(builder) => Loaded::Book(builder, File::named("builder")),
                Source::Catalog(catalog) => Loaded::catalog(catalog, false, File::named("catalog")),
                Source::Book(book) => {
                    Loaded::Archive(book.as_bytes().into(), File::named(book.id()))
                }
            };
            (loaded, part)
        };
        let loaded: Vec<_> = self.catalogs.into_par_iter().chain(self.sources).map(load).collect();
        let (mut draft, mut whole) = (Draft::default(), true);
        #[cfg(feature = "readers")]
        let has_packs = loaded.iter().any(|(source, _)| matches!(source, Loaded::Pack(_)));
        draft.base.mods.extend(self.mods);
        for (source, part) in loaded {
            report.absorb(part);
            whole &= !matches!(source, Loaded::Failed);
            if let Some((bytes, file)) = source.stack_on(&mut draft, report)
                && let Err(cause) = stack_archive(bytes, &file, &mut draft, report)
            {
                report.error(&file, Problem::general("bad-archive", cause.to_string()));
                whole = false;
            }
        }
        #[cfg(feature = "readers")]
        if whole && !has_packs {
            settings.packs.warn_if_set(report);
        }
        if whole && draft.base.has_packs && draft.base.catalogs.is_empty() {
            let message = "without an item catalog (--items), stack sizes and durability are \
                unknown: all items stack to 64, and none can be repaired";
            report.warn(&File::default(), Problem::general("no-catalog", message));
        }
        whole.then_some(draft)
    }
}

/// Settings for book files, catalogs and data packs.
#[cfg(feature = "readers")]
impl Compiler {
    /// Adds a catalog file: ours, or minecraft-data's `items.json`.
    pub fn items(mut self, path: impl AsRef<Path>) -> Self {
        self.catalogs.push(Source::CatalogInput(Input::Path(path.as_ref().to_owned())));
        self
    }

    /// Adds the bytes of a catalog file. Diagnostics call it `name`.
    pub fn items_bytes(mut self, name: impl Into<String>, bytes: impl AsRef<[u8]>) -> Self {
        self.catalogs.push(Source::CatalogInput(Input::Bytes(name.into(), bytes.as_ref().into())));
        self
    }

    /// Sends the recipes of a type, such as a mod's own, to a station.
    pub fn alias(mut self, recipe_type: &str, station: impl Into<String>) -> Self {
        let recipe_type = crate::value::full_name(recipe_type, true).into_owned();
        self.settings.packs.aliases.insert(recipe_type, station.into());
        self
    }

    /// Selects the overlays of data packs. By default each pack gets the highest format that it
    /// supports.
    pub fn pack_format(mut self, format: u32) -> Self {
        self.settings.packs.format = Some(format);
        self
    }

    /// Calls `tell`, from any thread, with the number of pack files read and the number found so
    /// far.
    pub fn progress(mut self, tell: impl Fn(usize, usize) + Send + Sync + 'static) -> Self {
        self.settings.packs.progress = Some(Arc::new(source::java::Progress::new(tell)));
        self
    }
}

impl fmt::Debug for Compiler {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Compiler").field("sources", &self.sources.len()).finish_non_exhaustive()
    }
}

fn stack_archive(
    bytes: Vec<u8>,
    file: &File,
    draft: &mut Draft,
    report: &mut Report,
) -> Result<(), OpenError> {
    let book = Book::from_bytes(bytes)?;
    unlink(&book.views().model, book.views().definitions()?, file, draft, report);
    Ok(())
}

/// Indexes the tables, and opens the archive like any other, so that a fresh book and a loaded one
/// cannot differ.
fn seal(linked: Linked, report: &mut Report) -> Option<(Book, Vec<Arc<str>>)> {
    let Linked { tables, stations, definitions, sources } = linked;
    let build = move || -> Result<Book, Box<dyn std::error::Error>> {
        let model = Model::new(tables.view(), &stations)?;
        // The definitions keep their files' text alive, so they go as soon as they are written out.
        let write_definitions = move || serde_json::to_vec(&{ definitions });
        let (definitions, index) = rayon::join(write_definitions, || index::build(&model));
        let bytes = archive::write(tables, &stations, index, definitions?);
        let too_large =
            || format!("the archive would be over the limit of {} MiB", MAX_ARCHIVE_BYTES >> 20);
        Ok(Book::from_bytes(bytes.ok_or_else(too_large)?)?)
    };
    let fail = |cause: String| report.error(&File::default(), Problem::general("limit", cause));
    Some((build().map_err(|cause| cause.to_string()).map_err(fail).ok()?, sources))
}
