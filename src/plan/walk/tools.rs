//! Lets one tool serve several recipes, however each of them wears it.

use super::Walk;
use crate::plan::graph::{Draw, Move, NodeNo};
use crate::value::UNBREAKABLE;

impl Walk<'_> {
    /// Gets up to `wanted` units by a feed of a tool that can break, and tells how many. Gives
    /// nothing for any other feed.
    ///
    /// The steps may wear a tool in another order than the walk does, and so waste more of it. So
    /// its last uses count as a by-product, which a walk may have to do without.
    #[inline]
    pub(super) fn share_tool(&mut self, feed: &Move, wanted: u64, at_once: u64) -> Option<u64> {
        let (graph, model) = (self.task.graph, &self.task.book.views().model);
        (model.has_wear && self.uses_by_products).then_some(())?;
        let (tool, bundle) = feed.takes[0];
        let life = Some(model.uses_left(graph.good(tool)?)).filter(|&it| it != UNBREAKABLE)?;
        match graph.draw(feed.gives[0].0)? {
            Draw::Wear(wear) if wear <= life => {
                Some(self.wear(tool, life.into(), wear.into(), wanted))
            }
            Draw::Keep if (at_once, bundle) == (1, 1) => {
                Some(if self.have_in_hand(tool, life.into()) { wanted } else { 0 })
            }
            _ => None,
        }
    }

    /// Wears the tool that was begun, and then new ones. Tells how many of the crafts they last.
    fn wear(&mut self, tool: NodeNo, life: u64, wear: u64, crafts: u64) -> u64 {
        let account = self.account(tool);
        let by_begun = self.memory.ledger.take_uses(account, wear, crafts);
        let (each, rest) = (life / wear, crafts - by_begun);
        let new = if rest > 0 { self.need(tool, rest.div_ceil(each), 1) } else { 0 };
        let by_new = rest.min(new.saturating_mul(each));
        if new > 0 {
            let balance = self.memory.ledger.change(account);
            balance.uses = balance.uses.max(life - (by_new - (new - 1) * each) * wear);
        }
        by_begun + by_new
    }

    /// Whether there is such a tool for a craft that does not wear it. A worn one will do.
    fn have_in_hand(&mut self, tool: NodeNo, life: u64) -> bool {
        let account = self.account(tool);
        let balance = self.memory.ledger.accounts[account].balance;
        if balance.kept > 0 || balance.uses > 0 {
            return true;
        }
        let is_found = self.need(tool, 1, 1) == 1;
        if is_found {
            self.memory.ledger.change(account).uses = life;
        }
        is_found
    }
}
