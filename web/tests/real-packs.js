// Published packs, from the folder that CRAFTDEX_PACKS names.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { drop, follow, opened, sees, site, visit } from "./kit.js";

const pack = (name) => join(process.env.CRAFTDEX_PACKS, name);
const stack = readFileSync(pack("modded-1.21.1.list"), "utf8").trim().split("\n");

visit("the whole modded stack is browsed, planned and checked", "", async (page) => {
  await drop(page, ...[...stack, "fluid-tags-1.21.1.zip", "items-1.21.1.json"].map(pack));
  await opened(page, /^16,\d{3} recipes/);
  await page.goto(`${site}#/browse?item=minecraft:iron_ingot&show=used`);
  await follow(page, /^Crafting \d+/);
  assert.ok((await page.getByRole("article").count()) < 20, "the cards are virtual");
  await page.goto(`${site}#/browse?item=fluid/minecraft:lava&show=used`);
  await page.locator(".tank").first().waitFor();
  await page.goto(`${site}#/plan?goal=4*create:mechanical_press`);
  await sees(page, "To gather");
  await page.goto(`${site}#/check?show=loops&mod=mekanism`);
  await page.locator(".ring").first().waitFor();
});

visit("a mod's jar brings its icons", "", async (page) => {
  await drop(page, pack("vanilla-1.21.1.zip"), pack("whole-1.21.1-farmersdelight.jar"));
  await opened(page, "farmersdelight");
  await page.goto(`${site}#/browse?item=farmersdelight:tomato`);
  assert.equal(
    await page
      .locator(".subject img")
      .evaluate((image) => image.decode().then(() => image.naturalWidth)),
    16,
  );
});

visit("Bedrock Edition's sample pack opens with a server's data", "", async (page) => {
  await drop(page, pack("bedrock-1.26.40.zip"), pack("bedrock-data-1.26.30.zip"));
  await opened(page, /^2,\d{3} recipes/);
  await page.goto(`${site}#/craft?cell=minecraft:honey_bottle`);
  await sees(page.getByRole("status"), "Glass Bottle");
});
