//! A player's whole visit to a server that has its own slot type and item numbers, and no recipe
//! code. Each `println!` stands for a packet.

#[path = "server/host.rs"]
mod host;
#[path = "server/recipes.rs"]
mod recipes;

use std::sync::{Arc, RwLock};

use craftdex::define::RecipeDef;
use craftdex::{BrewingCounters, FurnaceCounters, Grid, HostRules, PatchedBook, Product, Window};

use self::host::{Player, ServerSlot, apply};
use self::recipes::{CHARCOAL, LOG, PLANKS, POTION, POWDER, STICK, TORCH, WART};

type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

fn join(live: &PatchedBook) -> Outcome {
    for station in ["smelting", "brewing"] {
        println!("{station} accepts the items {:?}", live.station(station)?.inputs());
    }
    Ok(())
}

fn pick_up(live: &PatchedBook, player: &mut Player, slot: usize, stack: ServerSlot) {
    for recipe in live.recipes_unlocked_by(&stack) {
        if let Some(shown) = recipe.to_display() {
            println!("unlocked {}: {:?} of {:?}", recipe.name(), shown.kind, shown.slots);
        }
    }
    player.slots[slot] = stack;
}

fn open_book(live: &PatchedBook, player: &Player) -> Vec<String> {
    let menu = live.menu(Window::TABLE);
    menu.can_make(&player.slots).iter().map(|recipe| recipe.name().to_owned()).collect()
}

fn place(live: &PatchedBook, player: &mut Player, recipe: &str, more: u32) -> Outcome<u32> {
    let click = live.recipe(recipe)?.arrange(Grid::new(3, &player.cells)?, &player.slots, more)?;
    for transfer in click.transfers {
        let moved = player.at(transfer.from).take(transfer.count);
        player.at(transfer.to).put(moved);
    }
    Ok(click.times)
}

fn craft_all(live: &PatchedBook, player: &mut Player) -> Outcome<u32> {
    let (table, cells) = (live.station("crafting")?, player.cells.clone());
    let Some(found) = table.find(Grid::new(3, &cells)?) else { return Ok(0) };
    let stowed = found.craft_into(&player.slots, u32::MAX, None);
    for take in stowed.craft.takes() {
        player.cells[take.cell()].take(take.count());
    }
    for deposit in stowed.deposits {
        player.at(deposit.to).put(ServerSlot::of(&deposit.product, &cells));
    }
    Ok(stowed.craft.times())
}

fn smelt(live: &PatchedBook, mut slots: [ServerSlot; 3], ticks: u32) -> Outcome<ServerSlot> {
    let (furnace, mut counters) = (live.station("smelting")?, FurnaceCounters::default());
    for _ in 0..ticks {
        apply(&furnace.tick_furnace(&slots, &mut counters), &mut slots);
    }
    Ok(slots[2].clone())
}

fn brew(live: &PatchedBook, mut slots: [ServerSlot; 5], ticks: u32) -> Outcome<ServerSlot> {
    let (stand, mut counters) = (live.station("brewing")?, BrewingCounters::default());
    for _ in 0..ticks {
        apply(&stand.tick_brewing(&slots, &mut counters), &mut slots);
    }
    Ok(slots[0].clone())
}

/// A plugin's rule: charcoal writes a name on what lies first in the grid.
fn plugin_rules() -> HostRules {
    HostRules::new().rule("plugin:sign", |grid, _| {
        let mut held = grid.slots().iter().enumerate().filter(|(_, slot)| !slot.item().is_empty());
        let (Some((cell, first)), Some(_), None) = (held.next(), held.next(), held.next()) else {
            return None;
        };
        Some(Product::new(first.item(), 1).inheriting(cell).with("minecraft:custom_name", "Signed"))
    })
}

fn reload_plugin(live: &PatchedBook) -> Outcome<PatchedBook> {
    let mut next = live.clone();
    let torch =
        RecipeDef::shaped("plugin:torch", ["C", "S"]).key('C', "charcoal").key('S', "stick");
    next.add(torch.result(("torch", 4)))?;
    next.add(RecipeDef::host("plugin:sign", "plugin:sign", "charcoal"))?;
    next.remove("sticks")?;
    Ok(next)
}

fn main() -> Outcome {
    let book = recipes::compile()?.bind(&plugin_rules())?;
    // Each packet takes the current book, and other threads finish with the one that they have.
    let current = RwLock::new(Arc::new(PatchedBook::new(&book)));
    let live = || current.read().expect("no writer panics").clone();
    let mut player = Player::default();

    join(&live())?;
    let keepsake =
        ServerSlot { name: Some("First plank".to_owned()), ..ServerSlot::new(PLANKS, 1) };
    player.slots[0] = keepsake.clone();
    pick_up(&live(), &mut player, 1, ServerSlot::new(PLANKS, 9));
    assert_eq!(open_book(&live(), &player), ["sticks"]);

    assert_eq!(place(&live(), &mut player, "sticks", 1)?, 1);
    assert_eq!(place(&live(), &mut player, "sticks", u32::MAX)?, 4);
    assert_eq!(craft_all(&live(), &mut player)?, 4);
    assert_eq!((&player.slots[0], &player.slots[2]), (&keepsake, &ServerSlot::new(STICK, 16)));

    let furnace = [ServerSlot::new(LOG, 1), player.slots[1].take(1), ServerSlot::default()];
    pick_up(&live(), &mut player, 1, smelt(&live(), furnace, 200)?);
    assert_eq!(player.slots[1], ServerSlot::new(CHARCOAL, 1));

    let water = || ServerSlot { potion: Some("water".to_owned()), ..ServerSlot::new(POTION, 1) };
    let stand = [water(), water(), water(), ServerSlot::new(WART, 1), ServerSlot::new(POWDER, 1)];
    assert_eq!(brew(&live(), stand, 401)?.potion.as_deref(), Some("awkward"));

    let reloaded = Arc::new(reload_plugin(&live())?);
    *current.write().expect("no writer panics") = reloaded;
    assert_eq!(open_book(&live(), &player), ["plugin:torch"]);
    place(&live(), &mut player, "plugin:torch", 1)?;
    craft_all(&live(), &mut player)?;
    assert_eq!(player.slots[1], ServerSlot::new(TORCH, 4));

    player.cells[..2].clone_from_slice(&[player.slots[1].take(1), ServerSlot::new(CHARCOAL, 1)]);
    craft_all(&live(), &mut player)?;
    assert_eq!(player.slots[3].name.as_deref(), Some("Signed"));
    println!("the player leaves with {:?}", player.slots.map(|slot| (slot.id, slot.amount)));
    Ok(())
}
