// All that a view shows is in the address, so every view has a link and Back works.

import { signal } from "@preact/signals";

export const VIEWS = ["browse", "craft", "plan", "check", "open"] as const;
export type View = (typeof VIEWS)[number];
export type Changes = Record<string, string | string[] | undefined>;

function parse(hash: string): { view: View; params: URLSearchParams } {
  const [, name, query] = /^#\/(\w*)\??(.*)$/.exec(hash) ?? [];
  return {
    view: VIEWS.find((view) => view === name) ?? "browse",
    params: new URLSearchParams(query),
  };
}

export const route = signal(parse(location.hash));

/** How each view was left, so that coming back to it loses nothing. */
const lastParams = new Map<View, URLSearchParams>();
route.subscribe(({ view, params }) => lastParams.set(view, params));
addEventListener("hashchange", () => {
  route.value = parse(location.hash);
});

export const param = (key: string): string => route.value.params.get(key) ?? "";
export const params = (key: string): string[] => route.value.params.getAll(key);

/** The address of a view as it was left, with some changes. */
export function link(view: View, changes: Changes = {}): string {
  const next = new URLSearchParams(
    view === route.value.view ? route.value.params : lastParams.get(view),
  );
  for (const [key, value] of Object.entries(changes)) {
    next.delete(key);
    for (const each of [value || []].flat()) next.append(key, each);
  }
  const query = next.toString().replace(/%3A|%2F|%40|%2C/g, decodeURIComponent);
  return `#/${view}${query && `?${query}`}`;
}

export function go(address: string): void {
  if (address !== location.hash) history.pushState(null, "", address);
  route.value = parse(address);
}

/** Changes this view, as a step that Back undoes. */
export const change = (changes: Changes): void => go(link(route.value.view, changes));

/** Changes this view without such a step, as for a keystroke. */
export function amend(changes: Changes): void {
  const address = link(route.value.view, changes);
  route.value = parse(address);
  history.replaceState(null, "", address);
}

/** Another book has other items. */
export function forgetViews(): void {
  lastParams.clear();
}
