//! A book as a book file.

use indexmap::IndexMap;

use super::values::Fields;
use super::write;
use crate::book::{Book, Item, Member};
use crate::compile::link::recipe_def;
use crate::compile::redefine::default_data;
use crate::define::{Base, BedrockFacts, Expr, ItemDef, StationDef, UnlockDef};
use crate::limits::MAX_PINNED_NUMBER;
use crate::store::archive::OpenError;
use crate::store::{RecipeRow, model};
use crate::value::{DEFAULT_NAMESPACE, split_aux};

impl Book {
    /// The text of one book file that compiles to the same answers, whatever the book was made
    /// from. Tags are flattened, families are written out, and what packs leave to the game is
    /// stated. It fails only for a forged archive.
    ///
    /// ```
    /// # let book = craftdex::Book::open("tests/fixtures/sampler-1.cdx")?;
    /// let again = craftdex::Compiler::new().source_bytes("sampler.json", book.to_book_file()?);
    /// assert_eq!(again.compile()?.book().recipes().len(), book.recipes().len());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn to_book_file(&self) -> Result<String, OpenError> {
        let (model, base) = (&self.views().model, self.views().definitions()?.base);
        let declared = || base.catalog_items().chain(&base.items);
        let pins = declared().any(|def| def.number.is_some());
        let default_data = default_data(&base);
        let item = |item: Item<'_>| {
            let number =
                Some(item.id().get()).filter(|&number| pins && number <= MAX_PINNED_NUMBER);
            let default_data = default_data.get(item.name()).cloned().unwrap_or_default();
            write::item(&ItemDef { number, default_data, ..self.item_def(item) })
        };
        let tags = self.tags().map(|name| (name, self.member_names(name)));
        let recipes = model.recipes.iter().map(|row| self.exported(row));
        Ok(write::file(self.header(&base), self.items().map(item), tags, recipes))
    }

    fn header(&self, base: &Base) -> Fields {
        let catalog = (self.catalog_id(), self.catalog_version());
        let edition = Fields::default().with("id", catalog.0).with("version", catalog.1);
        let BedrockFacts { packs, files, .. } = &base.bedrock;
        let bedrock = Fields::default().with("packs", packs).with("files", files);
        let model = &self.views().model;
        Fields::default()
            .with("id", self.id())
            .with("version", self.version())
            .with_any("catalog", &(catalog != (self.id(), self.version())).then_some(edition))
            .with_any("searchLimit", &base.search_limit)
            .with("dialect", self.dialect())
            .with_any("defaultNamespace", &base.namespaced.then_some(DEFAULT_NAMESPACE))
            .with_any("raw", &self.spell_all(&model.raw))
            .with_any("fuels", &base.fuels.as_ref().map(|_| self.spell_all(&model.fuels)))
            .with_any(
                "prefer",
                &Vec::from_iter(model.preferred.iter().map(|&it| model.str(model.recipe(it).name))),
            )
            .with_any("bedrock", &(*packs > 0).then_some(bedrock))
            .with_any("unlocks", &self.unlocks(base))
            .with_any(
                "stations",
                &Vec::from_iter(self.station_defs(base).iter().map(write::station)),
            )
    }

    /// Packs name recipes and items that the book lacks, of which a book file would be warned.
    fn unlocks(&self, base: &Base) -> Vec<Fields> {
        let live = |(id, def): (&String, &UnlockDef)| {
            let mut def = def.clone();
            def.recipes.retain(|id| self.recipe(id).is_ok());
            def.items.retain(|name| !self.lacks(name));
            (!def.recipes.is_empty()).then(|| write::unlock((id, &def)))
        };
        base.unlocks.iter().filter_map(live).collect()
    }

    fn lacks(&self, item_or_tag: &str) -> bool {
        match item_or_tag.strip_prefix('#') {
            Some(tag) => self.tag(tag).is_err(),
            None => split_aux(item_or_tag).is_ok_and(|(item, _)| self.item(item).is_err()),
        }
    }

    fn spell_all(&self, members: &[model::MemberRow]) -> Vec<String> {
        members.iter().map(|member| Member::new(self.views(), member).spell()).collect()
    }

    fn station_defs(&self, base: &Base) -> Vec<StationDef> {
        if base.java.machines.is_empty() {
            return base.stations.clone();
        }
        // A declared station comes before the others, so all are declared, to keep their order.
        let mut defs: IndexMap<_, _> =
            self.stations().map(|name| (name, StationDef::new(name))).collect();
        for def in base.java.machines.iter().chain(&base.stations) {
            defs.get_mut(def.id.text.as_str()).into_iter().for_each(|known| known.overlay(def));
        }
        defs.into_values().collect()
    }

    /// A recipe may name what the book lacks: a tag that its game takes as empty, or an item
    /// outside a closed catalog. In a book file that needs `ifPresent`.
    fn exported(&self, row: &RecipeRow) -> Fields {
        let mut def = recipe_def(&self.views().model, row);
        def.each_expr_mut(&mut |expr| match expr {
            Expr::Name(name) if self.lacks(&name.text) => {
                *expr = Expr::IfPresent(Box::new(expr.clone()))
            }
            Expr::IfPresent(inner) if matches!(**inner, Expr::IfPresent(_)) => {
                *expr = (**inner).clone()
            }
            _ => {}
        });
        write::recipe(&def)
    }
}
