//! Merges each tag's definitions and flattens the tags that they include.

use std::collections::BTreeMap;

use ahash::AHashSet;

use super::items::Items;
use super::names::check_length;
use super::owners;
use super::pool::Pool;
use super::runs::{Runs, subtract};
use crate::compile::report::Report;
use crate::define::{Base, Code, Name, Problem, TagDef};
use crate::limits::MAX_TAG_DEPTH;
use crate::store::model::{MemberRow, Span, TagRow};
use crate::value::{DEFAULT_NAMESPACE, Suggestions, TagNo, full_name, split_name};

#[derive(Clone, Copy)]
enum State {
    Waiting,
    Resolving,
    Failed,
    /// It includes a tag of the game or a loader, whose data is not among the sources.
    NeedsBase,
    /// `height` is the length of the longest chain of tags that starts here.
    Done {
        run: Span,
        height: usize,
    },
}

struct Tag<'a> {
    name: String,
    parts: Vec<&'a TagDef>,
    state: State,
    /// The first tag that includes this one.
    parent: Option<TagNo>,
}

pub(super) struct Tags<'a> {
    /// Sorted by name.
    list: Vec<Tag<'a>>,
    namespaced: bool,
    /// Those of the game and of loaders, where their data is not among the sources.
    absent_namespaces: Vec<&'static str>,
    suggestions: Suggestions,
}

impl<'a> Tags<'a> {
    pub fn resolve(
        base: &'a Base,
        items: &mut Items<'a>,
        runs: &mut Runs,
        report: &mut Report,
    ) -> Self {
        let mut merged = BTreeMap::<String, Vec<&TagDef>>::new();
        for def in base
            .tags
            .iter()
            .chain(base.java.kind_tags.iter().filter(|_| !base.java.machines.is_empty()))
        {
            if let Err(problem) = check_length(&def.id.text, "a tag", def.id.at) {
                report.fault(def.origin.is_pack(), &def.file, problem);
                continue;
            }
            let name = def.id.tag().unwrap_or(&def.id.text);
            let parts = merged.entry(full_name(name, base.namespaced).into_owned()).or_default();
            if def.replace {
                parts.clear();
            }
            parts.push(def);
        }
        let absent_namespaces = owners::absent_namespaces(items.game.tag_owners, base, |name| {
            merged.contains_key(name)
        });
        report.lacks_game = absent_namespaces.contains(&DEFAULT_NAMESPACE);
        let aliases = alias_groups(base, |name| merged.contains_key(name));
        aliases.iter().flatten().for_each(|&name| _ = merged.entry(name.to_owned()).or_default());
        let list = merged
            .into_iter()
            .map(|(name, parts)| Tag { name, parts, state: State::Waiting, parent: None })
            .collect();
        let mut tags = Self {
            list,
            namespaced: base.namespaced,
            absent_namespaces,
            suggestions: Suggestions::default(),
        };
        let is_lenient = base.allows_undefined_tags;
        let mut walk = Walk { tags: &mut tags, items, runs, report, is_lenient, path: Vec::new() };
        for tag in TagNo::up_to(walk.tags.list.len()) {
            walk.flatten(tag);
        }
        aliases.iter().for_each(|group| tags.unite(group, runs));
        tags
    }

    /// Tags that include one of these keep the members that it had before.
    fn unite(&mut self, names: &[&str], runs: &mut Runs) {
        let mut members = Vec::new();
        names
            .iter()
            .filter_map(|name| self.members(name))
            .for_each(|run| runs.copy_into(run, &mut members));
        let run = runs.store(members);
        for name in names {
            if let Some(tag) = self.find(name) {
                self.list[tag].state = State::Done { run, height: 1 };
            }
        }
    }

    /// These tags, and all that they include.
    pub fn included_by(&self, names: &AHashSet<String>) -> AHashSet<&str> {
        let (mut found, mut open): (_, Vec<_>) =
            (AHashSet::new(), names.iter().filter_map(|name| self.find(name)).collect());
        while let Some(tag) = open.pop() {
            let Tag { name, parts, .. } = &self.list[tag];
            if found.insert(name.as_str()) {
                let named = parts.iter().flat_map(|def| def.values.iter().chain(&def.optional));
                open.extend(named.filter_map(|name| self.find(name.tag()?)));
            }
        }
        found
    }

    fn find(&self, name: &str) -> Option<TagNo> {
        let name = full_name(name, self.namespaced);
        self.list.binary_search_by(|tag| tag.name.as_str().cmp(&name)).ok().map(TagNo::new)
    }

    pub fn is_defined(&self, name: &str) -> bool {
        self.find(name).is_some()
    }

    /// Nothing for a tag that is undefined or failed.
    pub fn members(&self, name: &str) -> Option<Span> {
        if let State::Done { run, .. } = self.list[self.find(name)?].state {
            Some(run)
        } else {
            None
        }
    }

    /// Whether the tag cannot be used only for want of the game's or a loader's data.
    pub fn needs_base(&self, tag: &str) -> bool {
        match self.find(tag) {
            Some(found) => matches!(self.list[found].state, State::NeedsBase),
            // A fluid's tag has its kind before its namespace.
            None => split_name(tag)
                .0
                .rsplit('/')
                .next()
                .is_some_and(|it| self.absent_namespaces.contains(&it)),
        }
    }

    /// What is wrong with using this tag, if anything.
    pub fn complaint(&self, name: &Name) -> Option<Problem> {
        let tag = name.tag()?;
        let (code, message) = match self.find(tag).map(|found| self.list[found].state) {
            Some(State::Done { run, .. }) if run.len > 0 => return None,
            Some(State::Done { .. }) => {
                (Code::EmptyTag, format!("the tag #{tag} is empty, so it matches nothing"))
            }
            _ if self.needs_base(tag) => (
                Code::TagOfBase,
                format!(
                    "the tag #{tag} is not defined without the game's or the loader's own data"
                ),
            ),
            Some(_) => (
                Code::UndefinedTag,
                format!("the tag #{tag} cannot be used, because its definition failed"),
            ),
            None => {
                let names = || self.list.iter().map(|tag| tag.name.as_str());
                let namespace = &tag[..tag.find(':').map_or(0, |colon| colon + 1)];
                let next = self
                    .list
                    .get(self.list.partition_point(|known| known.name.as_str() < namespace));
                let hint = match self.suggestions.hint(tag, names()) {
                    none if none.is_empty()
                        && !namespace.is_empty()
                        && next.is_none_or(|known| !known.name.starts_with(namespace)) =>
                    {
                        "; no source has a tag in that namespace, so one may be missing".to_owned()
                    }
                    hint => hint,
                };
                (Code::UndefinedTag, format!("the tag #{tag} is not defined{hint}"))
            }
        };
        Some(code.at(name.at, message))
    }

    /// The tags through which `tag` is reached, as in `#fruit > #berry`.
    pub fn chain(&self, tag: TagNo) -> String {
        let mut chain = vec![tag];
        while let Some(parent) = self.list[chain[0]].parent
            && !chain.contains(&parent)
            && chain.len() < MAX_TAG_DEPTH
        {
            chain.insert(0, parent);
        }
        self.spell(&chain)
    }

    fn spell(&self, path: &[TagNo]) -> String {
        path.iter().map(|&tag| format!("#{}", self.list[tag].name)).collect::<Vec<_>>().join(" > ")
    }

    pub fn store(&self, pool: &mut Pool) {
        for tag in &self.list {
            if let State::Done { run, .. } = tag.state {
                let name = pool.text(&tag.name);
                pool.tables.tags.push(TagRow { name, members: run });
            }
        }
    }
}

/// The aliases, with groups that share a tag joined, and without groups of undefined tags alone.
fn alias_groups(base: &Base, is_defined: impl Fn(&str) -> bool) -> Vec<Vec<&str>> {
    let mut neighbours = BTreeMap::<&str, Vec<&str>>::new();
    for [one, other] in base.java.tag_aliases.iter().flat_map(|group| group.array_windows()) {
        neighbours.entry(&one.text).or_default().push(&other.text);
        neighbours.entry(&other.text).or_default().push(&one.text);
    }
    let mut groups = Vec::new();
    while let Some((first, mut open)) = neighbours.pop_first() {
        let mut group = vec![first];
        while let Some(name) = open.pop() {
            if let Some(more) = neighbours.remove(name) {
                group.push(name);
                open.extend(more);
            }
        }
        groups.extend(group.iter().any(|name| is_defined(name)).then_some(group));
    }
    groups
}

struct Walk<'a, 'b> {
    tags: &'b mut Tags<'a>,
    items: &'b mut Items<'a>,
    runs: &'b mut Runs,
    report: &'b mut Report,
    /// Whether a pack's tag may include one that is undefined.
    is_lenient: bool,
    path: Vec<TagNo>,
}

/// A tag while its members are gathered.
#[derive(Default)]
struct Gathered {
    members: Vec<MemberRow>,
    height: usize,
    failed: bool,
    needs_base: bool,
}

impl Walk<'_, '_> {
    fn flatten(&mut self, tag: TagNo) {
        if !matches!(self.tags.list[tag].state, State::Waiting) {
            return;
        }
        self.tags.list[tag].state = State::Resolving;
        self.path.push(tag);
        let mut all = Gathered::default();
        for def in self.tags.list[tag].parts.clone() {
            def.values.iter().for_each(|name| self.include(name, true, def, &mut all));
            def.optional.iter().for_each(|name| self.include(name, false, def, &mut all));
            self.remove(def, &mut all);
        }
        self.path.pop();
        let height = all.height + 1;
        self.tags.list[tag].state = if all.failed {
            State::Failed
        } else if all.needs_base {
            State::NeedsBase
        } else {
            State::Done { run: self.runs.store(all.members), height }
        };
    }

    fn fault(&mut self, def: &TagDef, problem: Problem) {
        self.report.fault(def.origin.is_pack(), &def.file, problem)
    }

    /// Takes out of what has been gathered so far the members that `def` removes.
    fn remove(&mut self, def: &TagDef, from: &mut Gathered) {
        let Some(first) = def.remove.first() else { return };
        let mut removed = Gathered::default();
        def.remove.iter().for_each(|name| self.include(name, false, def, &mut removed));
        // An item that nothing declares is in the book only because a tag or a recipe names it.
        removed.members.extend(def.remove.iter().filter_map(|name| self.items.member(&name.text)));
        self.runs.tidy(&mut removed.members);
        self.runs.tidy(&mut from.members);
        from.failed |= removed.failed;
        from.members = subtract(&from.members, &removed.members).unwrap_or_else(|_| {
            let message = "one aux value cannot be removed from @*";
            self.report.error(&def.file, Code::Unsupported.at(first.at, message));
            Vec::new()
        });
    }

    fn include(&mut self, name: &Name, required: bool, def: &TagDef, into: &mut Gathered) {
        let (in_pack, owner) = (def.origin.is_pack(), self.path[self.path.len() - 1]);
        let Some(included) = name.tag() else {
            if required && in_pack && self.items.breaks_packs(&name.text) {
                let mut problem = self.items.not_in_catalog(name);
                problem.message =
                    format!("in {}: {}", self.tags.spell(&self.path), problem.message);
                self.report.fault(true, &def.file, problem);
                into.failed = true;
            } else if self.items.exists(&name.text)
                || (required && !self.items.is_shut_out(&name.text))
            {
                let member = self.items.mention(
                    name,
                    in_pack || !required,
                    &def.file,
                    Some(owner),
                    self.report,
                );
                into.failed |= member.is_none();
                into.members.extend(member);
            }
            return;
        };
        let Some(included) = self.tags.find(included) else {
            let required = required && !(in_pack && self.is_lenient);
            let needs_base = self.tags.needs_base(included);
            if let Some(mut problem) = required.then(|| self.tags.complaint(name)).flatten() {
                problem.message =
                    format!("in {}: {}", self.tags.spell(&self.path), problem.message);
                self.fault(def, problem);
                self.report.tags_of_base.extend(needs_base.then(|| name.text.to_string()));
                *(if needs_base { &mut into.needs_base } else { &mut into.failed }) = true;
            }
            return;
        };
        self.tags.list[included].parent.get_or_insert(owner);
        if self.path.len() < MAX_TAG_DEPTH {
            self.flatten(included);
        }
        match self.tags.list[included].state {
            State::Done { run, height } if height < MAX_TAG_DEPTH => {
                self.runs.copy_into(run, &mut into.members);
                into.height = into.height.max(height);
            }
            State::Failed => into.failed |= required,
            State::NeedsBase => into.needs_base |= required,
            State::Resolving => {
                let start = self.path.iter().position(|&tag| tag == included).unwrap_or_default();
                let ring = self.tags.spell(&self.path[start..]);
                let message =
                    format!("tags include one another in a cycle: {ring} > {}", name.text);
                self.fault(def, Code::TagCycle.at(name.at, message));
                into.failed = true;
            }
            State::Waiting | State::Done { .. } => {
                let message = format!("tags nest more than {MAX_TAG_DEPTH} deep");
                self.report.error(&def.file, Code::Limit.at(name.at, message));
                into.failed = true;
            }
        }
    }
}
