// The game that the open book was read for, and what its sources did not show of it.

import type { InspectAnswer } from "craftdex";
import { useBook } from "../book/open-book";

type Unseen = NonNullable<InspectAnswer["unseen"]>[number];
type SettledBy = NonNullable<InspectAnswer["gameFrom"]>;

const NOTES: Record<Unseen, string> = {
  scripts:
    "The pack's scripts were not run, so its real recipes may differ. Open a KubeJS export instead.",
  mods: "The pack's mods were not downloaded. Open the installed pack, or a KubeJS export of it.",
  otherStations: "minecraft-data has no furnace recipes. Open the game's jar for those.",
};

export function UnseenNotes() {
  return useBook().about.unseen?.map((each) => (
    <p key={each} class="hint">
      {NOTES[each]}
    </p>
  ));
}

const REASONS: Record<SettledBy, string> = {
  option: "as you chose",
  gameJar: "as the game's jar says",
  export: "as the export says",
  minecraftData: "as minecraft-data says",
  launcher: "as the launcher's manifest says",
  mods: "as the mods' manifests say",
  packMeta: "as pack.mcmeta says",
  packFiles: "a guess from the lowest pack's files",
};

export function ReadFor() {
  const { game, gameFrom, loader, loaderFrom } = useBook().about;
  return (
    <>
      {game && gameFrom && (
        <p class="hint">
          Read for Minecraft {game} ({REASONS[gameFrom]}), with{" "}
          {loaderFrom
            ? `${loader ?? "no loader"} (${REASONS[loaderFrom]})`
            : "any loader (no file names one)"}
          .
        </p>
      )}
      <UnseenNotes />
    </>
  );
}
