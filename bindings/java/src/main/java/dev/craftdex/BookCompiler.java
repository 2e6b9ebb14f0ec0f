package dev.craftdex;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * Compiles sources into a book, as {@code craftdex compile} does. A later source wins.
 *
 * {@snippet :
 * Book book = new BookCompiler().source(Path.of("server.jar")).source(Path.of("mods")).compile();
 * }
 */
public final class BookCompiler {
  /** In the order of their numbers in craftdex.h. */
  private enum Kind {
    RECIPES,
    ITEMS,
    MAPPINGS,
    BUNDLED
  }

  private record Source(Kind kind, String name, byte[] bytes) {}

  private final List<Source> sources = new ArrayList<>();
  private final JsonObject options = new JsonObject();
  private final JsonArray mods = new JsonArray();
  private final JsonObject aliases = new JsonObject();

  /** A compiler without sources. */
  public BookCompiler() {
    options.add("mods", mods);
    options.add("aliases", aliases);
  }

  /** Adds a book file, an archive, or a file or folder that holds packs. */
  public BookCompiler source(Path path) {
    sources.add(new Source(Kind.RECIPES, path.toString(), null));
    return this;
  }

  /** Adds such a file's bytes, under the name that diagnostics give it. */
  public BookCompiler source(String name, byte[] bytes) {
    sources.add(new Source(Kind.RECIPES, name, bytes.clone()));
    return this;
  }

  /** Adds "console", "console-extended" or "workshop". */
  public BookCompiler bundled(String name) {
    sources.add(new Source(Kind.BUNDLED, name, null));
    return this;
  }

  /** Adds an item catalog. One that pins numbers lets a server pass its own. */
  public BookCompiler items(Path path) {
    sources.add(new Source(Kind.ITEMS, path.toString(), null));
    return this;
  }

  /** Adds an item catalog's bytes. */
  public BookCompiler items(String name, byte[] bytes) {
    sources.add(new Source(Kind.ITEMS, name, bytes.clone()));
    return this;
  }

  /** Adds a file of machine mappings. */
  public BookCompiler mappings(Path path) {
    sources.add(new Source(Kind.MAPPINGS, path.toString(), null));
    return this;
  }

  /** Adds such a file's bytes. */
  public BookCompiler mappings(String name, byte[] bytes) {
    sources.add(new Source(Kind.MAPPINGS, name, bytes.clone()));
    return this;
  }

  /** Reads packs for this version of Java Edition, such as "1.21.1", whatever the sources tell. */
  public BookCompiler game(String value) {
    options.addProperty("game", value);
    return this;
  }

  /** Reads mods as "forge", "neoforge" or "fabric" does. "none" is the unmodded game. */
  public BookCompiler loader(String value) {
    options.addProperty("loader", value);
    return this;
  }

  /** Whether to skip recipes with an item that the catalog lacks. */
  public BookCompiler closedCatalog(boolean value) {
    options.addProperty("closedCatalog", value);
    return this;
  }

  /** Whether to use the bundled machine mappings, as by default. */
  public BookCompiler bundledMappings(boolean value) {
    options.addProperty("bundledMappings", value);
    return this;
  }

  /** Whether a broken file is an error, instead of being skipped. */
  public BookCompiler strict(boolean value) {
    options.addProperty("strict", value);
    return this;
  }

  /** Whether a warning is an error. */
  public BookCompiler denyWarnings(boolean value) {
    options.addProperty("denyWarnings", value);
    return this;
  }

  /** The pack format that chooses a pack's overlays. */
  public BookCompiler packFormat(int value) {
    options.addProperty("packFormat", value);
    return this;
  }

  /** Counts a mod as present, for recipes' conditions. */
  public BookCompiler mod(String id) {
    mods.add(id);
    return this;
  }

  /** Puts the recipes of a type at a station. */
  public BookCompiler alias(String recipeType, String station) {
    aliases.addProperty(recipeType, station);
    return this;
  }

  /**
   * {@return the book, which the caller closes}
   *
   * @throws CompileException if a source cannot be read or has errors
   */
  public Book compile() {
    return compile(report -> {});
  }

  /** The same, and tells the listener of warnings and skipped recipes. */
  public Book compile(Consumer<CompileReport> listener) {
    try (Call call = new Call()) {
      MemorySegment out = call.word();
      MemorySegment report = call.word();
      long status =
          Native.BOOK_COMPILE.call(
              lend(call),
              sources.size(),
              call.text(options.toString()),
              out.address(),
              report.address());
      try {
        Native.checked(status);
      } catch (CraftdexException refusal) {
        long text = report.get(JAVA_LONG, 0);
        throw text == 0
            ? refusal
            : new CompileException(refusal.getMessage(), Native.takeText(text));
      }
      Book book = new Book(out.get(JAVA_LONG, 0));
      listener.accept(Json.answer(Native.takeText(report.get(JAVA_LONG, 0)), CompileReport.class));
      return book;
    }
  }

  private long lend(Call call) {
    MemorySegment raw = call.bytes(Structs.SOURCE * sources.size());
    long at = 0;
    for (Source source : sources) {
      raw.set(JAVA_INT, at, source.kind().ordinal());
      raw.set(JAVA_LONG, at + 8, call.text(source.name()));
      if (source.bytes() != null) {
        raw.set(JAVA_LONG, at + 16, call.copy(source.bytes()));
        raw.set(JAVA_LONG, at + 24, source.bytes().length);
      }
      at += Structs.SOURCE;
    }
    return raw.address();
  }
}
