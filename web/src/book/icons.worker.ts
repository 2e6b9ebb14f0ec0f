// Finds each item's texture in the opened files, by way of its model.

import { expose } from "comlink";
import { strFromU8, unzipSync } from "fflate";
import { partsOf } from "../text";

const ASSET =
  /(?:^|\/)assets\/([^/]+)\/((?:textures\/(?:item|block)s?\/.*\.png)|(?:models|items)\/.*\.json)$/;
const BEDROCK_TEXTURE = /(?:^|\/)textures\/(?:items|blocks)\/(?:.*\/)?([^/]+\.png)$/;
const INNER_ARCHIVE = /\.(jar|zip|mcpack)$/i;
/** Beyond these, items keep their lettered tiles. */
const MAX_ASSET_BYTES = 1 << 18;
const MAX_UNPACKED_BYTES = 1 << 30;
const MAX_DEPTH = 2;
const MAX_PARENTS = 16;

interface Model {
  parent?: string;
  textures?: Record<string, unknown>;
}

/** By namespace and path. A later file replaces an earlier one. */
const assets = new Map<string, Uint8Array>();
let unpacked = 0;

function keyOf(path: string): string | undefined {
  const [, mod, below] = ASSET.exec(path) ?? [];
  return below ? `${mod}:${below}` : BEDROCK_TEXTURE.exec(path)?.[1];
}

function gather(zip: Uint8Array, depth: number): void {
  function filter({ name, originalSize }: { name: string; originalSize: number }) {
    const isWanted = keyOf(name)
      ? originalSize <= MAX_ASSET_BYTES
      : depth < MAX_DEPTH && INNER_ARCHIVE.test(name);
    if (isWanted) unpacked += originalSize;
    return isWanted && unpacked <= MAX_UNPACKED_BYTES;
  }
  try {
    for (const [path, bytes] of Object.entries(unzipSync(zip, { filter }))) {
      const key = keyOf(path);
      if (key) assets.set(key, bytes);
      else gather(bytes, depth + 1);
    }
  } catch {
    // It is a book file, or a damaged ZIP that the compiler has told of.
  }
}

function asset(id: string, folder: string, ending: string): Uint8Array | undefined {
  const { mod, path } = partsOf(id);
  return assets.get(`${mod || "minecraft"}:${folder}/${path}.${ending}`);
}

function modelOf(id: string): Model {
  try {
    return JSON.parse(strFromU8(asset(id, "models", "json") ?? new Uint8Array())) ?? {};
  } catch {
    return {};
  }
}

/** The textures of an item's model and its parents, with the likeliest first. */
function texturesOf(item: string): string[] {
  const { mod, path } = partsOf(item);
  // From 1.21.4 a file under items/ names the model.
  const definition = strFromU8(asset(item, "items", "json") ?? new Uint8Array());
  let next: unknown = /"model"\s*:\s*"([^"]+)"/.exec(definition)?.[1] ?? `${mod}:item/${path}`;
  let textures: Record<string, unknown> = {};
  for (let parents = 0; typeof next === "string" && parents < MAX_PARENTS; parents++) {
    const model = modelOf(next);
    textures = { ...model.textures, ...textures };
    next = model.parent;
  }
  const { layer0, all, front, side, particle } = textures;
  const named = [layer0, all, front, side, particle, ...Object.values(textures)].filter(
    (id) => typeof id === "string",
  );
  return [...named, `${mod}:item/${path}`, `${mod}:block/${path}`, `${mod}:block/${path}_still`];
}

const icons = {
  async find(files: Blob[], items: string[]): Promise<Map<string, Uint8Array>> {
    for (const file of files) gather(new Uint8Array(await file.arrayBuffer()), 0);
    const found = new Map<string, Uint8Array>();
    for (const item of assets.size > 0 ? items : []) {
      const pictures = texturesOf(item).map((id) => asset(id, "textures", "png"));
      const picture = pictures.find(Boolean) ?? assets.get(`${partsOf(item).path}.png`);
      if (picture) found.set(item, picture);
    }
    return found;
  },
};

export type Icons = typeof icons;
expose(icons);
