// The example, on a bot that crafts only what prismarine-recipe knows to be a recipe.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Book } from "craftdex";
import loadRecipes from "prismarine-recipe";
import loadRegistry from "prismarine-registry";
import { make, stockOf } from "../example/mineflayer.js";

const registry = loadRegistry("1.21.1");
const { Recipe } = loadRecipes(registry);
const bytes = readFileSync(new URL("../../java/minestom/bot/book.json", import.meta.url));
const book = Book.compile([{ name: "book.json", bytes }]);

function botWith(held) {
  const ids = (rows) =>
    String(
      rows
        .flat()
        .map(({ id }) => id)
        .filter((id) => id >= 0),
    );
  const items = () =>
    Object.entries(held)
      .filter(([, count]) => count > 0)
      .map(([name, count]) => ({ name, count }));
  async function craft(given, times, table) {
    const real = Recipe.find(given.result.id).find(
      (it) => ids(it.inShape ?? [it.ingredients]) === ids(given.inShape),
    );
    assert.equal(given.requiresTable, real.requiresTable);
    assert.ok(table || !real.requiresTable);
    for (const { id, count } of real.delta) {
      const { name } = registry.items[id];
      held[name] = (held[name] ?? 0) + count * times;
      assert.ok(held[name] >= 0);
    }
  }
  return { registry, inventory: { items }, craft };
}

test("a bot turns logs into a pickaxe", async () => {
  const bot = botWith({ oak_log: 2, dirt: 5 });
  await make(bot, book, { wooden_pickaxe: 1 }, {});
  assert.deepEqual(stockOf(bot), { dirt: 5, oak_planks: 3, stick: 2, wooden_pickaxe: 1 });
});

test("it crafts nothing if it lacks an item or a table", async () => {
  const bot = botWith({ oak_log: 2 });
  await assert.rejects(make(bot, book, { wooden_pickaxe: 3 }, {}), /"minecraft:oak_log":2/);
  await assert.rejects(make(bot, book, { wooden_pickaxe: 1 }), /table/);
  assert.deepEqual(stockOf(bot), { oak_log: 2 });
});

test("a bot's own registry is a book, which says that it has no furnace", async () => {
  const known = Book.compile([registry]);
  const plan = known.plan({ wooden_pickaxe: 1 });
  assert.deepEqual(plan.missing, { "minecraft:oak_log": 2 });
  assert.deepEqual(plan.unseen, ["otherStations"]);
  const bot = botWith({ birch_log: 2 });
  await make(bot, known, { wooden_pickaxe: 1 }, {});
  assert.equal(stockOf(bot).wooden_pickaxe, 1);
  assert.throws(() => Book.compile([loadRegistry("1.12.2")]), /from 1\.13/);
});
