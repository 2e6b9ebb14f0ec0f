//! The recipes of recorded server data. They have no ids, and spell their fields in their own way.

use ahash::AHashMap;

use super::names::{Aux, Spelt};
use super::variants::{BedrockRecipe, Variant};
use super::{names, pattern, recipe, variants};
use crate::compile::read::json::{Node, Object};
use crate::define::{
    Expr, File, Form, LegacyNames, Name, Problem, RecipeDef, Refusal, Rule, StackDef, UnlockDef,
};
use crate::limits::MAX_QUANTITY;
use crate::value::split_name;

/// What one file lists.
#[derive(Clone, Copy)]
pub(super) enum List {
    Shaped { mirrors: bool },
    Shapeless,
    Smithing(Rule),
    Mixes,
    Bottlings,
}

impl List {
    /// Gives nothing for the recipes that the game computes, and those of Education Edition.
    pub fn named(name: &str) -> Option<Self> {
        Some(match name {
            "shaped_crafting" => Self::Shaped { mirrors: true },
            "shaped_crafting_asymmetric" => Self::Shaped { mirrors: false },
            "shapeless_crafting" => Self::Shapeless,
            "smithing" => Self::Smithing(Rule::SmithingTransform),
            "smithing_trim" => Self::Smithing(Rule::SmithingTrim),
            "potion_type" => Self::Mixes,
            "potion_container_change" => Self::Bottlings,
            _ => return None,
        })
    }
}

pub(super) struct RecordingReader<'a> {
    names: &'a LegacyNames,
    /// How many recipes have had each id so far.
    namesakes: AHashMap<String, u32>,
}

impl<'a> RecordingReader<'a> {
    pub fn new(names: &'a LegacyNames) -> Self {
        Self { names, namesakes: AHashMap::new() }
    }

    pub fn read(
        &mut self,
        list: List,
        node: Node<'_>,
        file: &File,
        warnings: &mut Vec<Problem>,
    ) -> Result<BedrockRecipe, Refusal> {
        let body = node.object()?;
        let block = body.optional("block", Node::text)?.unwrap_or("brewing_stand");
        let variants = variants::at_stations(&self.variants(list, body, warnings)?, &[block]);
        let mut unlock = UnlockDef::default();
        for node in body.optional("unlockingIngredients", Node::list)?.into_iter().flatten() {
            self.ingredient(node)?.each_name(&mut |name| unlock.items.push(name.text.to_string()));
        }
        Ok(BedrockRecipe {
            identifier: Name { at: body.at, ..self.id_for(variants.first().map(|(_, def)| def)) },
            kind: if let List::Shaped { .. } = list { "shaped" } else { "recorded" }.to_owned(),
            priority: body.optional("priority", |it| recipe::priority(it, warnings))?.unwrap_or(0),
            is_recorded: true,
            variants,
            unlock,
            file: file.clone(),
        })
    }

    /// Such as `minecraft:crafting/stick`, and for the next of those `minecraft:crafting/stick/2`.
    fn id_for(&mut self, def: Option<&RecipeDef>) -> Name {
        let result = def.and_then(|def| def.outputs.first()?.item.text.split('@').next());
        let id = format!(
            "minecraft:{}/{}",
            def.map_or("", RecipeDef::station_name),
            result.map_or("trim", |name| split_name(name).1)
        );
        let count = self.namesakes.entry(id.clone()).or_default();
        *count += 1;
        Name::new(if *count == 1 { id } else { format!("{id}/{count}") })
    }

    fn variants(
        &self,
        list: List,
        body: Object<'_>,
        warnings: &mut Vec<Problem>,
    ) -> Result<Vec<Variant>, Refusal> {
        let input = |key| self.ingredient(body.need(key)?);
        let outputs = || body.need("output")?.list_of(|node| self.output(node));
        let making = |form, outputs| RecipeDef {
            outputs,
            ..RecipeDef::new(Name { at: body.at, ..Name::default() }, form)
        };
        let def = match list {
            List::Shaped { mirrors } => {
                let key = body.required("input", Node::object)?;
                let form = pattern::read(
                    body.need("shape")?,
                    key,
                    |node| self.ingredient(node),
                    warnings,
                )?;
                making(form, outputs()?).mirror(mirrors)
            }
            List::Shapeless => making(
                Form::Shapeless(body.need("input")?.list_of(|node| self.ingredient(node))?),
                outputs()?,
            ),
            List::Smithing(rule) => {
                let form = variants::smithing(rule, "input", input)?;
                let result = body.get("output").map(|node| self.output(node)).transpose()?;
                making(form, Vec::from_iter(result))
            }
            List::Mixes => variants::brew(
                input("input")?,
                &input("ingredient")?,
                self.output(body.need("output")?)?.item,
            ),
            List::Bottlings => {
                let (from, to) =
                    (spelt(body.need("input_item_name")?)?, spelt(body.need("output_item_name")?)?);
                return Ok(variants::bottlings(&from, &input("ingredient")?, &to, self.names));
            }
        };
        Ok(vec![(String::new(), def)])
    }

    fn ingredient(&self, node: Node<'_>) -> Result<Expr, Refusal> {
        if let Some(tag) = node.as_object().and_then(|object| object.get("tag")) {
            return Ok(names::tag(tag)?);
        }
        let mut item = spelt(node)?;
        // An absent `meta` is 0, but a name that only stands for others is sent without one too.
        if item.aux == Aux::Unstated && !self.names.is_only_an_alias(&item.name.text) {
            item.aux = Aux::Exactly(0);
        }
        Ok(item.accepting(self.names, false))
    }

    fn output(&self, node: Node<'_>) -> Result<StackDef, Refusal> {
        if node.as_object().is_some_and(|object| object.has("nbt")) {
            return Err(Refusal::unsupported("result with NBT"));
        }
        Ok(variants::stack(spelt(node)?.exactly(self.names), recipe::count(node, MAX_QUANTITY)?))
    }
}

fn spelt(node: Node<'_>) -> Result<Spelt, Refusal> {
    let Some(object) = node.as_object() else { return Ok(Spelt::read(node)?) };
    if object.has("molang_expression") {
        return Err(Refusal::unsupported("Molang ingredient"));
    }
    Ok(Spelt::read_fields(object, "name", "meta")?)
}
