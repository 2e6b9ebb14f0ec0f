//! Turns sources into a book.

use std::fmt;
use std::path::{Path, PathBuf};

use super::compiled::{CompileError, Compiled};
use super::game_facts::JAVA;
use super::input::{Purpose, Source, SourceBytes};
use super::link::{Linked, link};
use super::loose::{LooseRecipe, link_the_sound_ones};
use super::report::Report;
use super::stacking::Sources;
use crate::book::Book;
use crate::define::{BookBuilder, Catalog, Code, File, ItemDef, RecipeDef};
use crate::limits::MAX_ARCHIVE_BYTES;
use crate::plan;
use crate::store::archive::Texts;
use crate::store::{Model, Views, archive, index};
use crate::value::id::MoveNo;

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
    pub(super) sources: Sources,
    strict: bool,
    denies_warnings: bool,
}

impl Compiler {
    /// A compiler with no sources.
    pub fn new() -> Self {
        Self::default()
    }

    fn with(mut self, source: Source) -> Self {
        self.sources.others.push(source);
        self
    }

    /// Adds an archive or, with the feature `readers`, a book file or anything that holds data
    /// packs: a folder, a ZIP, a mod's or the game's jar, an instance, or a folder of packs. So
    /// are Bedrock Edition's behaviour packs, add-ons and recorded server data.
    pub fn source(self, path: impl AsRef<Path>) -> Self {
        self.with(Source::Input {
            input: SourceBytes::Path(path.as_ref().to_owned()),
            purpose: Purpose::Recipes,
        })
    }

    /// Adds the bytes of such a file. Diagnostics call it `name`. A ZIP under a name that ends in
    /// `/` is read as a folder with those contents, for a host that has no file system.
    pub fn source_bytes(self, name: impl Into<String>, bytes: impl AsRef<[u8]>) -> Self {
        let input = SourceBytes::Bytes(name.into(), bytes.as_ref().into());
        self.with(Source::Input { input, purpose: Purpose::Recipes })
    }

    /// Adds a source written in Rust.
    pub fn builder(self, source: BookBuilder) -> Self {
        self.with(Source::Builder(Box::new(source)))
    }

    /// Adds one recipe, above all sources. If it is faulty, it is skipped with a warning whose
    /// [`file`](crate::Diagnostic::file) is its id, and the rest still compile.
    pub fn recipe(mut self, recipe: RecipeDef) -> Self {
        self.sources.loose.push(LooseRecipe::Typed(Box::new(recipe)));
        self
    }

    /// Adds a compiled book, as if its sources were given again.
    pub fn book(self, book: &Book) -> Self {
        self.with(Source::Book(book.clone()))
    }

    /// Adds a catalog of items, such as a server's registry. The last catalog that pins numbers
    /// decides all of them.
    pub fn catalog(mut self, items: impl IntoIterator<Item = ItemDef>) -> Self {
        self.sources.catalogs.push(Source::Catalog(Catalog {
            items: items.into_iter().collect(),
            ..Catalog::default()
        }));
        self
    }

    /// Adds a catalog with an id and a version of its own. Saves of inventories and furnaces are
    /// tied to those, and then outlive a new version of the recipes.
    pub fn named_catalog(
        mut self,
        id: impl Into<String>,
        version: u32,
        items: impl IntoIterator<Item = ItemDef>,
    ) -> Self {
        let items = items.into_iter().collect();
        self.sources.catalogs.push(Source::Catalog(Catalog {
            id: Some(id.into()),
            version: Some(version),
            items,
            is_complete: false,
        }));
        self
    }

    /// Makes a broken file in a data pack an error. By default it is skipped with a warning.
    pub fn strict(self, strict: bool) -> Self {
        Self { strict, ..self }
    }

    /// Makes every warning an error.
    pub fn deny_warnings(self, denies_warnings: bool) -> Self {
        Self { denies_warnings, ..self }
    }

    /// Takes the catalogs for all the items that there are, as a server's registry is. Tags lose
    /// every other item, and a recipe that needs or makes one is skipped.
    pub fn closed_catalog(mut self, is_closed: bool) -> Self {
        self.sources.base.catalog_is_closed = is_closed;
        self
    }

    /// Takes a tag that no source defines as empty where a data pack names it, without a warning.
    /// That is for a look at a mod without the game below it.
    pub fn allow_undefined_tags(mut self, allows: bool) -> Self {
        self.sources.base.allows_undefined_tags = allows;
        self
    }

    /// Counts a mod as loaded, for the conditions in data packs. It is given as `ID`, or as
    /// `ID@VERSION` to choose the mappings of that version.
    pub fn with_mod(mut self, id: impl Into<String>) -> Self {
        let (java, stated) = (&mut self.sources.base.java, id.into());
        let (id, version) = stated.split_once('@').unzip();
        let id = id.unwrap_or(&stated).to_owned();
        java.mod_versions.extend(version.map(|version| (id.clone(), version.to_owned())));
        java.mods.insert(id);
        self
    }

    /// Reads every source, and reports all of their problems in one run.
    pub fn compile(self) -> Result<Compiled, CompileError> {
        let mut report = Report::new(self.strict);
        let has_loose = !self.sources.loose.is_empty();
        let linked = self.sources.draft(&mut report).and_then(|draft| match has_loose {
            true => link_the_sound_ones(draft, &mut report),
            false => link(draft, &JAVA, &mut report),
        });
        if self.denies_warnings {
            report.deny_warnings();
        }
        report.finish();
        let Some(mut linked) = linked.filter(|_| !report.failed) else {
            return Err(CompileError(Box::new(report)));
        };
        let places = std::mem::take(&mut linked.places);
        let source_ranks = std::mem::take(&mut linked.source_ranks);
        let order_is_open = linked.definitions.base.java.order_is_open == Some(true);
        let has_packs = linked.definitions.base.has_packs;
        let tags = linked.definitions.base.tags.iter();
        let tag_files = tags.map(|def| (def.id.clone(), def.file.place().clone())).collect();
        match seal(linked, plan::ways::for_archive) {
            Ok(book) => Ok(Compiled {
                book,
                report,
                places,
                tag_files,
                source_ranks,
                order_is_open,
                has_packs,
            }),
            Err(cause) => {
                report.error(&File::default(), Code::Limit.general(cause.to_string()));
                Err(CompileError(Box::new(report)))
            }
        }
    }

    /// For `build.rs`: compiles, and writes the archive that [`include_book!`](crate::include_book)
    /// embeds under `name`. Cargo shows the warnings, and runs the script again when a source
    /// changes.
    pub fn build_script(self, name: &str) -> Result<(), CompileError> {
        for path in self.sources.paths() {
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
                Code::Unwritable.general(format!("the archive cannot be written: {cause}")),
            );
            CompileError(Box::new(report))
        })
    }
}

impl fmt::Debug for Compiler {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Compiler")
            .field("sources", &self.sources.others.len())
            .finish_non_exhaustive()
    }
}

/// Indexes the tables, and opens the archive like any other, so that a fresh book and a loaded one
/// cannot differ.
pub(super) fn seal(
    linked: Linked,
    usual_ways: fn(&Views<'_>) -> Vec<MoveNo>,
) -> Result<Book, Box<dyn std::error::Error>> {
    let Linked { tables, added, definitions, .. } = linked;
    let model = Model::new(tables.view(), &added)?;
    // The definitions keep their files' text alive, so they go as soon as they are written out.
    let write_definitions = move || Texts::of(&{ definitions });
    let work_out = || {
        let index = index::build(&model);
        let ways = usual_ways(&Views::of_tables(model, index.view()));
        (index, ways)
    };
    let (texts, (index, ways)) = rayon::join(write_definitions, work_out);
    let bytes = archive::write(tables, &added, index, &ways, texts?);
    let too_large =
        || format!("the archive would be over the limit of {} MiB", MAX_ARCHIVE_BYTES >> 20);
    Ok(Book::from_bytes(bytes.ok_or_else(too_large)?)?)
}
