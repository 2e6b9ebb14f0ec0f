// Each view, on the bundled book.

import assert from "node:assert/strict";
import { choose, follow, press, sees, visit } from "./kit.js";

visit("a search leads to an item and on to its ingredients, and Back returns", "", async (page) => {
  const items = page.getByRole("region", { name: "Items" });
  await items.getByRole("link").first().waitFor();
  assert.ok((await items.getByRole("link").count()) < 40, "the list is virtual");
  await page.getByRole("searchbox").pressSequentially("wooden pick");
  await sees(page, /^1 item$/);
  await page.keyboard.press("Enter");
  await sees(page.getByRole("article"), "3 Planks, 2 Stick → 1 Wooden Pickaxe");
  await follow(page.getByRole("article"), "Stick");
  await follow(page, /^Used in/);
  await sees(page.getByRole("article"), "Wooden Pickaxe");
  await page.goBack();
  await page.goBack();
  await page.reload();
  await sees(page.getByRole("heading", { level: 2 }), "Wooden Pickaxe");
  assert.equal(await page.getByRole("searchbox").inputValue(), "wooden pick");
});

visit("a link to what the book lacks says so", "#/browse?item=caek", async (page) => {
  await sees(page, 'did you mean "cake"');
  await page.goto(page.url().replace(/#.*/, "#/craft?have=1*%23tag"));
  await follow(page, "Start again");
  await sees(page, "Nothing yet");
});

visit("the grid is filled by mouse, and tells the nearest recipe", "#/craft", async (page) => {
  await press(page, "Row 1, column 1");
  await choose(page, "planks");
  for (const cell of ["Row 1, column 2", "Row 2, column 1"]) await press(page, cell);
  await press(page, "In hand");
  await choose(page, "sand");
  await press(page, "Row 2, column 2");
  await sees(page, "Row 2, column 2 needs");
  await press(page, "Row 2, column 2: Sand, wrong");
  await press(page, "Row 2, column 1");
  await press(page, "Row 2, column 1");
  await sees(page.getByRole("status"), "Wooden Pressure Plate");
});

visit("the grid is filled by keyboard alone", "#/craft", async (page) => {
  await page.getByRole("button", { name: "Row 1, column 1" }).focus();
  for (const item of ["coal", "stick"]) {
    await page.keyboard.type(item);
    await page.keyboard.press("Enter");
    await page.getByRole("dialog").waitFor({ state: "detached" });
    await page.keyboard.press("ArrowDown");
  }
  await sees(page.getByRole("status"), "Torch");
  await page.keyboard.press("ArrowUp");
  await page.keyboard.press("Delete");
  await sees(page, "No recipe matches");
});

visit(
  "the menu follows the inventory, and a tap lays a recipe out",
  "#/craft",
  async (page) => {
    const menu = page.getByRole("region", { name: "Menu" });
    await page.getByRole("button", { name: "Add an item" }).tap();
    await choose(page, "planks");
    await sees(menu.getByRole("button", { name: /^Stick/ }), "×4");
    await page.getByRole("spinbutton").fill("2");
    await sees(menu.getByRole("button", { name: /^Stick/ }), "×1");
    await menu.getByRole("button", { name: /^Stick/ }).tap();
    await sees(page.getByRole("status"), "Stick");
  },
  { hasTouch: true, viewport: { width: 360, height: 700 } },
);

visit("a plan is made again for what is had, raw or forbidden", "#/plan", async (page) => {
  const gather = page.getByRole("region", { name: "To gather" });
  await press(page, "Add a goal");
  await choose(page, "wooden_pickaxe");
  await sees(gather, "2 Log");
  await page.getByLabel("Step 1 is done").check();
  await page.reload();
  assert.ok(await page.getByLabel("Step 1 is done").isChecked());
  await press(page, "Forbid stick");
  await sees(gather, "2 Stick");
  assert.ok(!(await page.getByLabel("Step 1 is done").isChecked()));
  await press(page, "Allow stick");
  await press(page, "Mark as raw: Planks");
  await sees(gather, "5 Planks");
  await sees(page.locator("p:focus"), "Gather 1 kind");
  await press(page, "Add an item");
  await choose(page, "planks");
  await page.getByLabel("How many of Planks").fill("5");
  await sees(page, "You have all that it takes: 2 crafts");
});
