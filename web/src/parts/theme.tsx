import { signal } from "@preact/signals";
import * as store from "idb-keyval";
import { SignButton } from "./basics";

type Scheme = "light" | "dark";

const KEY = "craftdex scheme";
/** Until one is chosen, the page follows the system. */
const chosen = signal<Scheme | undefined>(undefined);

chosen.subscribe((scheme) => {
  document.documentElement.style.colorScheme = scheme ?? "";
});
store.get<Scheme>(KEY).then((scheme) => {
  chosen.value = scheme;
}, console.warn);

function flip() {
  const isDark = chosen.value
    ? chosen.value === "dark"
    : matchMedia("(prefers-color-scheme: dark)").matches;
  chosen.value = isDark ? "light" : "dark";
  store.set(KEY, chosen.value).catch(console.warn);
}

export const ThemeButton = () => (
  <SignButton label="Switch between light and dark" sign="◐" onClick={flip} />
);
