//! Java Edition data packs and mods, from folders and ZIPs. `docs/data-packs.md` says what is read.

mod condition;
mod files;
mod ingredient;
mod layout;
mod meta;
mod recipe;
mod slips;
mod stack;
mod tab;
mod tag;

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use ahash::AHashSet;
use rayon::prelude::*;

use self::files::{Files, Folder, Zip};
use self::layout::{Kind, Located};
use self::meta::{Filter, Meta};
use super::json::{self, Node, Read};
use super::{Loaded, book_file};
use crate::limits::MAX_UNPACKED_BYTES;
use crate::model::define::entry::{Choice, Condition, Entry, Origin};
use crate::model::define::ingredient::Name;
use crate::model::define::tag::TagDef;
use crate::model::diagnostic::{File, Problem, Spot};
use crate::model::draft::{Base, Draft};
use crate::model::report::Report;
use crate::model::rule::Dialect;

/// What packs leave to the game's code.
const JAVA_DEFAULTS: &[u8] = include_bytes!("../../../data/java-defaults.json");
/// The first pack format with item components.
const COMPONENTS_FORMAT: u32 = 33;

#[derive(Clone, Default)]
pub(crate) struct Settings {
    /// Selects overlays.
    pub format: Option<u32>,
    /// From a recipe type to a station.
    pub aliases: BTreeMap<String, String>,
    pub progress: Option<Arc<Progress>>,
}

/// Tells the host how many files have been read, and how many have been found so far.
pub(crate) struct Progress {
    pub done: AtomicUsize,
    pub found: AtomicUsize,
    pub tell: Box<dyn Fn(usize, usize) + Send + Sync>,
}

pub(crate) struct Pack {
    filter: Filter,
    dialect: Option<Dialect>,
    tags: Vec<TagDef>,
    entries: Vec<Entry>,
}

impl Pack {
    pub fn stack_on(self, draft: &mut Draft, report: &mut Report) {
        if !draft.base.has_packs {
            let named = File::named("java-defaults.json");
            if let Loaded::Book(defaults, file) = json::read_file(JAVA_DEFAULTS, &named, report, book_file::read) {
                draft.add_defaults_below(*defaults, &file);
            }
        }
        if !self.filter.is_empty() {
            draft.hide_files(|namespace, path| self.filter.hides(namespace, path), report);
        }
        let dialect = draft.base.dialect.or(self.dialect);
        draft.add_base(Base { dialect, namespaced: true, has_packs: true, ..Base::default() }, &File::default());
        draft.base.tags.extend(self.tags);
        draft.begin_run();
        self.entries.into_iter().for_each(|entry| draft.add_entry(entry, report));
    }
}

pub(super) fn read_folder(path: &Path, named: &File, settings: &Settings, report: &mut Report) -> Read<Pack> {
    read(Folder::open(path, named, report)?, named, settings, report)
}

pub(super) fn read_zip(bytes: &[u8], named: &File, settings: &Settings, report: &mut Report) -> Read<Pack> {
    read(Zip::open(bytes)?, named, settings, report)
}

/// What one file gave.
struct Parsed {
    file: File,
    warnings: Vec<Problem>,
    content: Content,
}

enum Content {
    Recipe(recipe::Recipe),
    Tag(Read<TagDef>),
}

fn read(
    (paths, mut files): (Vec<String>, impl Files),
    named: &File,
    settings: &Settings,
    report: &mut Report,
) -> Read<Pack> {
    let root = layout::root(&paths)?;
    let meta = match paths.iter().position(|path| path.strip_prefix(root) == Some("pack.mcmeta")) {
        Some(position) => {
            let (file, mut warnings) = (open(&mut files, position, &paths[position], named), Vec::new());
            let meta = file.1.and_then(|()| {
                Meta::read(Node(&json::parse(file.0.text(), true, &mut warnings)?), settings.format, &mut warnings)
            });
            warnings.into_iter().for_each(|problem| report.warn(&file.0, problem));
            meta.map_err(|problem| report.fault(true, &file.0, problem)).unwrap_or_default()
        }
        None => Meta::default(),
    };
    let located = layout::locate(&paths, root, &meta, named, report);
    if located.iter().map(|each| files.size(each.position)).fold(0, u64::saturating_add) > MAX_UNPACKED_BYTES {
        return Err(Problem::new(
            "limit",
            Spot(None),
            format!("its recipes and tags are over the limit of {} MiB", MAX_UNPACKED_BYTES >> 20),
        ));
    }
    if located.is_empty() && meta.filter.is_empty() {
        let message = "this pack has no recipes and no item tags; a recipe is data/NAMESPACE/recipe/NAME.json";
        report.warn(named, Problem::new("empty-pack", Spot(None), message));
    }
    if let Some(progress) = &settings.progress {
        progress.found.fetch_add(located.len(), Ordering::Relaxed);
    }
    let parse_one = |files: &mut _, each: &Located| {
        let parsed = parse(open(files, each.position, &paths[each.position], named), each, settings);
        if let Some(Progress { done, found, tell }) = settings.progress.as_deref() {
            tell(done.fetch_add(1, Ordering::Relaxed) + 1, found.load(Ordering::Relaxed));
        }
        parsed
    };
    let parsed: Vec<Parsed> = located.par_iter().with_min_len(64).map_with(files, parse_one).collect();

    let (mut tags, mut entries, mut told) = (Vec::new(), Vec::new(), AHashSet::new());
    let mut has_components = meta.format.is_some_and(|format| format >= COMPONENTS_FORMAT);
    for (Located { id, origin, .. }, Parsed { file, warnings, content }) in located.into_iter().zip(parsed) {
        for problem in warnings
            .into_iter()
            .filter(|problem| problem.code != condition::UNKNOWN || told.insert(problem.message.clone()))
        {
            report.warn(&file, problem);
        }
        match content {
            Content::Recipe(recipe) => {
                has_components |= recipe.has_components || origin == Origin::Pack;
                entries.push(Entry { id, choices: recipe.choices, origin, file });
            }
            Content::Tag(Ok(tag)) => tags.push(TagDef { id: Name::new(id), origin, file, ..tag }),
            Content::Tag(Err(problem)) => report.fault(true, &file, problem),
        }
    }
    let dialect = (!entries.is_empty()).then_some(if has_components { Dialect::Components } else { Dialect::Nbt });
    Ok(Pack { filter: meta.filter, dialect, tags, entries })
}

/// The file, and whether it could be read as text.
fn open(files: &mut impl Files, position: usize, path: &str, named: &File) -> (File, Read<()>) {
    let (text, outcome) =
        files.read(position).map_or_else(|problem| (String::new(), Err(problem)), |bytes| json::decode(&bytes));
    (File::new(named.source().clone(), Some(path.to_owned()), text), outcome)
}

fn parse((file, opened): (File, Read<()>), located: &Located, settings: &Settings) -> Parsed {
    let mut warnings = Vec::new();
    let root = opened
        .and_then(|()| ingredient::check_id(&located.id, Spot(None)))
        .and_then(|()| json::parse(file.text(), false, &mut warnings));
    let object = root.as_ref().map_err(Problem::clone).and_then(|root| Node(root).object());
    let content = match (located.kind, object) {
        (Kind::Tag, object) => Content::Tag(object.and_then(tag::read)),
        (Kind::Recipe, Ok(object)) => Content::Recipe(recipe::read(object, settings, &mut warnings)),
        (Kind::Recipe, Err(problem)) => Content::Recipe(recipe::Recipe {
            choices: vec![Choice { when: Condition::True, recipe: Err(problem.into()) }],
            has_components: false,
        }),
    };
    drop(root);
    Parsed { file, warnings, content }
}
