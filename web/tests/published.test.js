// Books that the address names, on a host that works, changes, fails or hangs.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import {
  drop,
  follow,
  hosted,
  isFirefox,
  making,
  opened,
  press,
  scratch,
  sees,
  show,
  site,
  visit,
  zip,
} from "./kit.js";

const host = (name, files) => hosted.set(name, readFileSync(zip(name, files)));
const own = zip("own.zip", { "data/own/recipe/r.json": making("own:x")["data/a/recipe/r.json"] });

visit(
  "a published archive opens from its address",
  "?book=/sampler.cdx#/browse?item=hoe",
  async (page) => {
    await sees(page.getByRole("article"), "1 Hoe");
    await follow(page, /^Open$/);
    await drop(page, own);
    await opened(page, "own.zip and 1 more");
    await press(page, "Close all");
    await opened(page, /^sampler.cdx$/);
    await drop(page, own);
    await opened(page, "own.zip and 1 more");
    await page.goto(`${site}#/open`);
    await opened(page, "The console book");
  },
);

// Firefox does not tell its driver of a download.
if (!isFirefox)
  visit("the open book is saved as an archive", "#/open", async (page) => {
    const [saved] = await Promise.all([
      page.waitForEvent("download"),
      press(page, "Save as an archive"),
    ]);
    await saved.saveAs(join(scratch, "saved.cdx"));
    await drop(page, join(scratch, "saved.cdx"));
    await opened(page, /^saved.cdx$/);
    await show(page, "browse?item=coal@1");
    await sees(page, "Charcoal");
  });

host("pack.zip", making("a:old"));

visit(
  "a published book is fetched afresh, below the player's files",
  "?book=/pack.zip#/open",
  async (page) => {
    await opened(page, "pack.zip");
    await drop(page, own);
    await opened(page, "own.zip and 1 more");
    assert.equal(await page.getByRole("button", { name: "Remove pack.zip" }).count(), 0);
    host("pack.zip", making("a:new"));
    await show(page, "browse?q=@a");
    await page.reload();
    await sees(page, "a:new");
    await page.getByRole("searchbox").fill("@own");
    await sees(page, "own:x");
  },
);

visit(
  "a jar beside a published book gives only labels and icons",
  "?book=/sampler.cdx#/open",
  async (page) => {
    await opened(page, "sampler.cdx");
    const counts = await page.getByText(/^\d+ recipes and/).textContent();
    await drop(page, zip("1.21.1.jar", making("a:removed")));
    await opened(page, "sampler.cdx and 1 more");
    await opened(page, counts);
  },
);

visit(
  "a failed download is named, and can be tried again",
  "?book=/late.zip#/open",
  async (page) => {
    await sees(page.getByRole("alert"), "late.zip could not be fetched: its server answered 404");
    await opened(page, "The console book");
    host("late.zip", making("a:x"));
    await press(page, "Retry");
    await opened(page, "late.zip");
  },
);

hosted.set("text.zip", "<html>Not found</html>");

visit(
  "icon packs that are missing or broken leave the book open",
  "?book=/sampler.cdx&book=/absent.zip&book=/text.zip#/open",
  async (page) => {
    await sees(page.getByRole("alert"), "absent.zip could not be fetched");
    await sees(page.getByRole("alert"), "not a ZIP");
    await opened(page, /^sampler.cdx$/);
    await press(page, "Cancel");
    await opened(page, /^sampler.cdx$/);
  },
);

hosted.set("slow.zip", (response) => response.write("PK"));

visit(
  "a host that hangs is cancelled, or given up",
  "?book=/sampler.cdx&book=/slow.zip#/open",
  async (page) => {
    await sees(page, /^Fetching slow.zip$/);
    await press(page, "Cancel");
    await opened(page, /^sampler.cdx$/);
    await press(page, "Retry");
    await sees(page.getByRole("alert"), "slow.zip could not be fetched: its server went silent");
    await opened(page, /^sampler.cdx$/);
  },
);

/** In the page: stores a setup. Release 1.1.0 gave its files only a name, a role and contents. */
function storeSetup(files) {
  const stored = files.map(([name, bytes, more]) => ({
    name,
    role: "recipes",
    contents: new Blob([new Uint8Array(bytes)]),
    ...more,
  }));
  const setup = { files: stored, game: "1.21.4", loader: "fabric" };
  return new Promise((done) => {
    indexedDB.open("keyval-store").onsuccess = ({ target }) => {
      const change = target.result.transaction("keyval", "readwrite");
      change.objectStore("keyval").put(setup, `craftdex ${location.pathname}${location.search}`);
      change.oncomplete = () => done();
    };
  });
}

host("pinned.zip", making("a:fresh"));

visit(
  "a setup of release 1.1.0 opens whole, and no longer pins the published book",
  "?book=/pinned.zip#/open",
  async (page) => {
    await opened(page, "pinned.zip");
    const files = [
      ["pinned.zip", zip("copy.zip", making("a:stale"))],
      ["own.zip", own],
    ];
    await page.evaluate(
      storeSetup,
      files.map(([name, path]) => [name, [...readFileSync(path)]]),
    );
    await page.reload();
    await opened(page, "own.zip and 1 more");
    await opened(page, "Minecraft 1.21.4 (as you chose), with fabric");
    assert.equal(await page.getByLabel("What pinned (2).zip holds").inputValue(), "unused");
    await show(page, "browse");
    await sees(page, "a:fresh");
  },
);

visit("a setup of release 2.0.0 opens whole", "?book=/pinned.zip#/open", async (page) => {
  await opened(page, "pinned.zip");
  const bytes = [...readFileSync(own)];
  await page.evaluate(storeSetup, [
    ["own.zip", bytes, { id: "0.1" }],
    ["names.zip", bytes, { id: "0.2", role: "labels" }],
  ]);
  await page.reload();
  await opened(page, "Minecraft 1.21.4 (as you chose), with fabric");
  assert.equal(await page.getByLabel("What own.zip holds").inputValue(), "recipes");
  assert.equal(await page.getByLabel("What names.zip holds").inputValue(), "labels");
});
