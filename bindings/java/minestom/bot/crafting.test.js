// A player's visit to the example server, which listens on the loopback port PORT.

import assert from "node:assert/strict";
import { once } from "node:events";
import { after, before, test } from "node:test";
import mineflayer from "mineflayer";

const [CLICK, SHIFT, DOUBLE] = [0, 1, 6];
const RESULT = 0;
const recipeBook = [];
let bot;

const shown = () => bot.currentWindow ?? bot.inventory;
const slotOf = (name) => shown().findInventoryItem(bot.registry.itemsByName[name].id).slot;

// The server handles packets in order, so a chat's echo comes after its answers to all before it.
// A second echo comes after whatever it has put off to the next tick.
async function answered() {
  for (const word of ["one", "two"]) {
    bot.chat(word);
    await bot.awaitMessage(new RegExp(`${word}$`));
  }
}

// The bot guesses what each click does. These clicks are sent bare, so only the server's word counts.
async function click(slot, mode = CLICK, mouseButton = 0) {
  const packet = { windowId: shown().id, stateId: 0, slot, mouseButton, mode, changedSlots: [] };
  bot._client.write("window_click", packet);
  await answered();
}

// A cancelled click makes the server send the whole window.
async function bag() {
  bot._client.write("close_window", { windowId: shown().id });
  if (bot.currentWindow) bot.closeWindow(bot.currentWindow);
  await click(RESULT);
  const counts = {};
  for (const { name, count } of bot.inventory.items()) counts[name] = (counts[name] ?? 0) + count;
  return counts;
}

async function place(name, cells) {
  const from = slotOf(name);
  await click(from);
  for (const cell of cells) await click(cell, CLICK, 1);
  await click(from);
}

const stow = () => click(shown().firstEmptyInventorySlot());

before(async () => {
  const port = Number(process.env.PORT);
  bot = mineflayer.createBot({ host: "127.0.0.1", port, username: "crafter", version: "26.1" });
  bot._client.on("recipe_book_add", ({ entries }) => recipeBook.push(...entries));
  await once(bot, "spawn");
  await bot.waitForChunksToLoad();
  await answered();
});

after(() => bot.quit());

test("a shift-click in the 2x2 grid makes planks of every log there", async () => {
  await place("oak_log", [4, 4, 4]);
  assert.equal(shown().slots[RESULT].name, "oak_planks");
  await click(RESULT, SHIFT);
  assert.deepEqual(await bag(), { oak_log: 13, oak_planks: 12, honey_bottle: 2 });
});

test("a click makes sticks once, and closing hands the rest back", async () => {
  await place("oak_planks", [1, 1, 3, 3]);
  await click(RESULT);
  await stow();
  assert.deepEqual(await bag(), { oak_log: 13, oak_planks: 10, stick: 4, honey_bottle: 2 });
});

test("remainders come back, to the bag while their cell is full", async () => {
  await place("honey_bottle", [2, 2]);
  await click(RESULT);
  await click(RESULT);
  await stow();
  assert.equal(shown().slots[2].name, "glass_bottle");
  const made = { sugar: 6, glass_bottle: 2 };
  assert.deepEqual(await bag(), { oak_log: 13, oak_planks: 10, stick: 4, ...made });
});

test("a double click does not gather the result that is only shown", async () => {
  const had = await bag();
  await place("oak_log", [1]);
  const planks = slotOf("oak_planks");
  await click(planks);
  await click(planks, DOUBLE);
  await click(planks);
  assert.deepEqual(await bag(), had);
});

test("mineflayer's own craft call makes a pickaxe at the table", async () => {
  const { itemsByName, blocksByName } = bot.registry;
  const table = bot.findBlock({ matching: blocksByName.crafting_table.id });
  const [recipe] = bot.recipesFor(itemsByName.wooden_pickaxe.id, null, 1, table);
  await bot.craft(recipe, 1, table);
  const kept = { oak_log: 13, sugar: 6, glass_bottle: 2 };
  assert.deepEqual(await bag(), { ...kept, oak_planks: 7, stick: 2, wooden_pickaxe: 1 });
});

test("planks have unlocked sticks, and a click in the recipe book lays them out", async () => {
  const stick = bot.registry.itemsByName.stick.id;
  const makesSticks = ({ recipe }) => recipe.display.data.result.data.itemId === stick;
  const { displayId } = recipeBook.find(makesSticks).recipe;
  bot._client.write("craft_recipe_request", { windowId: 0, recipeId: displayId, makeAll: false });
  await answered();
  assert.equal(shown().slots[RESULT].name, "stick");
  await click(RESULT, SHIFT);
  const { oak_planks, stick: sticks } = await bag();
  assert.deepEqual([oak_planks, sticks], [5, 6]);
});

test("the furnace burns a plank to turn a log into charcoal", async () => {
  const had = await bag();
  const [INPUT, FUEL, OUTPUT] = [0, 1, 2];
  await bot.openBlock(bot.findBlock({ matching: bot.registry.blocksByName.furnace.id }));
  await place("oak_log", [INPUT, OUTPUT]);
  await place("oak_planks", [FUEL]);
  while (!shown().slots[OUTPUT]) await bot.waitForTicks(10);
  await click(OUTPUT, SHIFT);
  assert.deepEqual(await bag(), { ...had, oak_log: 12, oak_planks: 4, charcoal: 1 });
});
