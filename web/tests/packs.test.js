// Opening small packs that are written here, and what the views make of them.

import { mkdirSync } from "node:fs";
import { join } from "node:path";
import {
  drop,
  fixture,
  follow,
  opened,
  press,
  scratch,
  sees,
  site,
  visit,
  write,
  zip,
} from "./kit.js";

const PIXEL = Buffer.from(
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==",
  "base64",
);
const MARKUP = "<img src=x onerror=throw(1)> Ruby";

const shapeless = (ingredients, id, count = 1) => ({
  type: "crafting_shapeless",
  ingredients,
  result: { id, count },
});
const gems = zip("gems.zip", {
  "data/gems/recipe/split.json": shapeless(["gems:block"], "gems:ruby", 5),
  "data/gems/recipe/block.json": shapeless(Array(4).fill("gems:ruby"), "gems:block"),
  "data/gems/recipe/dust.json": shapeless(["#gems:all"], "gems:dust"),
  "data/other/recipe/ring.json": shapeless(["gems:ruby"], "other:ring"),
  "data/other/recipe/bad.json": '{"type": "crafting_shapeless"}',
  "data/gems/tags/item/all.json": { values: ["gems:ruby", "gems:opal"] },
  "assets/gems/lang/en_us.json": { "item.gems.ruby": MARKUP },
  "assets/gems/models/item/opal.json": { parent: "gems:item/base" },
  "assets/gems/models/item/base.json": {
    parent: "gems:item/base",
    textures: { layer0: "gems:item/shine" },
  },
  "assets/gems/textures/item/shine.png": PIXEL,
});
const making = (result) => ({ "data/a/recipe/r.json": shapeless(["a:log"], result) });

visit(
  "a dropped pack has its names as text, its tags and icons, and outlasts a reload",
  "",
  async (page) => {
    await drop(page, gems);
    await opened(page, "gems.zip");
    await follow(page, "Browse it");
    await page.reload();
    await page.getByRole("searchbox").fill("@gems #all");
    await sees(page, /^2 items$/);
    await sees(page, MARKUP);
    await page.getByRole("link", { name: "Opal" }).locator("img").click();
    await press(page, "#gems:all: 2 items");
    await sees(page.getByRole("dialog"), "gems:ruby");
  },
);

visit("the check shows skipped files, conflicts and loops, by mod", "#/open", async (page) => {
  await page.getByLabel("Choose files").setInputFiles(gems);
  await opened(page, "gems.zip");
  await follow(page, "Check it");
  await sees(page.getByRole("article"), '"ingredients" is missing');
  await follow(page, "Conflicts 1");
  await sees(page.getByRole("article"), "The loser can never be made");
  await follow(page, "Loops 1");
  await sees(page.locator(".ring"), "+1");
  await page.getByLabel("Mod", { exact: true }).selectOption("other");
  await sees(page, "No loop duplicates an item in other");
  await page.goto(page.url().replace(/#.*/, "#/craft?cell=gems:ruby"));
  await sees(page, "1 other recipe for this grid");
});

visit(
  "a broken file gives its place, and leaves the open book and the next drop alone",
  "",
  async (page) => {
    await drop(page, gems);
    await opened(page, "gems.zip");
    await drop(page, write("broken.json", "{\n?"));
    await sees(page.getByRole("alert"), "broken.json, line 2");
    await opened(page, /^gems.zip$/);
    await drop(page, zip("more.zip", making("a:x")));
    await opened(page, "more.zip and 1 more");
  },
);

visit("files are ordered, and read as one version of the game", "", async (page) => {
  await drop(page, zip("b.zip", making("a:late")), zip("a.zip", making("a:early")));
  await opened(page, "b.zip and 1 more");
  await press(page, "Move b.zip up");
  await opened(page, "a.zip and 1 more");
  await page.locator('[aria-label="Move b.zip down"]:focus').waitFor();
  await follow(page, "Browse it");
  await sees(page, "a:early");
  await follow(page, /^Open$/);
  await page.getByLabel("Game version").fill("1.20.1");
  await page.keyboard.press("Enter");
  await page.getByLabel("Loader").selectOption("forge");
  await opened(page, "0 recipes");
  await follow(page, "Check it");
  await sees(page, "1.20.1 reads recipes/");
  await follow(page, /^Open$/);
  await press(page, "Close all");
  await opened(page, "The console book");
});

mkdirSync(join(scratch, "packs"));
zip("packs/one.zip", making("a:x"));
zip("packs/two.zip", { "data/b/recipe/r.json": shapeless(["b:log"], "b:x") });

visit("a folder is dropped or picked", "", async (page) => {
  await drop(page, join(scratch, "packs"));
  await opened(page, "2 recipes");
  await page.getByLabel("Choose a folder").setInputFiles(fixture("old-pack"));
  await opened(page, "old-pack/ and 1 more");
});

visit("a machine is drawn with its chances and its tool", "", async (page) => {
  await drop(page, fixture("mill.json"));
  await opened(page, "mill.json");
  await page.goto(page.url().replace(/#.*/, "#/browse?item=saw&show=used"));
  await sees(page.getByRole("article"), "wear 1");
  await sees(page.getByRole("article"), "50%");
});

visit(
  "a published archive opens from its address",
  "?book=/sampler.cdx#/browse?item=hoe",
  async (page) => {
    await sees(page.getByRole("article"), "1 Hoe");
    await follow(page, /^Open$/);
    const [saved] = await Promise.all([
      page.waitForEvent("download"),
      press(page, "Save as an archive"),
    ]);
    await saved.saveAs(join(scratch, "saved.cdx"));
    await drop(page, gems);
    await opened(page, "gems.zip and 1 more");
    await press(page, "Close all");
    await opened(page, /^sampler.cdx$/);
    await drop(page, gems);
    await opened(page, "gems.zip and 1 more");
    await page.goto(`${site}#/open`);
    await opened(page, "The console book");
    await drop(page, join(scratch, "saved.cdx"));
    await opened(page, /^saved.cdx$/);
  },
);

visit(
  "an address that fails says why, over the bundled book",
  "?book=absent.cdx#/open",
  async (page) => {
    await sees(page.getByRole("alert"), "absent.cdx could not be fetched: its server answered 404");
    await opened(page, "The console book");
  },
);
