// Which book is open, and the way to another. Each compile has a worker of its own, so one that
// fails or is cancelled leaves the open book as it was.

import { batch, signal } from "@preact/signals";
import { proxy, wrap } from "comlink";
import type { Diagnostic } from "craftdex";
import * as store from "idb-keyval";
import { forgetViews, go, link } from "../route";
import { messageOf } from "../text";
import type { Engine } from "./engine.worker";
import { OpenBook } from "./open-book";
import { BUNDLED, download, inLikelyOrder, type Setup, type SourceFile } from "./sources";

export interface Failure {
  message: string;
  errors: Diagnostic[];
}

export const openBook = signal<OpenBook | undefined>(undefined);
/** What was last asked for. It differs from the open book's while it compiles, or if that failed. */
export const draft = signal(BUNDLED);
export const progress = signal<{ read: number; found: number } | undefined>(undefined);
export const failure = signal<Failure | undefined>(undefined);

/** Pages of one site share a database. What a visitor adds to a published book is kept apart too. */
const KEY = `craftdex ${location.pathname}${location.search}`;
let compiling: Worker | undefined;

export function cancel(): void {
  compiling?.terminate();
  compiling = undefined;
  batch(() => {
    draft.value = openBook.value?.setup ?? BUNDLED;
    progress.value = failure.value = undefined;
  });
}

function fail(message: string, errors: Diagnostic[] = []): void {
  progress.value = undefined;
  failure.value = { message, errors };
}

/** Tells whether the book is now open. If another compile replaces this one, it never ends. */
async function compile(setup: Setup): Promise<boolean> {
  cancel();
  draft.value = setup;
  progress.value = { read: 0, found: 0 };
  const worker = new Worker(new URL("./engine.worker.ts", import.meta.url), { type: "module" });
  const engine = wrap<Engine>(worker);
  compiling = worker;
  worker.onerror = () => fail("The engine could not be started. Reload the page.");
  const tell = (read: number, found: number) => {
    if (compiling === worker) progress.value = { read, found };
  };
  try {
    const compiled = await engine.compile(setup, proxy(tell));
    if ("archive" in compiled) {
      const last = openBook.value;
      openBook.value = new OpenBook(compiled.archive, setup, engine, worker);
      progress.value = compiling = undefined;
      // Its views are drawn again first.
      setTimeout(() => last?.close());
      return true;
    }
    fail("These files could not be opened.", compiled.errors);
  } catch (error) {
    fail(messageOf(error));
  }
  compiling = undefined;
  worker.terminate();
  return false;
}

/** Opens what the user chose, and keeps it for the next visit. */
export async function choose(setup: Setup): Promise<void> {
  if (!(await compile(setup))) return;

  await store
    .set(KEY, setup)
    .catch((error) => fail(`The book is open, but a reload will lose it: ${messageOf(error)}`));
}

/** Stacks files on the others. One with the name of an earlier file takes its place. */
export async function add(arriving: Promise<SourceFile[]>): Promise<void> {
  go(link("open"));
  try {
    const added = inLikelyOrder(await arriving);
    if (added.length === 0) return;
    // A file that failed is dropped, unless what comes may be the catalog that it lacked.
    const blamed = added.some(({ role }) => role === "items") ? [] : (failure.value?.errors ?? []);
    const isKept = (file: SourceFile) =>
      openBook.value?.setup.files.includes(file) ||
      !blamed.some(({ source }) => source === file.name);
    const byName = new Map(
      [...draft.value.files.filter(isKept), ...added].map((file) => [file.name, file]),
    );
    if (openBook.value?.setup.files.length === 0) forgetViews();
    await choose({ ...draft.value, files: [...byName.values()] });
  } catch (error) {
    fail(`The files could not be read: ${messageOf(error)}`);
  }
}

/** Forgets what the user chose. */
export async function closeAll(): Promise<void> {
  forgetViews();
  await store.del(KEY).catch(console.warn);
  await resume();
}

/** Opens what was chosen last time, or else the books that the address names. */
export async function resume(): Promise<void> {
  const addresses = new URLSearchParams(location.search).getAll("book");
  progress.value = { read: 0, found: 0 };
  try {
    // A browser may refuse a page its database.
    const kept = await store.get<Setup>(KEY).catch(() => undefined);
    if (await compile(kept ?? { ...BUNDLED, files: await Promise.all(addresses.map(download)) }))
      return;
  } catch (error) {
    fail(messageOf(error));
  }
  const [cause, wanted] = [failure.value, draft.value];
  await compile(BUNDLED);
  [failure.value, draft.value] = [cause, wanted];
}
