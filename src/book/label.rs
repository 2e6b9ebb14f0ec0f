//! Items by the names that players know.

use std::borrow::Cow;

use super::error::NameKind;
use super::{Book, Item, UnknownName};
use crate::store::Views;
use crate::store::model::ItemRow;
use crate::value::{ItemId, Stack};

/// Labels are compared in lower case, with single spaces.
fn folded(label: &str) -> String {
    label.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase()
}

/// Folded labels, sorted, with their items' positions.
type Labels = Vec<(String, usize)>;

fn sorted<'a>(views: &Views<'a>, label: impl Fn(&ItemRow) -> Option<Cow<'a, str>>) -> Labels {
    let rows = (0..).zip(views.model.items);
    let mut labels = Vec::from_iter(rows.filter_map(|(at, row)| Some((folded(&label(row)?), at))));
    labels.sort_unstable();
    labels
}

fn equal_to<'a>(labels: &'a Labels, label: &str) -> &'a [(String, usize)] {
    let wanted = if labels.is_empty() { String::new() } else { folded(label) };
    let rest = &labels[labels.partition_point(|(label, _)| *label < wanted)..];
    &rest[..rest.partition_point(|(label, _)| *label == wanted)]
}

impl Book {
    /// The items with this label, in any letter case. A pack seldom comes with its labels, so
    /// `Oak Log` also finds a `minecraft:oak_log` that has none.
    pub fn labelled(
        &self,
        label: &str,
    ) -> impl ExactSizeIterator<Item = Item<'_>> + Clone + use<'_> {
        let (views, model) = (self.views(), &self.views().model);
        let stated = |row: &ItemRow| (row.label.len > 0).then(|| model.str(row.label).into());
        let mut found = equal_to(views.labels.get_or_init(|| sorted(views, stated)), label);
        // An unknown id must stay unknown, and not become a mod's item of the same path.
        if found.is_empty() && label.contains(|letter: char| letter == ' ' || letter.is_uppercase())
        {
            let made_up = |row: &ItemRow| {
                let (_, path) =
                    model.str(row.name).rsplit_once(':').filter(|_| row.label.len == 0)?;
                Some(path.replace(['_', '/'], " ").into())
            };
            found = equal_to(views.made_up_labels.get_or_init(|| sorted(views, made_up)), label);
        }
        found.iter().map(move |&(_, position)| Item::new(views, &model.items[position]))
    }

    fn variant_labelled(&self, label: &str) -> Option<(ItemId, u16)> {
        let labels = self.views().variant_labels.get_or_init(|| {
            let labelled = |item: Item<'_>| {
                let auxes = (0..=u16::MAX).take(item.variant_labels().len());
                let entry = |aux| Some((folded(item.variant_label(aux)?), (item.id(), aux)));
                Vec::from_iter(auxes.filter_map(entry))
            };
            self.items().flat_map(labelled).collect()
        });
        (!labels.is_empty()).then(|| labels.get(&folded(label)).copied()).flatten()
    }

    /// A stack for what a person types: a name or, failing that, a label. For a label that several
    /// items have, the error lists them.
    ///
    /// ```
    /// use craftdex::define::ItemDef;
    ///
    /// let items = [ItemDef::new("oak_planks").label("Oak Planks")];
    /// let book = craftdex::Compiler::new().catalog(items).compile()?.into_book();
    /// assert_eq!(book.stack_called("oak planks", 7)?, book.stack("oak_planks", 7)?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn stack_called(&self, text: &str, count: u32) -> Result<Stack, UnknownName> {
        self.stack(text, count).or_else(|unknown| {
            let mut items = self.labelled(text);
            match (items.next(), items.next()) {
                (Some(only), None) => Ok(Stack::new(only.id(), count)),
                (Some(_), Some(_)) => Err(UnknownName::new(self, NameKind::Label, text)),
                (None, _) => match self.variant_labelled(text) {
                    Some((item, aux)) => Ok(Stack::new(item, count).with_aux(aux)),
                    None => Err(unknown),
                },
            }
        })
    }
}
