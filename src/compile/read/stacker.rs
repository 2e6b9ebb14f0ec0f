//! Stacks the sources that have been read. How a pack is read depends on all the others, so it is
//! shown them all first.

use std::sync::Arc;

use super::load::Loaded;
use super::progress::Progress;
use super::{bedrock, java};
use crate::compile::draft::Draft;
use crate::compile::report::Report;
use crate::define::{Base, Code, File, LegacyNames};

pub(crate) struct Stacker {
    java: Option<java::Packs>,
    /// Recorded server data names the items of every Bedrock pack, wherever it stands among them.
    legacy_names: LegacyNames,
    progress: Option<Arc<Progress>>,
    /// In one edition an item has a remainder, and in the other a recipe lists it. Together they
    /// would hand a bucket back twice.
    mixes_editions: bool,
}

impl Stacker {
    /// `draft` has only what the caller says. `is_whole` tells whether every source could be read.
    pub fn new(
        sources: Vec<&mut Loaded>,
        archives: Vec<(&Base, &File)>,
        settings: &java::Settings,
        is_whole: bool,
        draft: &mut Draft,
        report: &mut Report,
    ) -> Self {
        let mut bases = Vec::from_iter(archives.iter().map(|&(base, _)| base));
        let known = [&[&draft.base], &bases[..]].concat();
        let (mut java_packs, mut has_bedrock_packs) = (Vec::new(), false);
        for source in sources {
            match source {
                Loaded::Java(found) => java_packs.push(std::mem::take(found)),
                Loaded::Catalog(base, _) => bases.push(base),
                Loaded::Bedrock(packs) => {
                    has_bedrock_packs = true;
                    bases.extend(packs.iter().map(|pack| &pack.base));
                }
                Loaded::Book(..) | Loaded::PlainBook(..) | Loaded::Several(_) => {}
            }
        }
        let has_archive = |is_bedrock: bool| {
            let mut with_packs = archives.iter().filter(|(base, _)| base.has_packs);
            with_packs.any(|(base, _)| (base.bedrock.packs > 0) == is_bedrock)
        };
        let mixes_editions = (has_bedrock_packs || has_archive(true))
            && (!java_packs.is_empty() || has_archive(false));
        if is_whole && mixes_editions {
            let message = "packs of Java Edition and of Bedrock Edition cannot be in one book";
            report.error(&File::default(), Code::Unsupported.general(message));
        } else if is_whole && java_packs.is_empty() {
            settings.warn_if_set(report);
        }
        let java = (!java_packs.is_empty())
            .then(|| java::Packs::read(java_packs, &known, settings, report));

        let mut legacy_names = LegacyNames::default();
        bases.iter().for_each(|base| legacy_names.stack(base.bedrock.names.clone()));
        if has_bedrock_packs {
            let tables = bedrock::bundled(legacy_names != LegacyNames::default());
            legacy_names.stack(tables.bedrock.names.clone());
            draft.base.stack(tables, &File::named("bedrock-items.json"));
        }
        if legacy_names != LegacyNames::default() {
            archives.iter().for_each(|(base, file)| warn_of_stale_names(base, file, report));
        }
        Self { java, legacy_names, progress: settings.progress.clone(), mixes_editions }
    }

    pub fn stack(&mut self, source: Loaded, draft: &mut Draft, report: &mut Report) {
        draft.begin_book();
        self.stack_part(source, draft, report);
    }

    fn stack_part(&mut self, source: Loaded, draft: &mut Draft, report: &mut Report) {
        match source {
            Loaded::Book(book, file) => draft.add_to_book(*book, &file, report),
            Loaded::PlainBook(book, file) => {
                if draft.base.items.is_empty() && draft.base.catalog_items().next().is_none() {
                    let message = "a file without \"format\": \"craftdex-book-1\" is a plain \
                                   recipe book, which needs an item catalog (--items)";
                    report.error(&file, Code::NoCatalog.general(message));
                }
                draft.add_to_book(*book, &file, report);
            }
            Loaded::Several(books) => {
                books.into_iter().for_each(|it| self.stack_part(it, draft, report))
            }
            Loaded::Catalog(base, file) => draft.base.stack(*base, &file),
            Loaded::Java(_) => self.java.iter_mut().for_each(|java| java.stack_next(draft, report)),
            Loaded::Bedrock(packs) => {
                bedrock::stack(packs, &self.legacy_names, self.progress.as_deref(), draft, report)
            }
        }
    }

    /// Gives nothing if the sources cannot be one book.
    pub fn finish(self, mut draft: Draft) -> Option<Draft> {
        self.java.into_iter().for_each(|java| java.finish(&mut draft.base));
        if draft.base.bedrock.packs > 0 {
            bedrock::refuse_dropped(&mut draft);
        }
        (!self.mixes_editions).then_some(draft)
    }
}

/// Names are brought up to date as a pack is read, so it is too late for an archive's.
fn warn_of_stale_names(archive: &Base, file: &File, report: &mut Report) {
    if archive.bedrock.packs > 0 && archive.bedrock.names == LegacyNames::default() {
        let message = "this archive was compiled without the game's legacy names, so any of those \
                       in it stay as they are; compile it again from its packs";
        report.warn(file, Code::LegacyNames.general(message));
    }
}
