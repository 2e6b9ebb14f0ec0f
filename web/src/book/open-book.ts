// A book as the views use it. The page has its own copy, for the questions that take no time.

import type { Remote } from "comlink";
import { Book, type RecipeEntry, type StationFacts } from "craftdex";
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { partsOf, titled } from "../text";
import type { Engine } from "./engine.worker";
import { IconSet } from "./icons";
import type { Setup } from "./sources";

export class OpenBook {
  readonly core: Book;
  readonly icons: IconSet;
  readonly items: string[];
  /** Without their details. */
  readonly recipes: Map<string, RecipeEntry>;
  readonly stations: Map<string, StationFacts>;
  readonly #labels: Map<string, string>;

  constructor(
    archive: Uint8Array,
    readonly setup: Setup,
    readonly engine: Remote<Engine>,
    private readonly worker: Worker,
  ) {
    this.core = Book.fromBytes(archive);
    const { recipes, stations } = this.core.inspect();
    this.recipes = new Map(recipes.map((recipe) => [recipe.id, recipe]));
    this.stations = new Map(stations?.map((station) => [station.id, station]));
    this.#labels = new Map(this.core.search("").items.map(({ id, label }) => [id, label]));
    this.items = [...this.#labels.keys()];
    this.icons = new IconSet(
      setup.files.map(({ contents }) => contents),
      this.items,
    );
  }

  get title(): string {
    const { files } = this.setup;
    const last = files.findLast(({ role }) => role === "recipes") ?? files.at(-1);
    const name = last?.name ?? "The console book";
    return files.length > 1 ? `${name} and ${files.length - 1} more` : name;
  }

  /** An item without a label of its own gets one from its id. */
  label(item: string): string {
    const { path, aux } = partsOf(item);
    const plain = aux ? item.slice(0, -aux.length - 1) : item;
    const own = this.#labels.get(plain) ?? plain;
    const label = own === plain ? titled(path) : own;
    return aux && aux !== "*" ? `${label} @${aux}` : label;
  }

  details(recipe: string): RecipeEntry | undefined {
    return this.recipes.has(recipe) ? this.core.inspect(recipe).recipes[0] : undefined;
  }

  close(): void {
    this.worker.terminate();
    this.icons.close();
    this.core.free();
  }
}

export const BookContext = createContext<OpenBook | undefined>(undefined);

export function useBook(): OpenBook {
  const book = useContext(BookContext);
  if (!book) throw new Error("no book is open");
  return book;
}
