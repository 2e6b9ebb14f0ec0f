// Amounts of items, which an address holds as `4*stick`.

import { params } from "./route";

export type Amounts = Map<string, number>;

/** The engine's limit for one amount. */
export const MOST = 2 ** 31 - 1;

export function amountsIn(key: string): Amounts {
  const found = params(key).map((text) => /^(\d+)\*(.+)$/.exec(text) ?? []);
  return new Map(
    found.flatMap(([, count, item]) => (item ? [[item, Math.min(Number(count), MOST)]] : [])),
  );
}

export const spell = (amounts: Amounts): string[] =>
  [...amounts].map(([item, count]) => `${count}*${item}`);
