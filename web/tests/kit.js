// Serves the built page on loopback, below a folder, and opens it in Chromium.

import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { strToU8, zipSync } from "fflate";
import { chromium } from "playwright-core";
import { preview } from "vite";

export const scratch = mkdtempSync(join(tmpdir(), "craftdex-"));
export const fixture = (name) =>
  fileURLToPath(new URL(`../../tests/fixtures/${name}`, import.meta.url));

const published = {
  name: "published-book",
  configurePreviewServer({ middlewares }) {
    middlewares.use("/sampler.cdx", (_, response) =>
      response.end(readFileSync(fixture("sampler-1.cdx"))),
    );
  },
};
const server = await preview({
  root: fileURLToPath(new URL("..", import.meta.url)),
  base: "/some/folder/",
  appType: "mpa",
  plugins: [published],
  preview: { host: "127.0.0.1", port: 0 },
});
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
export const [site] = server.resolvedUrls.local;

after(async () => {
  await browser.close();
  await server.close();
  rmSync(scratch, { recursive: true });
});

/** A test with a browser profile of its own. The page must throw nothing and ask no other site. */
export function visit(name, address, steps, options = {}) {
  test(name, async () => {
    const context = await browser.newContext({
      viewport: { width: 1280, height: 800 },
      ...options,
    });
    const [page, faults] = [await context.newPage(), []];
    page.setDefaultTimeout(60_000);
    page.on("pageerror", (error) => faults.push(error.stack));
    context.on(
      "request",
      (request) =>
        new URL(request.url()).origin !== new URL(site).origin && faults.push(request.url()),
    );
    try {
      await page.goto(site + address);
      await page.locator("main > *").waitFor();
      await steps(page);
      assert.deepEqual(faults, []);
    } finally {
      await context.close();
    }
  });
}

export const sees = (place, text) => place.getByText(text).first().waitFor();
export const press = (place, name) => place.getByRole("button", { name }).first().click();
export const follow = (place, name) => place.getByRole("link", { name }).first().click();

export async function choose(page, item) {
  await page.getByRole("dialog").getByRole("searchbox").fill(item);
  await page.keyboard.press("Enter");
  await page.getByRole("dialog").waitFor({ state: "detached" });
}

export function write(name, contents) {
  writeFileSync(join(scratch, name), contents);
  return join(scratch, name);
}

/** Each file is bytes, text, or a value for JSON. */
export function zip(name, files) {
  const bytes = (it) =>
    it instanceof Uint8Array ? it : strToU8(typeof it === "string" ? it : JSON.stringify(it));
  return write(
    name,
    zipSync(Object.fromEntries(Object.entries(files).map(([path, it]) => [path, bytes(it)]))),
  );
}

/** Drops files or folders as the desktop does. */
export async function drop(page, ...files) {
  const session = await page.context().newCDPSession(page);
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    await session.send("Input.dispatchDragEvent", {
      type,
      x: 150,
      y: 300,
      data: { items: [], files, dragOperationsMask: 1 },
    });
  }
}

export const opened = (page, title) =>
  page.getByRole("region", { name: "The open book" }).getByText(title).waitFor();
