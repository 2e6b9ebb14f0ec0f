//! Matches straight from the JSON of book files. The index and the reference matcher both read what
//! the linker made, so only this can notice a fault there. It takes nothing from the book but item
//! names.

use craftdex::{Book, Data, Stack};
use serde_json::{Value, json};

pub struct Oracle {
    book: Book,
    files: Vec<Value>,
    /// In book order.
    recipes: Vec<Value>,
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

fn data(value: &Value) -> Data {
    serde_json::from_value(value.clone()).unwrap_or_default()
}

fn saw_uses(stack: &Stack) -> u32 {
    super::random::SAW_USES.saturating_sub(stack.damage()).max(1)
}

fn expand(listed: &Value) -> Vec<Value> {
    let Some(templates) = listed.get("family") else { return vec![listed.clone()] };
    let fill = |row: &Value| {
        let cells = row.as_object().unwrap().iter();
        let filled = cells.fold(templates.to_string(), |json, (column, cell)| {
            json.replace(&format!("{{{column}}}"), cell.to_string().trim_matches('"'))
        });
        serde_json::from_str::<Vec<Value>>(&filled).unwrap()
    };
    list(&listed["for"]).iter().flat_map(fill).collect()
}

/// Whether the stacks can be given one ingredient each.
fn can_pair(suits: &[Vec<bool>]) -> bool {
    fn seat(
        stack: usize,
        suits: &[Vec<bool>],
        seated: &mut [Option<usize>],
        seen: &mut [bool],
    ) -> bool {
        (0..seated.len()).any(|place| {
            let is_open = suits[stack][place] && !std::mem::replace(&mut seen[place], true);
            let is_free =
                is_open && seated[place].is_none_or(|other| seat(other, suits, seated, seen));
            seated[place] = if is_free { Some(stack) } else { seated[place] };
            is_free
        })
    }
    let mut seated = vec![None; suits.len()];
    (0..suits.len()).all(|stack| seat(stack, suits, &mut seated, &mut vec![false; suits.len()]))
}

impl Oracle {
    pub fn new(book: Book, files: &[Value]) -> Self {
        let mut recipes = Vec::<Value>::new();
        for file in files {
            recipes.retain(|recipe| !list(&file["remove"]).contains(&recipe["id"]));
            for recipe in list(&file["recipes"]).iter().flat_map(expand) {
                match recipes.iter_mut().find(|known| known["id"] == recipe["id"]) {
                    Some(known) => *known = recipe,
                    None => recipes.push(recipe),
                }
            }
        }
        Self { book, files: files.to_vec(), recipes }
    }

    fn all(&self, key: &str) -> impl DoubleEndedIterator<Item = &Value> {
        self.files.iter().flat_map(move |file| list(&file[key]))
    }

    fn recipe(&self, id: &str) -> &Value {
        self.recipes.iter().find(|recipe| recipe["id"] == id).unwrap()
    }

    fn name(&self, stack: &Stack) -> &str {
        self.book
            .item_by_id(stack.item())
            .map_or("", |item| item.name().trim_start_matches("minecraft:"))
    }

    fn is_in_tag(&self, tag: &str, stack: &Stack) -> bool {
        self.files.iter().fold(false, |was_in, file| match &file["tags"][tag] {
            Value::Null => was_in,
            values @ Value::Array(_) => was_in || self.accepts(values, stack),
            part => {
                let stays = was_in && part["replace"] != true;
                (stays || self.accepts(&part["values"], stack))
                    && !self.accepts(&part["remove"], stack)
            }
        })
    }

    fn accepts(&self, ingredient: &Value, stack: &Stack) -> bool {
        match ingredient {
            Value::String(name) => {
                match (name.strip_prefix('#'), name.split_once('@').unwrap_or((name, "0"))) {
                    (Some(tag), _) => self.is_in_tag(tag, stack),
                    (None, (item, aux)) => {
                        item == self.name(stack) && (aux == "*" || aux == stack.aux().to_string())
                    }
                }
            }
            Value::Array(any) => any.iter().any(|each| self.accepts(each, stack)),
            _ => ingredient.as_object().is_some_and(|parts| {
                parts.iter().all(|(key, part)| match key.as_str() {
                    "except" => !self.accepts(part, stack),
                    "data" => self.passes(&json!({"data": part}), stack),
                    "exactData" => self.passes(&json!({"data": part, "compare": "exact"}), stack),
                    "test" => self.passes(part, stack),
                    "chance" => true,
                    "wear" => part.as_u64() <= Some(saw_uses(stack).into()),
                    _ => self.accepts(part, stack),
                })
            }),
        }
    }

    /// The tests of random books have no nested data.
    fn passes(&self, test: &Value, stack: &Stack) -> bool {
        let item = self.all("items").find(|item| item["id"] == self.name(stack));
        let over_defaults = |own: Data| {
            let defaults = data(item.map_or(&Value::Null, |item| &item["defaultData"]));
            own.iter().fold(defaults, |all, (key, value)| all.with(key, value.clone()))
        };
        let as_number = test["flagsAreNumbers"] == true && test["data"]["mark"] == true;
        let wanted = if as_number { Data::new().with("mark", 1) } else { data(&test["data"]) };
        let mut held = over_defaults(stack.data().clone());
        if held.get("!mark").is_some() {
            held.remove("mark");
        }
        if as_number && held.get("mark") == Some(&true.into()) {
            held.insert("mark", 1);
        }
        let has_all = wanted.iter().all(|(key, value)| held.get(key) == Some(value))
            && (test["damage"].is_null() || test["damage"] == stack.damage());
        match test["compare"].as_str() {
            _ if !test["host"].is_null() => false,
            Some("exact") => has_all && held == over_defaults(wanted),
            Some("lacks") => !has_all,
            _ => has_all,
        }
    }

    /// Whether the ingredient names this item, whatever it asks of a stack.
    fn accepts_item(&self, ingredient: &Value, item: &Stack) -> bool {
        if let Value::Array(any) = ingredient {
            return any.iter().any(|each| self.accepts_item(each, item));
        }
        let is_tested = ["test", "data", "exactData"].iter().any(|key| !ingredient[key].is_null());
        let untested = if is_tested { &ingredient["item"] } else { ingredient };
        (0..3).any(|aux| self.accepts(untested, &item.clone().with_damage(0).with_aux(aux)))
    }

    fn station_name<'a>(&self, recipe: &'a Value) -> &'a str {
        let usual = if recipe.get("ingredients").is_some() { "workshop" } else { "crafting" };
        recipe["station"].as_str().unwrap_or(usual)
    }

    fn station_says(&self, recipe: &Value, key: &str) -> Option<bool> {
        let declarations =
            self.all("stations").filter(|station| station["id"] == self.station_name(recipe));
        declarations.rev().find_map(|station| station[key].as_bool())
    }

    /// The recipes without a rule that match, winner first.
    pub fn matches(&self, station: &str, width: usize, cells: &[Stack]) -> Vec<&str> {
        let mut found: Vec<_> =
            self.recipes.iter().filter(|recipe| self.station_name(recipe) == station).collect();
        found.retain(|recipe| match (recipe.get("pattern"), recipe.get("shapeless")) {
            (Some(_), _) => self.matches_pattern(recipe, width, cells),
            (_, Some(ingredients)) => self.matches_shapeless(list(ingredients), cells),
            _ => false,
        });
        found.sort_by_key(|recipe| -recipe["priority"].as_i64().unwrap_or(0));
        found.into_iter().map(|recipe| text(&recipe["id"])).collect()
    }

    fn matches_shapeless(&self, ingredients: &[Value], cells: &[Stack]) -> bool {
        let held: Vec<_> = cells.iter().filter(|stack| !stack.is_empty()).collect();
        let suits =
            |stack: &&Stack| ingredients.iter().map(|each| self.accepts(each, stack)).collect();
        held.len() == ingredients.len() && can_pair(&held.iter().map(suits).collect::<Vec<_>>())
    }

    /// Compares the filled places of the pattern with those of the grid, in row order.
    fn matches_pattern(&self, recipe: &Value, width: usize, cells: &[Stack]) -> bool {
        let is_anchored =
            recipe["anchored"] == true || self.station_says(recipe, "anchored") == Some(true);
        let held: Vec<_> = (0..).zip(cells).filter(|(_, stack)| !stack.is_empty()).collect();
        let lies_as = |direction: i64| {
            let mut wanted = Vec::new();
            for (y, row) in (0..).zip(list(&recipe["pattern"])) {
                let symbols = (0..).zip(text(row).chars()).filter(|(_, symbol)| *symbol != ' ');
                wanted.extend(symbols.map(|(x, symbol)| (y, x * direction, symbol)));
            }
            wanted.sort_unstable();
            let shift = |at: usize| {
                (held[at].0 / width as i64 - wanted[at].0, held[at].0 % width as i64 - wanted[at].1)
            };
            held.len() == wanted.len()
                && (0..held.len()).all(|at| {
                    shift(at) == if is_anchored { (0, 0) } else { shift(0) }
                        && self.accepts(&recipe["key"][wanted[at].2.to_string()], held[at].1)
                })
        };
        lies_as(1) || (recipe["mirror"] != false && !is_anchored && lies_as(-1))
    }

    /// The name of what one item leaves when this recipe consumes it.
    fn remainder_name(&self, recipe: &Value, stack: &Stack) -> Option<&str> {
        let is_usual =
            recipe.get("ingredients").is_some() || self.station_name(recipe) != "smelting";
        self.station_says(recipe, "remainders").unwrap_or(is_usual).then_some(())?;
        let declared = self.all("items").find(|item| item["id"] == self.name(stack))?;
        let defaults = self
            .all("itemDefaults")
            .rev()
            .filter(|defaults| self.accepts_item(&defaults["items"], stack));
        [declared].into_iter().chain(defaults).find_map(|item| item["remainder"].as_str())
    }

    /// What one item leaves when this recipe consumes it, and takes nothing from it for the result.
    pub fn remainder(&self, recipe: &str, stack: &Stack) -> Option<Stack> {
        if let Some(wear) = self.wear(recipe, stack) {
            return (wear < saw_uses(stack))
                .then(|| stack.clone().with_count(1).with_damage(stack.damage() + wear));
        }
        let name = self.remainder_name(self.recipe(recipe), stack)?;
        Some(if name == self.name(stack) {
            stack.clone().with_count(1)
        } else {
            self.book.stack(name, 1).unwrap()
        })
    }

    /// The result and then the remainders of one craft, for a recipe without a rule that matches.
    pub fn craft(&self, id: &str, cells: &[Stack]) -> Vec<Stack> {
        let (recipe, held) = (self.recipe(id), cells.iter().filter(|stack| !stack.is_empty()));
        let stated = if recipe["result"].is_string() {
            json!({"item": recipe["result"]})
        } else {
            recipe["result"].clone()
        };
        let number = |key: &str| stated[key].as_u64().map(|number| number as u32);
        let keeps =
            |stack: &Stack| recipe["keepData"] == true || self.accepts(&recipe["keepData"], stack);
        let carrier = held.clone().enumerate().find(|(_, stack)| keeps(stack));
        let mut kept = carrier.map(|(_, stack)| stack.data().clone()).unwrap_or_default();
        data(&stated["data"]).iter().for_each(|(key, value)| drop(kept.insert(key, value.clone())));
        let result = self
            .book
            .stack(text(&stated["item"]), number("count").or(number("quantity")).unwrap_or(1))
            .unwrap();
        let result = result
            .with_aux(number("aux").unwrap_or(0) as u16)
            .with_damage(number("damage").unwrap_or(0));
        let result = if stated.get("chance").is_some() { Stack::EMPTY } else { result };
        let left = |(position, stack)| {
            let remainder = self.remainder(id, stack)?;
            let is_carrier = carrier.is_some_and(|(carrier, _)| carrier == position);
            Some(if is_carrier { remainder.with_data(Data::new()) } else { remainder })
        };
        [result.with_data(kept)].into_iter().chain(held.enumerate().filter_map(left)).collect()
    }

    fn wear(&self, id: &str, stack: &Stack) -> Option<u32> {
        let recipe = self.recipe(id);
        let symbols = recipe["key"].as_object().into_iter().flat_map(|key| key.values());
        let mut inputs =
            symbols.chain(list(&recipe["shapeless"])).chain(list(&recipe["ingredients"]));
        let wear = inputs.find_map(|input| input.get("wear")?.as_u64())?;
        (self.name(stack) == "saw").then_some(wear as u32)
    }

    /// How many crafts one such item serves, if it is a tool.
    pub fn lasts(&self, id: &str, stack: &Stack) -> Option<u64> {
        let worn = self.wear(id, stack).map(|wear| u64::from(saw_uses(stack) / wear));
        worn.or(self.is_tool(id, stack).then_some(u64::MAX))
    }

    /// Whether one such item serves a whole batch: it is its own remainder, no group keeps it, and
    /// the result can take nothing from it.
    pub fn is_tool(&self, id: &str, stack: &Stack) -> bool {
        let recipe = self.recipe(id);
        let first_symbol = list(&recipe["pattern"])
            .iter()
            .flat_map(|row| text(row).chars())
            .find(|&symbol| symbol != ' ');
        let carrier = match (&recipe["keepData"], first_symbol) {
            _ if recipe.get("special").is_some() => {
                let roles = ["input", "base", "map", "source", "target"];
                roles.iter().find_map(|role| recipe["roles"].get(role)).unwrap_or(&Value::Null)
            }
            _ if stack.data().is_empty() => &Value::Null,
            (Value::Bool(true), Some(symbol)) => &recipe["key"][symbol.to_string()],
            (Value::Bool(true), None) => &recipe["shapeless"][0],
            (ingredient, _) => ingredient,
        };
        let keeps = |group: &Value| {
            group["keep"] == true
                && group.get("wear").is_none()
                && self.accepts_item(&group["items"], stack)
        };
        self.remainder_name(recipe, stack) == Some(self.name(stack))
            && !self.accepts_item(carrier, stack)
            && !list(&recipe["ingredients"]).iter().any(keeps)
    }
}
