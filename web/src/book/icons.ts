// A book's icons, which arrive after it is ready.

import { signal } from "@preact/signals";
import { wrap } from "comlink";
import type { Icons } from "./icons.worker";

export class IconSet {
  readonly #worker = new Worker(new URL("./icons.worker.ts", import.meta.url), { type: "module" });
  readonly #pictures = signal(new Map<string, Uint8Array>());
  readonly #addresses = new Map<string, string>();

  constructor(files: Blob[], items: string[]) {
    wrap<Icons>(this.#worker)
      .find(files, items)
      .then((pictures) => {
        this.#pictures.value = pictures;
        this.#worker.terminate();
      });
  }

  addressOf(item: string): string | undefined {
    const picture = this.#pictures.value.get(item) as Uint8Array<ArrayBuffer> | undefined;
    if (picture && !this.#addresses.has(item)) {
      this.#addresses.set(item, URL.createObjectURL(new Blob([picture], { type: "image/png" })));
    }
    return this.#addresses.get(item);
  }

  close(): void {
    this.#worker.terminate();
    this.#addresses.forEach(URL.revokeObjectURL);
  }
}
