//! The inventory by itself.

use craftdex::workshop::{Change, Inventory, InventoryError};
use craftdex::{Book, ItemId, Stack};

use crate::support::*;

fn goods() -> Book {
    book(
        "'items': [{'id': 'ore', 'maxStack': 10, 'weight': 2}, {'id': 'gem', 'maxStack': 4}, {'id': 'anvil', 'maxStack': 1, 'weight': 30}]",
    )
}

fn bag(held: &str) -> Inventory {
    bench(&goods(), held).0
}

fn of(text: &str) -> Stack {
    stack(&goods(), text)
}

#[test]
fn adding_fills_stacks_and_then_empty_slots_or_nothing() {
    let mut bag = bag(". ore*8 ore*3~1 .");
    bag.add(&of("ore*13")).unwrap();
    assert_eq!(contents(&bag), "ore*10 ore*10 ore*3~1 ore");
    let revision = bag.revision();
    assert_eq!(bag.add(&of("ore*10")), Err(InventoryError::NoRoom));
    assert_eq!(bag.add(&of("ore{'name':'x'}")), Err(InventoryError::NoRoom));
    assert_eq!(
        bag.add(&Stack::new(ItemId::new(999), 1)),
        Err(InventoryError::UnknownItem(ItemId::new(999)))
    );
    assert_eq!(bag.remove(&of("ore*22")), Err(InventoryError::NotEnough));
    assert_eq!(bag.revision(), revision);
    bag.remove(&of("ore*12{}")).unwrap();
    assert_eq!((contents(&bag).as_str(), bag.revision()), (". ore*8 ore*3~1 ore", revision + 1));
}

#[test]
fn changes_are_atomic_at_a_revision_and_weighed_at_the_end() {
    let mut bag = bag("ore*10");
    bag.set_weight_limit(Some(30));
    let trade = [Change::Add(of("anvil")), Change::Remove(of("ore*10"))];
    assert_eq!(
        bag.can_apply(&[Change::Add(of("gem")), Change::Remove(of("gem"))]),
        Err(InventoryError::NotEnough)
    );
    assert_eq!(
        (bag.can_apply(&trade), bag.apply(bag.revision() - 1, &trade)),
        (Ok(()), Err(InventoryError::Changed))
    );
    bag.set_weight_limit(Some(29));
    assert_eq!(bag.apply(bag.revision(), &trade), Err(InventoryError::TooHeavy));
    bag.set_weight_limit(Some(30));
    bag.apply(bag.revision(), &trade).unwrap();
    assert_eq!((contents(&bag).as_str(), bag.weight()), ("anvil", 30));
}

#[test]
fn a_reservation_is_kept_exactly_until_it_is_committed_or_dropped() {
    let mut bag = bag("ore*3 ore*3");
    let (start, ore) = (bag.revision(), of("ore").item());
    let held = bag.reserve(start, &[of("ore*4")]).unwrap();
    assert_eq!(
        (bag.reserved(0), bag.reserved(1), bag.available(ore), bag.count(ore)),
        (3, 1, 2, 6)
    );
    assert_eq!(bag.commit(&held, &[of("gem*5")]), Err(InventoryError::NoRoom));
    assert_eq!((bag.available(ore), bag.revision()), (2, start + 1));
    bag.commit(&held, &[of("gem*4")]).unwrap();
    assert_eq!(bag.commit(&held, &[]), Err(InventoryError::NoSuchReservation));
    drop(held);
    assert_eq!((contents(&bag).as_str(), bag.revision()), ("gem*4 ore*2", start + 2));

    drop(bag.reserve(start + 2, &[of("gem")]).unwrap());
    assert_eq!((bag.reserved(0), bag.revision()), (0, start + 4));
}

#[test]
fn a_restored_reservation_is_claimed_once() {
    let mut old = bag("ore*3");
    let held = old.reserve(old.revision(), &[of("ore*2")]).unwrap();
    let mut new = Inventory::restore(&goods(), &old.capture()).unwrap();
    assert_eq!((new.unclaimed(), new.revision()), (vec![held.id()], old.revision()));
    assert_eq!(new.commit(&held, &[]), Err(InventoryError::NoSuchReservation));
    let claimed = new.claim(held.id()).unwrap();
    assert!(new.claim(held.id()).is_err() && new.unclaimed().is_empty());
    assert_eq!((claimed.items(), new.revision()), (held.items(), old.revision()));
}

#[test]
fn a_bag_screen_respects_reserved_and_equipped_items() {
    let (mut own, mut other) = (bag("ore*6 gem*2 . ."), bag("ore*9"));
    let _held = own.reserve(own.revision(), &[of("ore*2")]).unwrap();
    own.set_equipped(1, true).unwrap();
    let refused = [
        own.move_items(0, 2, 5),
        own.take(1, 1).map(drop),
        own.remove(&of("gem")),
        own.set_equipped(0, true),
        own.transfer(0, 5, &mut other),
    ];
    assert_eq!(refused, [Err(InventoryError::NotEnough); 5]);
    assert_eq!(
        [own.move_items(0, 1, 1), own.transfer(0, 2, &mut other)],
        [Err(InventoryError::NoRoom); 2]
    );
    assert_eq!(own.swap(0, 4), Err(InventoryError::NoSuchSlot(4)));

    assert_eq!(own.split(0, 3), Ok(2));
    own.transfer(2, 1, &mut other).unwrap();
    own.swap(0, 1).unwrap();
    own.add(&of("gem")).unwrap();
    assert_eq!(
        (contents(&own).as_str(), contents(&other).as_str()),
        ("gem*2 ore*3 ore*2 gem", "ore*10")
    );
    assert_eq!((own.is_equipped(0), own.reserved(1)), (true, 2));
    assert_eq!(show(&goods(), &own.available_slots().collect::<Vec<_>>()), ". ore ore*2 gem");
}
