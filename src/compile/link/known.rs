//! The facts that conditions are decided by.

use super::items::Items;
use super::tags::Tags;
use crate::define::Facts;

pub(super) struct LinkedFacts<'a, 'b> {
    pub items: &'b Items<'a>,
    pub tags: &'b Tags<'a>,
}

impl Facts for LinkedFacts<'_, '_> {
    fn is_loaded(&self, mod_id: &str) -> bool {
        self.items.is_loaded(mod_id)
    }

    fn has_item(&self, name: &str) -> bool {
        self.items.exists(name)
    }

    fn tag_size(&self, name: &str) -> Option<u32> {
        self.tags.members(name).map(|run| run.len)
    }
}
