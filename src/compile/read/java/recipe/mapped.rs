//! A mod's recipe, read through a mapping. The reading is exact, or the recipe is skipped.

use ahash::{AHashSet, RandomState};
use indexmap::IndexMap;

use super::blank;
use super::element::{Element, setting};
use super::unread::Seen;
use super::vanilla::TICK;
use crate::compile::read::book_file::recipe::shaped;
use crate::compile::read::java::reader::Reader;
use crate::compile::read::json::{Node, Object, Read};
use crate::compile::read::mapping::{ElementRule, Elements, MappedForm, Mapping};
use crate::define::{CRAFTING, Expr, Form, GroupDef, Keep, RecipeDef, Refusal, STANDARD_STATIONS};
use crate::limits::MAX_CELLS;
use crate::value::{Data, Value};

/// Why a mapping does not apply. Recipes are counted by it, so it names no place in their files.
type Misfit = String;

fn misfit(why: impl Into<Refusal>) -> Misfit {
    let why = why.into();
    why.problem.map_or(why.reason, |problem| problem.message)
}

/// Gives nothing if the type has no mapping for this file.
pub(super) fn read(
    kind: &str,
    object: Object<'_>,
    reader: &mut Reader<'_>,
) -> Option<Result<RecipeDef, Refusal>> {
    let context = reader.context;
    let applies = |mapping: &Mapping| mapping.when.iter().all(|test| test.passes(object.node()));
    let mapping = context.mappings.find(kind, applies)?;
    let station = match context.settings.aliases.get(kind) {
        Some(alias) => alias,
        None if mapping.is_at_table => CRAFTING,
        None => kind,
    };
    if mapping.shape == MappedForm::Workshop && !STANDARD_STATIONS.contains(&station) {
        reader.machine = Some(mapping.machine(station));
    }
    let read = MappedFile { mapping, object, seen: Seen::default() }.recipe(reader);
    let unsupported = |why| Refusal::unsupported_type(kind).followed_by(format_args!(": {why}"));
    Some(read.map(|def| def.station(station)).map_err(unsupported))
}

struct MappedFile<'a, 'n> {
    mapping: &'a Mapping,
    object: Object<'n>,
    seen: Seen,
}

/// What a part made of an element.
struct Made<'a, T> {
    part: &'a ElementRule,
    element: u32,
    value: T,
}

impl<'a, 'n> MappedFile<'a, 'n> {
    fn recipe(mut self, reader: &mut Reader<'_>) -> Result<RecipeDef, Misfit> {
        let (mapping, file) = (self.mapping, self.object.node());
        let tested = mapping.when.iter().filter(|test| test.reads_field());
        tested.filter_map(|test| test.field.find(file)).for_each(|node| _ = self.seen.mark(node));
        let inputs = self.parts(&mapping.inputs, "input", |element| element.input(reader))?;
        let outputs = self.parts(&mapping.outputs, "output", |element| element.output())?;
        let carrier = inputs.iter().find(|input| input.part.carries_data);
        let ticks =
            setting(&mapping.ticks, file, &mut self.seen, |node| node.amount().map(f64::from));
        let xp = setting(&mapping.xp, file, &mut self.seen, Node::number);
        let def = RecipeDef {
            outputs: outputs.into_iter().map(|output| output.value).collect(),
            keep: carrier.map_or(Keep::Nothing, |input| Keep::Of(input.value.items.clone())),
            time: ticks.map_err(misfit)?.map(|ticks| TICK * ticks as u32),
            xp: xp.map_err(misfit)?.unwrap_or(0.0),
            meta: self.meta().map_err(misfit)?,
            anchored: mapping.is_anchored,
            ..blank(self.object, self.form(inputs)?)
        };
        match self.seen.first_missed(file) {
            Some(pointer) => Err(format!("no mapping reads {pointer}")),
            None if def.outputs.is_empty() => Err("it makes nothing".to_owned()),
            None => Ok(def),
        }
    }

    fn elements(&mut self, selection: &Elements) -> Vec<Node<'n>> {
        let elements = selection.elements(
            self.object.node(),
            self.mapping.shape == MappedForm::Shaped && selection.pointer.last_key() == "key",
        );
        for test in selection.when.iter().filter(|test| test.reads_field()) {
            elements
                .iter()
                .filter_map(|&element| test.field.find(element))
                .for_each(|node| _ = self.seen.mark(node));
        }
        elements
    }

    /// In the order of the parts. Those that share a list keep the order of the file, and the first
    /// to read one of its members has it.
    fn parts<T>(
        &mut self,
        parts: &'a [ElementRule],
        noun: &str,
        mut read: impl FnMut(&mut Element<'_, 'n>) -> Result<Option<T>, Refusal>,
    ) -> Result<Vec<Made<'a, T>>, Misfit> {
        let (mut made, mut taken) = (Vec::new(), AHashSet::new());
        for part in parts {
            let (selection, before) = (&part.selection, made.len());
            let place = part
                .stack
                .first()
                .filter(|_| selection.pointer.last_key().is_empty())
                .unwrap_or(&selection.pointer);
            for node in self.elements(selection) {
                if selection.is_each && taken.contains(&node.token()) {
                    continue;
                }
                let value = read(&mut Element { part, node, seen: &mut self.seen });
                if let Some(value) = value.map_err(|why| format!("in {place}, {}", misfit(why)))? {
                    taken.insert(node.token());
                    made.push(Made { part, element: node.token(), value });
                }
            }
            if part.is_required && made.len() == before {
                return Err(format!("{place} lacks an {noun} that its mapping requires"));
            }
        }
        for same in made.chunk_by_mut(|a, b| a.part.selection.pointer == b.part.selection.pointer) {
            same.sort_by_key(|made| made.element);
        }
        Ok(made)
    }

    fn form(&mut self, inputs: Vec<Made<'_, GroupDef>>) -> Result<Form, Misfit> {
        if inputs.is_empty() {
            return Err("it takes nothing".to_owned());
        }
        if self.mapping.shape == MappedForm::Workshop {
            return Ok(Form::Workshop(merged(inputs.into_iter().map(|input| input.value))));
        }
        if inputs.len() > MAX_CELLS
            || inputs.iter().any(|input| input.value.quantity > 1 || input.value.keep)
        {
            return Err("a cell of a grid holds one item, and does not keep it".to_owned());
        }
        if self.mapping.shape == MappedForm::Shapeless {
            return Ok(Form::Shapeless(
                inputs.into_iter().map(|input| input.value.items).collect(),
            ));
        }
        self.object.get("pattern").map(|pattern| self.seen.mark(pattern));
        let symbol = |node: Node<'_>| -> Read<Expr> {
            let read = inputs.iter().find(|input| input.element == node.token());
            read.map(|input| input.value.items.clone())
                .ok_or_else(|| node.invalid("no mapping reads /key"))
        };
        shaped(self.object, symbol).map_err(misfit)
    }

    /// Each is kept under the last key of its pointer.
    fn meta(&mut self) -> Read<Data> {
        let mut meta = Data::new();
        for selection in &self.mapping.meta {
            let elements = self.elements(selection);
            let values = elements.into_iter().map(|node| self.seen.mark(node).value());
            let mut values = values.collect::<Read<Vec<_>>>()?;
            let value = if selection.is_each && !values.is_empty() {
                Some(Value::List(values))
            } else {
                values.pop()
            };
            value.map(|value| meta.insert(selection.pointer.last_key(), value));
        }
        Ok(meta)
    }
}

/// Mods list an ingredient again for each item that they take of it. One with a chance stays apart,
/// as it has its own roll.
fn merged(groups: impl Iterator<Item = GroupDef>) -> Vec<GroupDef> {
    let mut merged = IndexMap::<_, GroupDef, RandomState>::default();
    for (position, group) in groups.enumerate() {
        let key = (group.items.clone(), group.keep, group.items.has_usage().then_some(position));
        let more =
            |known: &mut GroupDef| known.quantity = known.quantity.saturating_add(group.quantity);
        merged.entry(key).and_modify(more).or_insert(group);
    }
    merged.into_values().collect()
}
