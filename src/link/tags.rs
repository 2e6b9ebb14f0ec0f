//! Merges each tag's definitions and flattens the tags that they include.

use std::collections::BTreeMap;

use super::items::Items;
use super::names::check_length;
use super::pool::Pool;
use super::runs::{Runs, subtract};
use crate::define::{Base, Name, TagDef};
use crate::diag::{Problem, Report, Suggestions};
use crate::limits::MAX_TAG_DEPTH;
use crate::model::{Member, Span, TagRow};
use crate::value::{TagNo, full_name};

#[derive(Clone, Copy)]
enum State {
    Waiting,
    Resolving,
    Failed,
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
        for def in &base.tags {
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
        let list = merged
            .into_iter()
            .map(|(name, parts)| Tag { name, parts, state: State::Waiting, parent: None })
            .collect();
        let mut tags =
            Self { list, namespaced: base.namespaced, suggestions: Suggestions::default() };
        let mut walk = Walk { tags: &mut tags, items, runs, report, path: Vec::new() };
        for tag in TagNo::up_to(walk.tags.list.len()) {
            walk.flatten(tag);
        }
        tags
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

    /// What is wrong with using this tag, if anything.
    pub fn complaint(&self, name: &Name) -> Option<Problem> {
        let tag = name.tag()?;
        let (code, message) = match self.find(tag).map(|found| self.list[found].state) {
            Some(State::Done { run, .. }) if run.len > 0 => return None,
            Some(State::Done { .. }) => {
                ("empty-tag", format!("the tag #{tag} is empty, so it matches nothing"))
            }
            Some(_) => (
                "undefined-tag",
                format!("the tag #{tag} cannot be used, because its definition failed"),
            ),
            None => {
                let hint =
                    self.suggestions.hint(tag, self.list.iter().map(|tag| tag.name.as_str()));
                ("undefined-tag", format!("the tag #{tag} is not defined{hint}"))
            }
        };
        Some(Problem::new(code, name.at, message))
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

struct Walk<'a, 'b> {
    tags: &'b mut Tags<'a>,
    items: &'b mut Items<'a>,
    runs: &'b mut Runs,
    report: &'b mut Report,
    path: Vec<TagNo>,
}

/// A tag while its members are gathered.
#[derive(Default)]
struct Gathered {
    members: Vec<Member>,
    height: usize,
    failed: bool,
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
        } else {
            State::Done { run: self.runs.store(all.members), height }
        };
    }

    /// Takes out of what has been gathered so far the members that `def` removes.
    fn remove(&mut self, def: &TagDef, from: &mut Gathered) {
        let Some(first) = def.remove.first() else { return };
        let mut removed = Gathered::default();
        def.remove.iter().for_each(|name| self.include(name, false, def, &mut removed));
        self.runs.tidy(&mut removed.members);
        self.runs.tidy(&mut from.members);
        from.failed |= removed.failed;
        from.members = subtract(&from.members, &removed.members).unwrap_or_else(|_| {
            let message = "one aux value cannot be removed from @*";
            self.report.error(&def.file, Problem::new("unsupported", first.at, message));
            Vec::new()
        });
    }

    fn include(&mut self, name: &Name, required: bool, def: &TagDef, into: &mut Gathered) {
        let (in_pack, owner) = (def.origin.is_pack(), self.path[self.path.len() - 1]);
        let Some(included) = name.tag() else {
            if required || self.items.exists(&name.text) {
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
            if let Some(mut problem) = required.then(|| self.tags.complaint(name)).flatten() {
                problem.message =
                    format!("in {}: {}", self.tags.spell(&self.path), problem.message);
                self.report.fault(in_pack, &def.file, problem);
                into.failed = true;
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
            State::Resolving => {
                let start = self.path.iter().position(|&tag| tag == included).unwrap_or_default();
                let ring = self.tags.spell(&self.path[start..]);
                let message =
                    format!("tags include one another in a cycle: {ring} > {}", name.text);
                self.report.fault(in_pack, &def.file, Problem::new("tag-cycle", name.at, message));
                into.failed = true;
            }
            State::Waiting | State::Done { .. } => {
                let message = format!("tags nest more than {MAX_TAG_DEPTH} deep");
                self.report.error(&def.file, Problem::new("limit", name.at, message));
                into.failed = true;
            }
        }
    }
}
