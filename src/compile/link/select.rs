//! Decides which recipes are live, and collects the items that they name.

use std::sync::Arc;

use ahash::{AHashSet, RandomState};
use indexmap::IndexMap;

use super::items::Items;
use super::known::LinkedFacts;
use super::stations::Stations;
use super::tags::Tags;
use super::{defaults, validate};
use crate::compile::draft::Ordered;
use crate::compile::report::Report;
use crate::define::{
    Base, Code, Entry, Expr, File, Form, Name, Problem, RecipeDef, Refusal, SkipCause,
};
use crate::value::Suggestions;

/// A book's recipe that cannot be compiled is an error. A pack's is skipped and counted.
pub(super) fn refuse(entry: &Entry, why: &Refusal, report: &mut Report) {
    let (id, in_pack) = (&entry.id.text, entry.origin.is_pack());
    match &why.problem {
        Some(problem) => report.fault(in_pack, &entry.file, problem.clone()),
        None if in_pack => {}
        None => {
            report.error(&entry.file, Code::Unsupported.general(format!("{id:?}: {}", why.reason)))
        }
    }
    if in_pack {
        skip(entry, why.clone(), report);
    }
}

fn skip(entry: &Entry, why: Refusal, report: &mut Report) {
    report.skip(&entry.id.text, &entry.file, Refusal { results: entry.results(), ..why });
}

pub(super) struct Selection<'a, 'b> {
    base: &'a Base,
    tags: &'b Tags<'a>,
    stations: &'b Stations,
    items: &'b mut Items<'a>,
    report: &'b mut Report,
    /// Tags and items that have had their one warning.
    warned: AHashSet<String>,
    /// The stations that recipes name and nothing declares.
    seen_stations: AHashSet<String>,
    station_hints: Suggestions,
    /// The tags that packs' recipes name. They are noted only if there are block tags to lint.
    used_tags: AHashSet<String>,
    /// By source: whether conditions have disabled all its recipes so far.
    sources: IndexMap<Arc<str>, bool, RandomState>,
}

impl<'a, 'b> Selection<'a, 'b> {
    pub fn new(
        base: &'a Base,
        tags: &'b Tags<'a>,
        stations: &'b Stations,
        items: &'b mut Items<'a>,
        report: &'b mut Report,
    ) -> Self {
        Self {
            base,
            tags,
            stations,
            items,
            report,
            warned: AHashSet::new(),
            seen_stations: AHashSet::new(),
            station_hints: Suggestions::default(),
            used_tags: AHashSet::new(),
            sources: IndexMap::default(),
        }
    }

    /// For each entry, which of its choices is in the book; and the tags that those name.
    pub fn select(mut self, ordered: &Ordered) -> (Vec<Option<u32>>, AHashSet<String>) {
        // The unusable entries are chosen from only to be reported.
        let entries = ordered.entries.iter().chain(&ordered.unusable);
        let mut chosen: Vec<_> = entries.map(|entry| self.choose(entry)).collect();
        chosen.truncate(ordered.entries.len());
        self.warn_of_idle_packs();
        for (entry, choice) in ordered.entries.iter().zip(&mut chosen) {
            let is_admitted = |&choice: &u32| {
                entry.choices()[choice as usize]
                    .recipe
                    .as_ref()
                    .is_ok_and(|def| self.admit(entry, def))
            };
            *choice = choice.filter(is_admitted);
        }
        (chosen, self.used_tags)
    }

    fn warn_of_idle_packs(&mut self) {
        for (source, _) in self.sources.iter().filter(|(_, is_idle)| **is_idle) {
            let message = "every recipe of this source is disabled by its conditions";
            self.report.warn(&File::named(source), Code::AllDisabled.general(message));
        }
    }

    fn choose(&mut self, entry: &Entry) -> Option<u32> {
        let Some(choices) = entry.stated_choices() else { return Some(0) };
        let known = LinkedFacts { items: self.items, tags: self.tags };
        let chosen = choices.iter().position(|choice| choice.when.holds(&known));
        // A file with no recipe in it is meant to remove one.
        let has_recipe = || choices.iter().any(|choice| choice.recipe.is_ok());
        if entry.origin.is_pack() && (chosen.is_some() || has_recipe()) {
            *self.sources.entry(entry.file.source().clone()).or_insert(true) &= chosen.is_none();
        }
        let Some(chosen) = chosen else {
            self.report.disabled += 1;
            return None;
        };
        if let Err(why) = &choices[chosen].recipe {
            refuse(entry, why, self.report);
            return None;
        }
        Some(chosen as u32)
    }

    /// Reports all that is wrong with a recipe, and tells whether it can be laid out.
    fn admit(&mut self, entry: &Entry, stated: &RecipeDef) -> bool {
        let in_pack = entry.origin.is_pack();
        let def = defaults::fill_special(stated, &self.base.rule_defaults);
        let faults =
            validate::recipe(entry, &def, self.stations.row(def.station_name()), self.report);
        let (is_broken, first_fault) = (!faults.is_empty(), faults.first().cloned());
        faults.into_iter().for_each(|problem| self.report.fault(in_pack, &entry.file, problem));
        if !in_pack {
            self.check_station(entry, &def);
        }
        let names = needed_names(&def);
        let unusable_tags =
            Vec::from_iter(names.iter().filter(|name| !self.check_tag(name, entry)));
        let is_sound = unusable_tags.is_empty() && !is_broken;
        if in_pack && !is_sound {
            // A skipped recipe adds no items. A book's goes on, so that one run tells all its
            // faults.
            let is_own_fault =
                |name: &&&&Name| !name.tag().is_some_and(|it| self.tags.needs_base(it));
            let mut why = match (first_fault, unusable_tags.iter().find(is_own_fault)) {
                (Some(fault), _) => Refusal::from(fault),
                (None, Some(tag)) => {
                    Refusal { problem: self.tags.complaint(tag), ..SkipCause::UndefinedTag.into() }
                }
                (None, None) => SkipCause::NeedsBase.into(),
            };
            // A pack's workshop recipe comes from a mapping.
            if matches!(def.form, Form::Workshop(_)) {
                why = why.of_type(" in ", def.station_name());
            }
            skip(entry, why, self.report);
            return false;
        }
        if is_sound && let Some(problem) = self.lack_of_item(entry, &def, stated) {
            skip(entry, Refusal::from(SkipCause::UnknownItem).because(problem), self.report);
            return false;
        }
        let mut has_its_items = true;
        for name in names {
            match name.tag() {
                Some(_) if self.base.java.block_tags.is_empty() => {}
                Some(tag) => _ = self.used_tags.insert(tag.to_owned()),
                None if self.items.is_shut_out(&name.text) => {}
                None => {
                    let member = self.items.mention(name, in_pack, &entry.file, None, self.report);
                    has_its_items &= member.is_some();
                }
            }
        }
        is_sound && has_its_items
    }

    /// A recipe may name any station, so only a name that nearly spells a known one is suspect.
    fn check_station(&mut self, entry: &Entry, def: &RecipeDef) {
        let name = def.station_name();
        if self.stations.is_declared(name) || !self.seen_stations.insert(name.to_owned()) {
            return;
        }
        let hint = self.station_hints.hint(name, self.stations.names());
        if !hint.is_empty() {
            let message = format!("the station {name:?} is not declared{hint}");
            self.report.warn(&entry.file, Code::UnknownStation.at(def.spot(), message));
        }
    }

    /// The item for which the game refuses the recipe, or that a closed catalog lacks and the
    /// recipe cannot do without. It is reported too.
    fn lack_of_item(
        &mut self,
        entry: &Entry,
        def: &RecipeDef,
        stated: &RecipeDef,
    ) -> Option<Problem> {
        if entry.origin.is_pack() && self.base.java.pack_rules.unknown_items_break {
            // The defaults of a rule name the items of every version, and are no part of the file.
            let mut names = needed_names(stated).into_iter().filter(|name| name.tag().is_none());
            if let Some(name) = names.find(|name| self.items.breaks_packs(&name.text)) {
                let mut problem = self.items.not_in_catalog(name);
                if self.tags.is_defined(&name.text) {
                    problem.message = format!("{:?} is a tag, and no item", name.text);
                }
                self.report.fault(true, &entry.file, problem.clone());
                return Some(problem);
            }
        }
        if !self.base.catalog_is_closed {
            return None;
        }
        let mut made = def.outputs.iter().map(|output| &output.item);
        let mut lacking = made.find(|name| self.items.is_shut_out(&name.text));
        match &def.form {
            Form::Special(rule, setup) => {
                let (roles, required) = rule.roles();
                let mut needed = roles[..required].iter().filter_map(|role| setup.roles.get(*role));
                lacking = lacking.or_else(|| needed.find_map(|expr| self.shut_out(expr)));
            }
            _ => def.each_ingredient(|expr| lacking = lacking.or_else(|| self.shut_out(expr))),
        }
        let is_news =
            |name: &&Name| name.tag().is_none() && self.warned.insert(name.text.to_string());
        if let Some(name) = lacking.filter(is_news) {
            self.report.warn(&entry.file, self.items.not_in_catalog(name));
        }
        lacking.map(|name| self.items.not_in_catalog(name))
    }

    /// A name of the ingredient, if the closed catalog leaves it nothing to accept.
    fn shut_out<'e>(&self, expr: &'e Expr) -> Option<&'e Name> {
        match expr {
            Expr::Name(name) => match name.tag() {
                Some(tag) => self.tags.members(tag).is_none_or(|run| run.len == 0).then_some(name),
                None => self.items.is_shut_out(&name.text).then_some(name),
            },
            Expr::Any(list) => {
                list.iter().map(|each| self.shut_out(each)).reduce(|first, next| next.and(first))?
            }
            Expr::All(list) => list.iter().find_map(|each| self.shut_out(each)),
            Expr::Except(base, _) | Expr::Tested(base, _) | Expr::Used(base, _) => {
                self.shut_out(base)
            }
            Expr::IfPresent(_) => None,
        }
    }

    /// Tells whether `name` is an item or a usable tag. An empty tag is usable, but gets a warning.
    fn check_tag(&mut self, name: &Name, entry: &Entry) -> bool {
        let Some(tag) = name.tag() else { return true };
        let (members, in_pack) = (self.tags.members(tag), entry.origin.is_pack());
        if members.is_some_and(|run| run.len > 0) {
            return true;
        }
        let counts_as_empty =
            self.base.allows_undefined_tags || self.base.java.pack_rules.undefined_tags_are_empty;
        let is_usable = members.is_some() || (in_pack && counts_as_empty);
        let is_warning = is_usable || in_pack;
        if in_pack && !self.tags.is_defined(tag) && self.tags.needs_base(tag) {
            self.report.tags_of_base.insert(name.text.to_string());
        }
        let is_told_already = if is_warning {
            !self.warned.insert(name.text.to_string())
        } else {
            // Its definition has failed with an error of its own.
            self.tags.is_defined(tag) && self.report.failed
        };
        match (!is_told_already).then(|| self.tags.complaint(name)).flatten() {
            Some(_) if members.is_none() && in_pack && self.base.allows_undefined_tags => {}
            Some(mut problem) if is_usable => {
                if members.is_none() {
                    problem.message +=
                        " (this game takes it as empty, in every recipe that uses it)";
                }
                self.report.warn(&entry.file, problem)
            }

            Some(problem) => self.report.fault(in_pack, &entry.file, problem),
            None => {}
        }
        is_usable
    }
}

/// The items and tags that a recipe cannot do without.
fn needed_names(def: &RecipeDef) -> Vec<&Name> {
    let required = def.outputs.iter().filter(|output| !output.is_optional);
    let mut names = Vec::from_iter(required.map(|output| &output.item));
    def.each_ingredient(|expr| expr.each_name(&mut |name| names.push(name)));
    names
}
