//! Java Edition data packs and mods, from folders and ZIPs. `docs/data-packs.md` says what is read.

mod condition;
mod files;
mod id;
mod ingredient;
mod layout;
mod meta;
mod recipe;
mod settings;
mod slips;
mod stack;
mod tab;
mod tag;

use std::path::Path;

use ahash::AHashSet;
use rayon::prelude::*;

use self::files::{Files, Folder, Zip};
use self::layout::{Kind, Located};
use self::meta::{Filter, Meta};
pub(crate) use self::settings::{Progress, Settings};
use super::json::{self, Document, Node, Read, Syntax};
use super::{book_file, readers};
use crate::define::{Base, Choice, Dialect, Draft, Entry, Name, Origin, TagDef};
use crate::diag::{File, Problem, Report, Spot};
use crate::limits::MAX_UNPACKED_BYTES;
use crate::value::split_name;

/// What packs leave to the game's code.
const JAVA_DEFAULTS: &[u8] = include_bytes!("../../../data/java-defaults.json");
/// The first pack format with item components.
const COMPONENTS_FORMAT: u32 = 33;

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
            if let Some((defaults, file)) =
                readers::read_json(JAVA_DEFAULTS.to_vec(), &named, report, book_file::read)
            {
                draft.base.underlay_defaults(defaults.book.base, &file);
            }
        }
        if !self.filter.is_empty() {
            let is_hidden = |kind: Kind, origin: Origin, id: &Name| {
                let (namespace, name) = split_name(&id.text);
                layout::path_of(kind, origin, name)
                    .is_some_and(|path| self.filter.hides(namespace, &path))
            };
            draft.base.tags.retain(|tag| !is_hidden(Kind::Tag, tag.origin, &tag.id));
            draft.hide_recipes(|entry| is_hidden(Kind::Recipe, entry.origin, &entry.id), report);
        }
        let dialect = draft.base.dialect.or(self.dialect);
        draft.base.stack(
            Base { dialect, namespaced: true, has_packs: true, ..Base::default() },
            &File::default(),
        );
        draft.base.tags.extend(self.tags);
        draft.begin_run();
        self.entries.into_iter().for_each(|entry| draft.add_entry(entry, report));
    }
}

pub(super) fn read_folder(
    path: &Path,
    named: &File,
    settings: &Settings,
    report: &mut Report,
) -> Read<Pack> {
    read(Folder::open(path, named, report)?, named, settings, report)
}

pub(super) fn read_zip(
    bytes: &[u8],
    named: &File,
    settings: &Settings,
    report: &mut Report,
) -> Read<Pack> {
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
    let position = paths.iter().position(|path| path.strip_prefix(root) == Some("pack.mcmeta"));
    let meta_file = position.map(|position| {
        decode(files.read(position, files.buffer(position)), &paths[position], named)
    });
    let meta = meta_file.and_then(|file| read_meta(file, settings, report)).unwrap_or_default();
    let located = layout::locate(&paths, root, &meta, named, report);
    if located.iter().map(|each| files.size(each.position)).fold(0, u64::saturating_add)
        > MAX_UNPACKED_BYTES
    {
        return Err(Problem::general(
            "limit",
            format!("its recipes and tags are over the limit of {} MiB", MAX_UNPACKED_BYTES >> 20),
        ));
    }
    if located.is_empty() && meta.filter.is_empty() {
        let message = "this pack has no recipes and no item tags; a recipe is \
                       data/NAMESPACE/recipe/NAME.json";
        report.warn(named, Problem::general("empty-pack", message));
    }
    if let Some(progress) = &settings.progress {
        progress.add_found(located.len());
    }
    let contents = read_all(files, &located);
    let parse_one = |(each, bytes): (&Located, Read<Vec<u8>>)| {
        let parsed = parse(decode(bytes, &paths[each.position], named), each, settings);
        if let Some(progress) = &settings.progress {
            progress.add_done();
        }
        parsed
    };
    let parsed: Vec<Parsed> =
        located.par_iter().zip(contents).with_min_len(64).map(parse_one).collect();
    Ok(gather(located.into_iter().zip(parsed), meta, report))
}

/// Nothing that lasts is allocated between one file and the next. The inflater takes a large
/// aligned block for each, and glibc does not use such a block again once it is fenced in by small
/// ones: a modpack would take a gigabyte.
fn read_all(files: impl Files, located: &[Located]) -> Vec<Read<Vec<u8>>> {
    let buffers: Vec<_> =
        located.iter().map(|each| (each.position, files.buffer(each.position))).collect();
    let buffers = buffers.into_par_iter().with_min_len(64);
    buffers.map_with(files, |files, (position, buffer)| files.read(position, buffer)).collect()
}

fn read_meta(
    (file, opened): (File, Read<()>),
    settings: &Settings,
    report: &mut Report,
) -> Option<Meta> {
    let mut warnings = Vec::new();
    let document =
        opened.and_then(|()| Document::parse(&file, Syntax::TrailingCommas, &mut warnings));
    let meta = document
        .and_then(|document| Meta::read(Node::root(&document), settings.format, &mut warnings));
    warnings.into_iter().for_each(|problem| report.warn(&file, problem));
    meta.map_err(|problem| report.fault(true, &file, problem)).ok()
}

/// Puts the files together, and reports on them in their order, whichever threads read them.
fn gather(files: impl Iterator<Item = (Located, Parsed)>, meta: Meta, report: &mut Report) -> Pack {
    let (mut tags, mut entries, mut told) = (Vec::new(), Vec::new(), AHashSet::new());
    let mut has_components = meta.format.is_some_and(|format| format >= COMPONENTS_FORMAT);
    for (Located { id, origin, .. }, Parsed { file, warnings, content }) in files {
        // A mod may use its own condition in hundreds of files.
        let is_news = |problem: &Problem| {
            problem.code != condition::UNKNOWN || told.insert(problem.message.clone())
        };
        warnings.into_iter().filter(is_news).for_each(|problem| report.warn(&file, problem));
        match content {
            Content::Recipe(recipe) => {
                has_components |= recipe.has_components || origin == Origin::Pack;
                entries.push(Entry::new(Name::new(id), recipe.choices, origin, file));
            }
            Content::Tag(Ok(tag)) => tags.push(TagDef { id: Name::new(id), origin, file, ..tag }),
            Content::Tag(Err(problem)) => report.fault(true, &file, problem),
        }
    }
    let dialect = (!entries.is_empty()).then_some(if has_components {
        Dialect::Components
    } else {
        Dialect::Nbt
    });
    Pack { filter: meta.filter, dialect, tags, entries }
}

/// The file, and whether it could be read as text.
fn decode(bytes: Read<Vec<u8>>, path: &str, named: &File) -> (File, Read<()>) {
    let (text, outcome) =
        bytes.map_or_else(|problem| (String::new(), Err(problem)), |bytes| json::decode(&bytes));
    (File::new(named.source().clone(), Some(path.to_owned()), text), outcome)
}

fn parse((file, opened): (File, Read<()>), located: &Located, settings: &Settings) -> Parsed {
    let mut warnings = Vec::new();
    let root = opened
        .and_then(|()| id::check_id(&located.id, Spot(None)))
        .and_then(|()| Document::parse(&file, Syntax::Strict, &mut warnings));
    let object = root.as_ref().map_err(Problem::clone).and_then(|root| Node::root(root).object());
    let content = match (located.kind, object) {
        (Kind::Tag, object) => Content::Tag(object.and_then(tag::read)),
        (Kind::Recipe, Ok(object)) => {
            Content::Recipe(recipe::read(object, settings, &mut warnings))
        }
        (Kind::Recipe, Err(problem)) => Content::Recipe(recipe::Recipe {
            choices: vec![Choice::always(Err(problem.into()))],
            has_components: false,
        }),
    };

    Parsed { file, warnings, content }
}
