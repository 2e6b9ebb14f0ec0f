//! A server with its own slot type and item numbers. Worker threads match grids and keep a tracker
//! for each player, while a plugin adds a recipe and the new book is swapped in.

use std::sync::{Arc, RwLock, mpsc};

use craftdex::define::{BookBuilder, ItemDef, RecipeDef, StackDef};
use craftdex::{Book, Compiler, Grid, ItemId, RecipeSet, Slot, Station, Tracker, Verdict, Window};

type Outcome<T = ()> = Result<T, Box<dyn std::error::Error + Send + Sync>>;

const PLANKS: u16 = 36;
const COAL: u16 = 803;
const STICK: u16 = 848;
const REGISTRY: [(&str, u16); 4] =
    [("planks", PLANKS), ("coal", COAL), ("stick", STICK), ("torch", 291)];
const WORKERS: usize = 3;

/// The server's slot, which the engine reads as it is.
#[derive(Clone, Copy, Default)]
struct ServerSlot {
    id: u16,
    amount: u8,
}

impl Slot for ServerSlot {
    fn item(&self) -> ItemId {
        if self.amount == 0 { ItemId::EMPTY } else { ItemId::new(self.id.into()) }
    }

    fn count(&self) -> u32 {
        self.amount.into()
    }
}

/// All that comes from one book, so that it is swapped as one.
struct Rules {
    table: Station,
    menu: Arc<RecipeSet>,
}

impl Rules {
    fn of(book: &Book) -> Outcome<Arc<Self>> {
        Ok(Arc::new(Self {
            table: book.station("crafting")?,
            menu: Arc::new(book.menu(Window::TABLE)),
        }))
    }
}

enum Packet {
    SetSlot(usize, ServerSlot),
    /// The player puts the items of these two slots in the grid, one above the other.
    Craft(usize, usize),
}

struct Player {
    slots: [ServerSlot; 4],
    tracker: Tracker,
}

impl Player {
    /// Returns the answer that the server would send.
    fn handle(&mut self, rules: &Rules, packet: Packet) -> Outcome<String> {
        // A tracker belongs to one book.
        if self.tracker.list().craftable().book() != rules.menu.book() {
            self.tracker = Tracker::new(rules.menu.clone());
            for (position, slot) in self.slots.iter().enumerate() {
                self.tracker.set_slot(position, slot)?.for_each(drop);
            }
        }
        match packet {
            Packet::SetSlot(position, slot) => {
                self.slots[position] = slot;
                let sign = |verdict| if verdict == Verdict::Craftable { '+' } else { '-' };
                let changes = self.tracker.set_slot(position, slot)?;
                Ok(changes
                    .map(|(recipe, verdict)| format!("{}{}", sign(verdict), recipe.name()))
                    .collect())
            }
            Packet::Craft(upper, lower) => {
                let cells = [
                    self.slots[upper],
                    ServerSlot::default(),
                    self.slots[lower],
                    ServerSlot::default(),
                ];
                let Some(found) = rules.table.find(Grid::new(2, &cells)?) else {
                    return Ok("nothing".to_owned());
                };
                let made = found.assemble().result().to_stack(&cells);
                Ok(format!("{} of item {}", made.count(), made.item()))
            }
        }
    }
}

/// Serves one player until the connection closes.
fn serve(
    current: &RwLock<Arc<Rules>>,
    packets: mpsc::Receiver<Packet>,
    answers: &mpsc::Sender<String>,
) -> Outcome {
    let rules = || current.read().expect("no writer panics").clone();
    let mut player =
        Player { slots: Default::default(), tracker: Tracker::new(rules().menu.clone()) };
    packets.iter().try_for_each(|packet| Ok(answers.send(player.handle(&rules(), packet)?)?))
}

fn main() -> Outcome {
    let sticks = RecipeDef::shaped("sticks", ["P", "P"])
        .key('P', "planks")
        .result(StackDef::new("stick", 4));
    let compiler =
        Compiler::new().catalog(REGISTRY.map(|(name, id)| ItemDef::new(name).number(id.into())));
    let book = compiler.builder(BookBuilder::new().recipe(sticks)).compile()?.into_book();
    let current = &RwLock::new(Rules::of(&book)?);

    std::thread::scope(|scope| {
        let connect = |_| {
            let ((to_worker, packets), (answers, from_worker)) = (mpsc::channel(), mpsc::channel());
            scope.spawn(move || serve(current, packets, &answers).expect("the worker runs"));
            (to_worker, from_worker)
        };
        let connections: Vec<_> = (0..WORKERS).map(connect).collect();
        let all_send = |packet: &dyn Fn() -> Packet, expected: &str| -> Outcome {
            connections.iter().try_for_each(|(to_worker, _)| to_worker.send(packet()))?;
            for (_, from_worker) in &connections {
                assert_eq!(from_worker.recv()?, expected);
            }
            println!("each player is told {expected:?}");
            Ok(())
        };
        let set =
            |position, id, amount| move || Packet::SetSlot(position, ServerSlot { id, amount });

        all_send(&set(0, PLANKS, 2), "+sticks")?;
        all_send(&set(1, COAL, 1), "")?;
        all_send(&set(2, STICK, 1), "")?;
        all_send(&|| Packet::Craft(1, 2), "nothing")?;

        let torch = RecipeDef::shaped("torch", ["C", "S"]).key('C', "coal").key('S', "stick");
        let plugin = BookBuilder::new().recipe(torch.result(StackDef::new("torch", 4)));
        let rules = Rules::of(Compiler::new().book(&book).builder(plugin).compile()?.book())?;
        *current.write().expect("no writer panics") = rules;

        all_send(&|| Packet::Craft(1, 2), "4 of item 291")?;
        all_send(&set(1, COAL, 0), "-torch")
    })
}
