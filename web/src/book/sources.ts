// What a book is made from.

export type Role = "recipes" | "items" | "mappings";

export interface SourceFile {
  /** That of a folder ends in `/`, and its contents are a ZIP. */
  name: string;
  role: Role;
  contents: Blob;
}

/** Without files, it is the bundled book. The files tell an empty game or loader. */
export interface Setup {
  files: SourceFile[];
  game: string;
  loader: "" | "forge" | "neoforge" | "fabric" | "none";
}

export const BUNDLED: Setup = { files: [], game: "", loader: "" };

export function sourceOf(name: string, contents: Blob): SourceFile {
  const isCatalog = /(^|[-_])items(-[\d.]+)?\.json$|^reports\b|^bedrock-?data\b/i.test(name);
  return {
    name,
    contents,
    role: isCatalog ? "items" : /mappings.*\.json$/i.test(name) ? "mappings" : "recipes",
  };
}

/** Files that arrive together have no order. The game goes first, then its loader, then the rest. */
export function inLikelyOrder(files: SourceFile[]): SourceFile[] {
  const first = [
    /^(vanilla|minecraft_server|server|client|bedrock)\b|^\d+\.\d[\d.]*\.jar$/i,
    /^(loader|neoforge|forge|fabric-api)\b/i,
    /./,
  ];
  const rank = ({ name }: SourceFile) => first.findIndex((pattern) => pattern.test(name));
  return files.toSorted((a, b) => rank(a) - rank(b) || a.name.localeCompare(b.name, "en"));
}

export async function download(address: string): Promise<SourceFile> {
  const fail = (cause: string) => new Error(`${address} could not be fetched: ${cause}.`);
  const response = await fetch(address).catch(() => {
    throw fail("its server cannot be reached, or does not let other sites read it");
  });
  if (!response.ok) throw fail(`its server answered ${response.status}`);
  return sourceOf(
    new URL(response.url).pathname.split("/").at(-1) || address,
    await response.blob(),
  );
}
