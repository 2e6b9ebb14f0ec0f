//! Decides which recipes are live, and collects the items that they name.

use ahash::AHashSet;

use super::items::Items;
use super::stations::Stations;
use super::tags::Tags;
use super::{defaults, validate};
use crate::define::{Base, Condition, Entry, Name, Ordered, RecipeDef, Refusal};
use crate::diag::{Problem, Report};

/// A book's recipe that cannot be compiled is an error. A pack's is skipped and counted.
pub(super) fn refuse(entry: &Entry, why: &Refusal, report: &mut Report) {
    let (id, in_pack) = (&entry.id.text, entry.origin.is_pack());
    match &why.problem {
        Some(problem) => report.fault(in_pack, &entry.file, problem.clone()),
        None if in_pack => {}
        None => report
            .error(&entry.file, Problem::general("unsupported", format!("{id:?}: {}", why.reason))),
    }
    if in_pack {
        report.skip(id, &entry.file, &why.reason);
    }
}

pub(super) struct Selection<'a, 'b> {
    base: &'a Base,
    tags: &'b Tags<'a>,
    stations: &'b Stations,
    items: &'b mut Items<'a>,
    report: &'b mut Report,
    /// Tags that have had their one warning.
    warned: AHashSet<String>,
}

impl<'a, 'b> Selection<'a, 'b> {
    pub fn new(
        base: &'a Base,
        tags: &'b Tags<'a>,
        stations: &'b Stations,
        items: &'b mut Items<'a>,
        report: &'b mut Report,
    ) -> Self {
        Self { base, tags, stations, items, report, warned: AHashSet::new() }
    }

    /// For each entry, which of its choices is in the book.
    pub fn select(mut self, ordered: &Ordered) -> Vec<Option<u32>> {
        // The unusable entries are chosen from only to be reported.
        let entries = ordered.entries.iter().chain(&ordered.unusable);
        let mut chosen: Vec<_> = entries.map(|entry| self.choose(entry)).collect();
        chosen.truncate(ordered.entries.len());
        for (entry, choice) in ordered.entries.iter().zip(&mut chosen) {
            let is_admitted = |&choice: &u32| {
                entry.choices()[choice as usize]
                    .recipe
                    .as_ref()
                    .is_ok_and(|def| self.admit(entry, def))
            };
            *choice = choice.filter(is_admitted);
        }
        chosen
    }

    fn holds(&self, condition: &Condition) -> bool {
        match condition {
            Condition::True => true,
            Condition::ModLoaded(id) => self.items.is_loaded(id),
            Condition::ItemExists(name) => self.items.exists(name),
            Condition::TagEmpty(name) => self.tags.members(name).is_none_or(|run| run.len == 0),
            Condition::Not(inner) => !self.holds(inner),
            Condition::All(list) => list.iter().all(|inner| self.holds(inner)),
            Condition::Any(list) => list.iter().any(|inner| self.holds(inner)),
        }
    }

    fn choose(&mut self, entry: &Entry) -> Option<u32> {
        let Some(choices) = entry.stated_choices() else { return Some(0) };
        let Some(chosen) = choices.iter().position(|choice| self.holds(&choice.when)) else {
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
    fn admit(&mut self, entry: &Entry, def: &RecipeDef) -> bool {
        let in_pack = entry.origin.is_pack();
        let def = defaults::fill_special(def, &self.base.rule_defaults);
        let faults =
            validate::recipe(entry, &def, self.stations.row(def.station_name()), self.report);
        let is_broken = !faults.is_empty();
        faults.into_iter().for_each(|problem| self.report.fault(in_pack, &entry.file, problem));

        let mut names: Vec<&Name> = def.outputs.iter().map(|output| &output.item).collect();
        def.each_ingredient(|expr| expr.each_name(&mut |name| names.push(name)));
        let mut has_its_tags = true;
        for name in &names {
            has_its_tags &= self.check_tag(name, entry);
        }
        let is_sound = has_its_tags && !is_broken;
        if in_pack && !is_sound {
            // A skipped recipe adds no items. A book's goes on, so that one run tells all its
            // faults.
            let reason = if is_broken { "broken file" } else { "undefined tag" };
            self.report.skip(&entry.id.text, &entry.file, reason);
            return false;
        }
        let mut has_its_items = true;
        for name in names.iter().filter(|name| name.tag().is_none()) {
            has_its_items &=
                self.items.mention(name, in_pack, &entry.file, None, self.report).is_some();
        }
        is_sound && has_its_items
    }

    /// Tells whether `name` is an item or a usable tag. An empty tag is usable, but gets a warning.
    fn check_tag(&mut self, name: &Name, entry: &Entry) -> bool {
        let Some(tag) = name.tag() else { return true };
        let (members, in_pack) = (self.tags.members(tag), entry.origin.is_pack());
        if members.is_some_and(|run| run.len > 0) {
            return true;
        }
        let is_usable = members.is_some();
        let is_warning = is_usable || in_pack;
        let is_told_already = if is_warning {
            !self.warned.insert(tag.to_owned())
        } else {
            // Its definition has failed with an error of its own.
            self.tags.is_defined(tag) && self.report.failed
        };
        match (!is_told_already).then(|| self.tags.complaint(name)).flatten() {
            Some(problem) if is_usable => self.report.warn(&entry.file, problem),
            Some(problem) => self.report.fault(in_pack, &entry.file, problem),
            None => {}
        }
        is_usable
    }
}
