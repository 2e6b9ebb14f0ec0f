//! Sources stacked in order, before any name is resolved.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use ahash::RandomState;
use indexmap::IndexMap;

use super::report::Report;
use crate::define::{
    AbsentRecipe, Base, BookBuilder, Code, Entry, Family, File, ListedRecipe, Name, Origin, Problem,
};
use crate::limits::{MAX_FILE_BYTES, MAX_RECIPES};
use crate::value::{full_name, split_name};

#[derive(Clone, Debug, Default)]
pub(crate) struct Draft {
    pub base: Base,
    /// The names of those that gave recipes, in order.
    pub sources: Vec<Arc<str>>,
    /// In load order, with a gap where one was removed.
    entries: Vec<Option<Entry>>,
    /// By id. It is an `IndexMap` for its size: half that of a plain map.
    positions: IndexMap<Box<str>, DraftPosition, RandomState>,
    /// How many books have been stacked.
    books: u32,
    /// Where the recipes of the current run of consecutive packs begin. They are sorted together.
    run_start: Option<usize>,
    /// The last run that a book has ended. The game sorts all packs' recipes together, so the next
    /// run joins it.
    ended_run: Option<Range<usize>>,
    /// Pack files that can never become a recipe, kept until it is known whether a later pack
    /// overrides them or a condition disables them.
    unusable: BTreeMap<String, Entry>,
}

#[derive(Clone, Copy, Debug)]
struct DraftPosition {
    position: u32,
    /// The number of the last book that defined the id, to notice one that does so twice.
    book: u32,
}

/// The recipes of a finished draft, in book order.
pub(crate) struct Ordered {
    pub entries: Vec<Entry>,
    pub run_start: Option<usize>,
    /// Only if no run is open.
    pub ended_run: Option<Range<usize>>,
    pub unusable: Vec<Entry>,
}

impl Draft {
    pub fn add_book(&mut self, book: BookBuilder, file: &File, report: &mut Report) {
        self.begin_book();
        self.add_to_book(book, file, report);
    }

    pub fn begin_book(&mut self) {
        self.books += 1;
    }

    /// Adds one file of the book that was begun.
    pub fn add_to_book(&mut self, book: BookBuilder, file: &File, report: &mut Report) {
        self.base.stack(book.base, file);
        self.end_run();
        for id in book.remove {
            if self.remove(&self.known_id(&id.text), file) {
                report.disabled += 1;
            } else {
                let message = format!("there is no recipe {:?} to remove", id.text);
                report.warn(file, Code::UnknownRecipe.at(id.at, message));
            }
        }
        if let Err(problem) = check_size(&book.recipes) {
            return report.error(file, problem);
        }
        for listed in book.recipes {
            match listed {
                ListedRecipe::Recipe(recipe) => {
                    let file = file.for_part(&recipe.id.text);
                    self.add_own(Entry::plain(*recipe, Origin::Book, &file), report)
                }
                ListedRecipe::Deferred(id, recipe) => {
                    self.add_own(Entry::deferred(id, recipe, file), report)
                }
                ListedRecipe::Family(family) => match Family::expand(*family) {
                    Ok(recipes) => {
                        recipes.for_each(|(id, recipe)| {
                            let file = file.for_part(&id.text);
                            self.add_own(Entry::deferred(id, recipe, &file), report)
                        });
                    }
                    Err(problem) => report.error(file, problem),
                },
            }
        }
    }

    /// Adds a recipe of the book that is being stacked.
    fn add_own(&mut self, mut entry: Entry, report: &mut Report) {
        if self.base.namespaced {
            entry.id.text = self.known_id(&entry.id.text).into();
        }
        let Name { text: id, at } = &entry.id;
        if self.positions.get(id.as_str()).is_some_and(|place| place.book == self.books) {
            let message = format!("the recipe {id:?} is defined twice in this source");
            report.error(&entry.file, Code::DuplicateId.at(*at, message));
        }
        self.note_mod_of(&entry);
        self.add_entry(entry, report);
    }

    /// The id of the pack recipe that a book means by `id`, or else `id`.
    fn known_id(&self, id: &str) -> String {
        let full = full_name(id, self.base.namespaced);
        let is_known = self.positions.contains_key(&*full) || self.unusable.contains_key(&*full);
        if is_known && !self.positions.contains_key(id) { full.into_owned() } else { id.to_owned() }
    }

    /// A recipe in a mod's namespace shows that the mod is loaded, unless it asks whether it is.
    pub fn note_mod_of(&mut self, entry: &Entry) {
        if let Some((namespace, _)) = entry.id.text.split_once(':')
            && !self.base.java.mods.contains(namespace)
            && entry.needs_mod(namespace)
        {
            self.base.java.mods.insert(namespace.to_owned());
        }
    }

    pub fn add_entry(&mut self, mut entry: Entry, report: &mut Report) {
        if self.sources.last() != Some(entry.file.source()) {
            self.sources.push(entry.file.source().clone());
        }
        report.read += 1;
        let id = entry.id.text.as_str();
        if !entry.is_usable() {
            let overrides = self.remove(id, &entry.file);
            report.overridden += usize::from(overrides);
            if overrides && entry.is_stub() {
                entry.disable();
            }
            self.unusable.insert(entry.id.text.to_string(), entry);
        } else if let Some(place) = self.positions.get_mut(id) {
            report.overridden += 1;
            place.book = self.books;
            let (position, by) = (place.position as usize, entry.file.clone());
            let earlier = self.entries[position].replace(entry);
            self.note_removal(earlier, &by);
        } else {
            report.overridden += usize::from(self.unusable.remove(id).is_some());
            let place = DraftPosition { position: self.entries.len() as u32, book: self.books };
            self.positions.insert(id.into(), place);
            self.entries.push(Some(entry));
        }
    }

    pub fn take(&mut self, id: &str) -> Option<Entry> {
        match self.positions.swap_remove(id) {
            Some(place) => self.entries[place.position as usize].take(),
            None => self.unusable.remove(id),
        }
    }

    /// Tells whether there was a recipe to remove.
    fn remove(&mut self, id: &str, by: &File) -> bool {
        let earlier = self.take(id);
        self.note_removal(earlier, by)
    }

    /// The linker drops the note if the book ends up with such a recipe after all.
    fn note_removal(&mut self, earlier: Option<Entry>, by: &File) -> bool {
        let usable = earlier.as_ref().filter(|entry| entry.is_usable());
        let note =
            |entry: &Entry| AbsentRecipe::new(&entry.id.text, by.source(), None, entry.results());
        self.base.absent.extend(usable.map(note));
        earlier.is_some()
    }

    /// Switches off the recipes for which `is_hidden` holds.
    #[cfg(feature = "readers")]
    pub fn hide_recipes(
        &mut self,
        is_hidden: impl Fn(&Entry) -> bool,
        by: &File,
        report: &mut Report,
    ) {
        let entries = self.entries.iter().flatten().chain(self.unusable.values());
        let hidden = entries.filter(|entry| is_hidden(entry));
        let ids: Vec<_> = hidden.map(|entry| entry.id.text.clone()).collect();
        report.disabled += ids.iter().filter(|id| self.remove(id, by)).count();
    }

    #[cfg(feature = "readers")]
    pub fn file_of(&self, id: &str) -> Option<&File> {
        Some(&self.entries[self.positions.get(id)?.position as usize].as_ref()?.file)
    }

    #[cfg(feature = "readers")]
    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.entries.iter().flatten()
    }

    /// Lets a recipe be skipped after all.
    #[cfg(feature = "readers")]
    pub fn refuse(&mut self, id: &str, why: crate::define::Refusal) {
        let Some(entry) = self.take(id) else { return };
        let why = crate::define::Refusal { results: entry.results(), ..why };
        let choices = vec![crate::define::Choice::always(Err(why))];
        self.unusable
            .insert(id.to_owned(), Entry::new(entry.id, choices, entry.origin, entry.file));
    }

    /// Begins a run of packs, unless one is under way.
    pub fn begin_run(&mut self) {
        self.run_start.get_or_insert(self.entries.len());
    }

    /// Sorts the open run, and tells where it then lies. Books between it and a run that it joins
    /// come after both.
    fn close_run(&mut self) -> Option<Range<usize>> {
        let mut run = self.run_start.take()?..self.entries.len();
        if let Some(earlier) = self.ended_run.take() {
            self.entries[earlier.end..].rotate_right(run.len());
            run = earlier.start..earlier.end + run.len();
        }
        sort_run(&mut self.entries[run.clone()]);
        Some(run)
    }

    pub fn end_run(&mut self) {
        let Some(run @ Range { start, .. }) = self.close_run() else { return };
        self.ended_run = Some(run);
        for (position, entry) in self.entries.iter().enumerate().skip(start) {
            let id = entry.as_ref().map(|entry| entry.id.text.as_str());
            if let Some(place) = id.and_then(|id| self.positions.get_mut(id)) {
                place.position = position as u32;
            }
        }
    }

    pub fn finish(mut self) -> (Base, Ordered) {
        let live = |entries: &[Option<Entry>]| entries.iter().flatten().count();
        let (open, end) = (self.close_run(), self.entries.len());
        let run_start =
            open.clone().filter(|run| run.end == end).map(|run| live(&self.entries[..run.start]));
        let ended_run = open.or(self.ended_run).filter(|_| run_start.is_none());
        let ended_run =
            ended_run.map(|run| live(&self.entries[..run.start])..live(&self.entries[..run.end]));
        // Unlike `flatten`, `filter_map` lets the list be collected in place.
        #[expect(clippy::filter_map_identity)]
        let entries = self.entries.into_iter().filter_map(|entry| entry).collect();
        let unusable = self.unusable.into_values().collect();
        (self.base, Ordered { entries, run_start, ended_run, unusable })
    }
}

/// Refuses a source that would expand past a limit, before any of it is expanded.
fn check_size(recipes: &[ListedRecipe]) -> Result<(), Problem> {
    let families = || recipes.iter().filter_map(ListedRecipe::as_family);
    let singles = recipes.len() - families().count();
    let total = families().map(Family::len).fold(singles, usize::saturating_add);
    if total > MAX_RECIPES {
        let message = format!("this source expands to {total} recipes; the limit is {MAX_RECIPES}");
        return Err(Code::Limit.general(message));
    }
    if families().map(Family::expanded_bytes).fold(0, u64::saturating_add) > MAX_FILE_BYTES {
        let limit = MAX_FILE_BYTES >> 20;
        let message = format!("written out, its families are over the limit of {limit} MiB");
        return Err(Code::Limit.general(message));
    }
    Ok(())
}

/// Files have no order of their own, so a run of packs is sorted: by path, and then by namespace.
fn sort_run(run: &mut [Option<Entry>]) {
    run.sort_by_cached_key(|entry| {
        let (namespace, path) = split_name(&entry.as_ref()?.id.text);
        Some([path, "\0", namespace].concat())
    });
}
