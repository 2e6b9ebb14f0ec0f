// Usage: node bench.js ARCHIVE VERSION
// Lists what seeded inventories can make, beside asking prismarine-recipe about every item.

import { readFileSync } from "node:fs";
import { Book, Menu } from "craftdex";
import loadRecipes from "prismarine-recipe";
import loadRegistry from "prismarine-registry";
import { stockOf } from "./example/mineflayer.js";

const [archive, version] = process.argv.slice(2);
const book = Book.fromBytes(readFileSync(archive));
const menu = new Menu(book);
const registry = loadRegistry(version);
const { Recipe } = loadRecipes(registry);

// As in the Rust benchmark: 36 stacks, drawn as often as recipes use them, half of them small.
const used = book
  .inspect()
  .recipes.filter(({ station }) => station === "crafting")
  .flatMap(({ id }) => book.inspect(id).recipes[0].ingredients)
  .map(({ items }) =>
    items.map((id) => registry.itemsByName[id.replace("minecraft:", "")]).filter(Boolean),
  )
  .filter((items) => items.length > 0);
let seed = 1;
function below(bound) {
  seed = (seed * 48271) % 2147483647;
  return seed % bound;
}
const bots = Array.from({ length: 64 }, () => {
  const slots = Array.from({ length: 36 }, () => {
    const items = used[below(used.length)];
    const { id, name } = items[below(items.length)];
    return { type: id, name, count: 1 + below(below(2) ? 4 : 64) };
  });
  return { inventory: { items: () => slots } };
});

/** What mineflayer's `recipesFor` does, for each item. */
function askEveryItem(bot) {
  const slots = bot.inventory.items();
  const held = (id) => slots.reduce((sum, slot) => (slot.type === id ? sum + slot.count : sum), 0);
  const isMet = (recipe) => recipe.delta.every(({ id, count }) => held(id) + count >= 0);
  return registry.itemsArray.filter(({ id }) => Recipe.find(id, null).some(isMet));
}

const listers = {
  "Menu.craftable": (bot) => menu.craftable(bot.inventory.items()),
  "Book.canMake": (bot) => Object.keys(book.canMake(stockOf(bot)).craftable),
  "prismarine-recipe": askEveryItem,
};
const times = {};
for (const [name, list] of Object.entries(listers)) {
  const rounds = [];
  let found = 0;
  for (const end = performance.now() + 3000; performance.now() < end; ) {
    const start = performance.now();
    found = bots.reduce((sum, bot) => sum + list(bot).length, 0);
    rounds.push((1000 * (performance.now() - start)) / bots.length);
  }
  times[name] = rounds.sort((a, b) => a - b)[rounds.length >> 1];
  console.log(
    `${name}: ${times[name].toFixed(1)} µs for a list of ${(found / bots.length).toFixed(1)}`,
  );
}
for (const name of ["Menu.craftable", "Book.canMake"]) {
  console.log(
    `prismarine-recipe ÷ ${name}: ${(times["prismarine-recipe"] / times[name]).toFixed(1)}`,
  );
}
