//! Reads a compiler's sources on all threads, and stacks them in order.

#[cfg(feature = "readers")]
use std::collections::BTreeSet;
use std::path::Path;

use rayon::prelude::*;

use super::Book;
use crate::archive::OpenError;
#[cfg(feature = "readers")]
use crate::define::LegacyNames;
use crate::define::{Base, BookBuilder, Catalog, Draft};
use crate::diag::{File, Problem, Report};
use crate::link::{Definitions, unlink};
use crate::source::{self, Input, Loaded};
#[cfg(feature = "readers")]
use crate::source::{bedrock, java};

pub(super) enum Source {
    Input(Input),
    #[cfg(feature = "readers")]
    CatalogInput(Input),
    Builder(Box<BookBuilder>),
    Catalog(Catalog),
    Book(Book),
}

impl Source {
    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::Input(input) => input.path(),
            #[cfg(feature = "readers")]
            Self::CatalogInput(input) => input.path(),
            _ => None,
        }
    }

    fn load(self, report: &mut Report) -> Part {
        let loaded = match self {
            Self::Input(input) => source::load(input, report),
            #[cfg(feature = "readers")]
            Self::CatalogInput(input) => source::load_catalog(input, report),
            Self::Builder(builder) => Loaded::Book(builder, File::named("builder")),
            Self::Catalog(catalog) => Loaded::catalog(catalog, false, File::named("catalog")),
            Self::Book(book) => return Part::of_archive(File::named(book.id()), Ok(book), report),
        };
        match loaded {
            Loaded::Archive(bytes, file) => Part::of_archive(file, Book::from_bytes(bytes), report),
            loaded => Part::Loaded(loaded),
        }
    }
}

enum Part {
    Loaded(Loaded),
    Archive(Book, Box<Definitions>, File),
}

impl Part {
    fn of_archive(file: File, book: Result<Book, OpenError>, report: &mut Report) -> Self {
        match book.and_then(|book| Ok((book.views().definitions()?, book))) {
            Ok((definitions, book)) => Self::Archive(book, Box::new(definitions), file),
            Err(cause) => {
                report.error(&file, Problem::general("bad-archive", cause.to_string()));
                Self::Loaded(Loaded::Failed)
            }
        }
    }
}

#[derive(Default)]
pub(super) struct Sources {
    pub catalogs: Vec<Source>,
    pub others: Vec<Source>,
    /// What the caller says of the whole book.
    pub base: Base,
    #[cfg(feature = "readers")]
    pub packs: java::Settings,
}

impl Sources {
    pub fn mapping_paths(&self) -> impl Iterator<Item = &Path> {
        #[cfg(feature = "readers")]
        return self.packs.mappings.iter().filter_map(Input::path);
        #[cfg(not(feature = "readers"))]
        std::iter::empty()
    }
    /// Gives nothing if a source could not be read at all: linking would only report what it lacks.
    pub fn draft(self, report: &mut Report) -> Option<Draft> {
        let load = |source: Source| {
            let mut told = report.part();
            (source.load(&mut told), told)
        };
        #[cfg_attr(not(feature = "readers"), expect(unused_mut))]
        let mut parts: Vec<_> =
            self.catalogs.into_par_iter().chain(self.others).map(load).collect();
        let is_whole = !parts.iter().any(|(part, _)| matches!(part, Part::Loaded(Loaded::Failed)));
        #[cfg(feature = "readers")]
        add_bedrock_tables(&mut parts, report);
        #[cfg(feature = "readers")]
        let (is_whole, names) =
            (is_whole && is_of_one_edition(&parts, report), legacy_names(&parts));
        #[cfg(feature = "readers")]
        let mut packs = read_packs(&mut parts, &self.base, &self.packs, is_whole, report);
        let mut draft = Draft::default();
        draft.base = self.base;
        for (part, told) in parts {
            report.absorb(told);
            match part {
                Part::Archive(book, definitions, file) => {
                    #[cfg(feature = "readers")]
                    warn_of_stale_names(&definitions.base, &names, &file, report);
                    unlink(&book.views().model, *definitions, &file, &mut draft, report)
                }
                Part::Loaded(Loaded::Book(book, file)) => draft.add_book(*book, &file, report),
                #[cfg(feature = "readers")]
                Part::Loaded(Loaded::PlainBook(book, file)) => {
                    add_plain(*book, &file, &mut draft, report)
                }
                Part::Loaded(Loaded::Catalog(base, file)) => draft.base.stack(*base, &file),
                #[cfg(feature = "readers")]
                Part::Loaded(Loaded::Packs(_)) => {
                    packs.iter_mut().for_each(|packs| packs.stack_next(&mut draft, report))
                }
                #[cfg(feature = "readers")]
                Part::Loaded(Loaded::Bedrock(found)) => bedrock::stack(
                    found,
                    &names,
                    self.packs.progress.as_deref(),
                    &mut draft,
                    report,
                ),
                Part::Loaded(Loaded::Archive(..) | Loaded::Failed) => {}
            }
        }
        #[cfg(feature = "readers")]
        packs.into_iter().for_each(|packs| packs.finish(&mut draft.base));
        is_whole.then_some(draft)
    }
}

/// Takes the packs out of all parts, since how one is read depends on the others.
#[cfg(feature = "readers")]
fn read_packs(
    parts: &mut [(Part, Report)],
    given: &Base,
    settings: &java::Settings,
    is_whole: bool,
    report: &mut Report,
) -> Option<java::Packs> {
    let (mut contents, mut known) = (Vec::new(), vec![given]);
    for (part, _) in parts {
        match part {
            Part::Loaded(Loaded::Packs(found)) => contents.push(std::mem::take(found)),
            Part::Archive(_, definitions, _) => known.push(&definitions.base),
            Part::Loaded(_) => {}
        }
    }
    if contents.is_empty() && is_whole {
        settings.warn_if_set(report);
    }
    (!contents.is_empty()).then(|| java::Packs::read(contents, &known, settings, report))
}

/// Puts the bundled tables below all parts, if any of those has Bedrock packs to read.
#[cfg(feature = "readers")]
fn add_bedrock_tables(parts: &mut Vec<(Part, Report)>, report: &Report) {
    if parts.iter().any(|(part, _)| matches!(part, Part::Loaded(Loaded::Bedrock(_)))) {
        let tables = bedrock::bundled(legacy_names(parts) != LegacyNames::default());
        let tables = Loaded::Catalog(Box::new(tables), File::named("bedrock-items.json"));
        parts.insert(0, (Part::Loaded(tables), report.part()));
    }
}

/// Recorded server data names the items of every Bedrock pack, wherever it stands among them.
#[cfg(feature = "readers")]
fn legacy_names(parts: &[(Part, Report)]) -> LegacyNames {
    let mut names = LegacyNames::default();
    for (part, _) in parts {
        let bases = match part {
            Part::Archive(_, definitions, _) => vec![&definitions.base],
            Part::Loaded(Loaded::Catalog(base, _)) => vec![&**base],
            Part::Loaded(Loaded::Bedrock(found)) => found.iter().map(|pack| &pack.base).collect(),
            Part::Loaded(_) => Vec::new(),
        };
        bases.into_iter().for_each(|base| names.stack(base.bedrock.names.clone()));
    }
    names
}

/// Names are brought up to date as a pack is read, so it is too late for an archive's.
#[cfg(feature = "readers")]
fn warn_of_stale_names(archived: &Base, names: &LegacyNames, file: &File, report: &mut Report) {
    let none = LegacyNames::default();
    if archived.bedrock.packs > 0 && archived.bedrock.names == none && *names != none {
        let message = "this archive was compiled without the game's legacy names, so any of those \
                       in it stay as they are; compile it again from its packs";
        report.warn(file, Problem::general("legacy-names", message));
    }
}

/// In one edition an item has a remainder, and in the other a recipe lists it. Together they would
/// hand a bucket back twice.
#[cfg(feature = "readers")]
fn is_of_one_edition(parts: &[(Part, Report)], report: &mut Report) -> bool {
    let is_bedrock = |(part, _): &(Part, Report)| match part {
        Part::Archive(_, kept, _) => kept.base.has_packs.then_some(kept.base.bedrock.packs > 0),
        Part::Loaded(Loaded::Packs(_)) => Some(false),
        Part::Loaded(Loaded::Bedrock(_)) => Some(true),
        Part::Loaded(_) => None,
    };
    let editions: BTreeSet<bool> = parts.iter().filter_map(is_bedrock).collect();
    if editions.len() > 1 {
        let message = "packs of Java Edition and of Bedrock Edition cannot be in one book";
        report.error(&File::default(), Problem::general("unsupported", message));
    }
    editions.len() <= 1
}

#[cfg(feature = "readers")]
fn add_plain(book: BookBuilder, file: &File, draft: &mut Draft, report: &mut Report) {
    if draft.base.items.is_empty() && draft.base.catalog_items().next().is_none() {
        let message = "a file without \"format\": \"craftdex-book-1\" is a plain recipe book, \
                       which needs an item catalog (--items)";
        report.error(file, Problem::general("no-catalog", message));
    }
    draft.add_book(book, file, report);
}
