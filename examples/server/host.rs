//! All the glue that a server needs: its slot type, and how to carry out what the engine says.

use craftdex::{ItemId, Place, Product, Slot, Tick, Value};

const CONTENTS: &str = "minecraft:potion_contents";
const NAME: &str = "minecraft:custom_name";

/// The server's slot, which the engine reads as it is.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ServerSlot {
    pub id: u16,
    pub amount: u8,
    pub name: Option<String>,
    pub potion: Option<String>,
}

impl Slot for ServerSlot {
    fn item(&self) -> ItemId {
        if self.amount == 0 { ItemId::EMPTY } else { ItemId::new(self.id.into()) }
    }

    fn count(&self) -> u32 {
        self.amount.into()
    }

    fn data_value(&self, key: &str) -> Option<Value> {
        match key {
            NAME => self.name.as_deref().map(Value::from),
            CONTENTS => Some(craftdex::Data::new().with("potion", self.potion.as_deref()?).into()),
            _ => None,
        }
    }

    fn data_keys(&self) -> Vec<String> {
        let keys = [(NAME, &self.name), (CONTENTS, &self.potion)].into_iter();
        keys.filter(|(_, value)| value.is_some()).map(|(key, _)| key.to_owned()).collect()
    }
}

impl ServerSlot {
    pub fn new(id: u16, amount: u8) -> Self {
        Self { id, amount, ..Self::default() }
    }

    /// `sources` are the slots that it was made from, as they were.
    pub fn of(product: &Product, sources: &[Self]) -> Self {
        let mut slot = product.inherits().map(|at| sources[at].clone()).unwrap_or_default();
        (slot.id, slot.amount) = (product.item().get() as u16, product.count() as u8);
        let text = |value: Option<&Value>| value.and_then(Value::as_text).map(str::to_owned);
        for (key, value) in product.sets() {
            match key {
                NAME => slot.name = text(Some(value)),
                CONTENTS => slot.potion = text(value.get("potion")),
                _ => {}
            }
        }
        slot
    }

    pub fn take(&mut self, count: u32) -> Self {
        self.amount -= count as u8;
        Self { amount: count as u8, ..self.clone() }
    }

    pub fn put(&mut self, more: Self) {
        *self = Self { amount: self.amount + more.amount, ..more };
    }
}

#[derive(Default)]
pub struct Player {
    pub cells: [ServerSlot; 9],
    pub slots: [ServerSlot; 5],
}

impl Player {
    pub fn at(&mut self, place: Place) -> &mut ServerSlot {
        match place {
            Place::Cell(cell) => &mut self.cells[cell],
            Place::Slot(slot) => &mut self.slots[slot],
        }
    }
}

/// Returns what falls into the world.
pub fn apply(tick: &Tick, slots: &mut [ServerSlot]) -> Vec<ServerSlot> {
    let before = if tick.edits.is_empty() { Vec::new() } else { slots.to_vec() };
    for edit in &tick.edits {
        slots[edit.slot].take(edit.take);
        edit.put.iter().for_each(|product| slots[edit.slot].put(ServerSlot::of(product, &before)));
    }
    tick.dropped.iter().map(|product| ServerSlot::of(product, &before)).collect()
}
