//! Fuels. Those that burn equally long share a pool, and a *burn* turns one of a pool into heat.

use smallvec::smallvec;

use super::{Action, Draw, Graph, NodeKind, NodeNo};
use crate::rules::{Fire, left_by_fire};
use crate::store::Views;
use crate::value::Stack;

/// Every recipe that cooks has a burn for each pool. Past this many pools, a fuel joins any that
/// burns as long, though that moves it up in the order of preference.
const MOST_IN_ORDER: usize = 8;

impl Graph {
    /// A raw fuel has its own pool, so that a walk makes planks before it burns logs.
    pub(super) fn add_fuels(&mut self, views: &Views<'_>) {
        let mut last = None;
        for fuel in self.wiring.fuels.clone() {
            let Some(position) = views.index.position(fuel.item) else { continue };
            let (good, ticks) = (NodeNo::new(position), views.model.items[position].fuel_ticks);
            let kind = Some((ticks, views.model.is_raw(fuel.item, 0)));
            let pools = &self.wiring.fuel_pools;
            let may_join =
                std::mem::replace(&mut last, kind) == kind || pools.len() >= MOST_IN_ORDER;
            let known = pools.iter().rfind(|(own, _)| may_join && *own == ticks);
            let pool = known.map(|&(_, pool)| pool).unwrap_or_else(|| {
                let pool = self.add_node(NodeKind::Pool(Draw::Consume));
                self.wiring_mut().fuel_pools.push((ticks, pool));
                pool
            });
            if fuel.takes_aux(0) && self.node(good).users.is_empty() {
                self.add_fuel(views, good, pool);
            }
        }
    }

    /// For a good that is not plain. Its data may give it a time of its own.
    pub(super) fn feed_fire(
        &mut self,
        views: &Views<'_>,
        (good, stack): (NodeNo, &Stack),
    ) -> Option<()> {
        let mut fuels = self.wiring.fuels.iter().filter(|_| !self.node(good).is_valuable);
        fuels.find(|fuel| fuel.item == stack.item() && fuel.takes_aux(stack.aux()))?;
        let ticks = views.model.fuel_ticks(views.item(stack.item())?, stack);
        let &(_, pool) = self.wiring.fuel_pools.iter().filter(|(own, _)| *own <= ticks).max()?;
        self.add_fuel(views, good, pool);
        Some(())
    }

    /// The feed hands back what the fire leaves, as a lava bucket leaves its bucket.
    fn add_fuel(&mut self, views: &Views<'_>, good: NodeNo, pool: NodeNo) {
        let left = self.good(good).and_then(|fuel| left_by_fire(&views.model, fuel));
        let left = left.and_then(|left| self.intern(views, &left, false)).filter(|&it| it != good);
        let gives = [pool].into_iter().chain(left).map(|node| (node, 1)).collect();
        self.add_move(Action::Feed, &[(good, 1)], gives);
    }

    pub(super) fn add_burns(&mut self, heat: NodeNo, fire: Fire) {
        for position in 0..self.wiring.fuel_pools.len() {
            let (ticks, fuels) = self.wiring.fuel_pools[position];
            if let ticks @ 1.. = u64::from(ticks / fire.speed) {
                self.add_move(Action::Burn, &[(fuels, 1)], smallvec![(heat, ticks)]);
            }
        }
    }
}
