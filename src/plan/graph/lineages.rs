//! Which of a player's valuables a goal can have a use for.
//!
//! No craft may destroy a valuable, so most can only become other items with the same data: a full
//! shulker box can change its colour. Adding all of those goods to the graph costs far more than a
//! usual plan does, and serves only a goal that is one of them.

use petgraph::unionfind::UnionFind;

use super::{Draw, Graph};
use crate::store::index::rows::ResultRow;
use crate::store::{NONE, Views};
use crate::value::{CountedNo, ItemId, RecipeNo};

impl Graph {
    /// By the position of an item: a number that it shares with all items that its data can pass
    /// to or from. It is `NONE` if a valuable among them could help to make any other item.
    fn find_lineages(&self, views: &Views<'_>) -> Vec<u32> {
        let (model, index) = (&views.model, &views.index);
        let members = |counted: CountedNo| model.members_of(index.counted[counted].ingredient);
        let positions = |counted| members(counted).iter().filter_map(|it| index.position(it.item));
        let mut lineages = UnionFind::<u32>::new(model.items.len());
        let has_remainder = |&position: &usize| !model.items[position].remainder.is_empty();
        let mut useful = Vec::from_iter((0..model.items.len()).filter(has_remainder));

        for counted in CountedNo::up_to(index.counted.len()) {
            if self.wiring.pools[counted].iter().any(|(key, _)| key.draw != Draw::Consume) {
                useful.extend(positions(counted));
            }
            let tested = members(counted).iter().filter(|member| member.test != NONE);
            useful.extend(tested.filter_map(|member| index.position(member.item)));
        }
        for (&counted, crafts) in &self.wiring.heirs {
            let Some(first) = positions(counted).next() else { continue };
            positions(counted).for_each(|other| _ = lineages.union(first as u32, other as u32));
            for craft in crafts.iter().map(|&craft| self.get(craft)) {
                let results = craft.gives.iter().filter_map(|&(good, _)| self.good(good));
                for result in results.filter_map(|result| index.position(result.item())) {
                    lineages.union(first as u32, result as u32);
                }
                let may_leave =
                    |recipe: RecipeNo| index.results[recipe].flags & ResultRow::MAY_LEAVE != 0;
                if craft.gives.len() > 1 || craft.cooks() || craft.recipe().is_some_and(may_leave) {
                    useful.push(first);
                }
            }
        }

        let lineages = lineages.into_labeling();
        let mut is_useful = vec![false; lineages.len()];
        useful.into_iter().for_each(|position| is_useful[lineages[position] as usize] = true);
        lineages.into_iter().map(|own| if is_useful[own as usize] { NONE } else { own }).collect()
    }

    /// Whether a valuable stack of `item` could help to make any of the `wanted` items.
    pub fn may_serve(
        &self,
        views: &Views<'_>,
        item: ItemId,
        mut wanted: impl Iterator<Item = ItemId>,
    ) -> bool {
        let lineages = self.wiring.lineages.get_or_init(|| self.find_lineages(views));
        let lineage = |item| views.index.position(item).map_or(NONE, |at| lineages[at]);
        let own = lineage(item);
        own == NONE || wanted.any(|wanted| lineage(wanted) == own)
    }
}
