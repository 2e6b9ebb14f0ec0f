package dev.craftdex;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;
import java.nio.file.Files;
import java.nio.file.Path;

/** Loads the C library that the jar carries. */
@SuppressWarnings("restricted")
final class Library {
  private static final SymbolLookup SYMBOLS = load();

  private Library() {}

  private static SymbolLookup load() {
    String file = System.mapLibraryName("craftdex_c");
    String resource = "/native/" + System.getProperty("os.arch") + "/" + file;
    try (InputStream packed = Library.class.getResourceAsStream(resource)) {
      if (packed == null) {
        throw new UnsatisfiedLinkError(
            "this jar of craftdex has no " + resource + "; build it on this kind of machine");
      }
      // Only its owner can enter the folder, so nobody can swap the file before it is loaded.
      Path folder = Files.createTempDirectory("craftdex");
      Path copy = folder.resolve(file);
      folder.toFile().deleteOnExit();
      copy.toFile().deleteOnExit();
      Files.copy(packed, copy);
      return SymbolLookup.libraryLookup(copy, Arena.global());
    } catch (IOException cause) {
      throw new UncheckedIOException("cannot unpack " + resource + " to java.io.tmpdir", cause);
    }
  }

  static MethodHandle link(String name, FunctionDescriptor signature, Linker.Option... options) {
    MemorySegment address = SYMBOLS.find("craftdex_" + name).orElseThrow();
    return Linker.nativeLinker().downcallHandle(address, signature, options);
  }

  /** What lies at an address that the library has handed over. */
  static String textAt(long address) {
    return MemorySegment.ofAddress(address).reinterpret(Long.MAX_VALUE).getString(0);
  }
}
