// Numbers and ids as people read them.

const WHOLE = new Intl.NumberFormat("en");
const SHORT = new Intl.NumberFormat("en", { notation: "compact" });
const PERCENT = new Intl.NumberFormat("en", { style: "percent", maximumSignificantDigits: 3 });

export const whole = (number: number): string => WHOLE.format(number);
export const short = (number: number): string =>
  number < 10_000 ? String(number) : SHORT.format(number);
export const percent = (chance: number): string => PERCENT.format(chance);
export const counted = (number: number, noun: string): string =>
  `${whole(number)} ${noun}${number === 1 ? "" : "s"}`;

export interface IdParts {
  /** Such as `fluid`. It is empty for an item. */
  kind: string;
  mod: string;
  path: string;
  aux: string;
}

export function partsOf(id: string): IdParts {
  const [, kind = "", mod = "", path = id, aux = ""] =
    /^(?:(?:([^/:]+)\/)?([^:]*):)?(.*?)(?:@(\d+|\*))?$/.exec(id) ?? [];
  return { kind, mod, path, aux };
}

/** `iron_ingot` as `Iron Ingot`. */
export const titled = (name: string): string =>
  name.replace(/[_/]+/g, " ").replace(/(?<=^| )\p{Ll}/gu, (letter) => letter.toUpperCase());

export function stationName(id: string): string {
  const { mod, path } = partsOf(id);
  return mod ? `${titled(path)} (${titled(mod)})` : titled(path);
}

export const kindOf = ({ item, aux }: { item: string; aux?: number | null }): string =>
  aux ? `${item}@${aux}` : item;

export const messageOf = (error: unknown): string =>
  error instanceof Error ? error.message : String(error);
