package dev.craftdex;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The calls that have no command to compare with. */
class CraftingTest {
  static final Path FIXTURES = Path.of("../../tests/fixtures");

  private final Book book = new BookCompiler().source(FIXTURES.resolve("sampler.json")).compile();
  private final Station table = book.station("crafting");

  @AfterEach
  void close() {
    book.close();
  }

  private static Place slot(int index) {
    return new Place(Place.Kind.SLOT, index);
  }

  @Test
  void dataIsAskedForOnlyWhereItCounts() {
    AtomicInteger asked = new AtomicInteger();
    record Marked(int item, AtomicInteger asked) implements Slot {
      @Override
      public boolean hasData() {
        return true;
      }

      @Override
      public String data() {
        asked.incrementAndGet();
        return "{\"mark\": 1, \"name\": \"Zoë 🎩\"}";
      }
    }
    Slot gem = new Marked(book.itemNumber("gem"), asked);
    assertEquals(
        "nuggets",
        table.find(Grid.of(1, new Marked(book.itemNumber("block"), asked))).orElseThrow().name());
    assertEquals(0, asked.get());
    assertEquals("cap", table.find(Grid.of(2, gem, book.stack("dye@1", 1))).orElseThrow().name());
    assertEquals(1, asked.get());
    Stack charm = table.result(Grid.of(3, gem, null, book.stack("rock", 1))).orElseThrow();
    assertEquals(JsonParser.parseString(gem.data()), JsonParser.parseString(charm.data()));
  }

  @Test
  void shiftClickStopsWhereTheRoomEnds() {
    Grid grid = Grid.of(1, book.stack("oil_jar", 4));
    List<Stack> bag = List.of(book.stack("soap", 62), Stack.EMPTY);
    List<Stowed.Deposit> deposits =
        List.of(
            new Stowed.Deposit(slot(0), book.stack("soap", 2)),
            new Stowed.Deposit(slot(1), book.stack("jar", 2)));
    assertEquals(
        new Stowed(2, List.of(new Take(0, 2)), deposits),
        table.craftInto(grid, bag, Order.upTo(64)).orElseThrow());
    assertEquals(0, table.craftInto(grid, List.of(), Order.upTo(64)).orElseThrow().times());
    assertEquals(
        book.stack("soap", 4), table.assemble(grid, Order.upTo(64)).orElseThrow().result());
    assertEquals(
        Optional.empty(), table.assemble(grid, Order.upTo(1).withRecipe(book.recipe("peg"))));
  }

  @Test
  void recipesAreLaidOut() {
    Grid empty = Grid.of(2, null, null, null, null);
    List<Stack> bag = List.of(book.stack("oak", 5));
    Arrangement pegs = book.arrange(book.recipe("peg"), empty, bag, 64);
    assertEquals(2, pegs.crafts());
    assertEquals(new Transfer(slot(0), new Place(Place.Kind.CELL, 1), 2), pegs.transfers().get(1));
    assertEquals(List.of(3), book.arrange(book.recipe("hoe"), empty, bag, 1).missing());
  }

  @Test
  void trackersTellWhatChanged() {
    Menu menu = book.menu("crafting", 3, 3);
    Recipe nuggets = book.recipe("nuggets");
    assertEquals(nuggets, book.recipes().get(nuggets.position()));
    try (Tracker tracker = menu.tracker()) {
      assertEquals(
          List.of(new Offer(nuggets, Offer.Verdict.CRAFTABLE)),
          tracker.set(7, book.stack("block", 1)));
      assertEquals(List.of(), tracker.set(8, null));
      assertEquals(
          List.of(new Offer(nuggets, Offer.Verdict.MISSING)),
          tracker.setMenu(menu.only(List.of())));
    }
  }

  @Test
  void chancesAreRolledUnlessTheSeedIsZero() {
    try (Book mill = new BookCompiler().source(FIXTURES.resolve("mill.json")).compile()) {
      Station saw = mill.station("crafting");
      Grid grid = Grid.of(2, mill.stack("log", 1), mill.stack("saw", 1));
      Set<Integer> extras = new HashSet<>();
      for (int i = 0; i < 100; i++) {
        extras.add(saw.assemble(grid, Order.upTo(1)).orElseThrow().extras().size());
        assertEquals(
            List.of(), saw.assemble(grid, Order.upTo(1).withSeed(0)).orElseThrow().extras());
      }
      assertEquals(Set.of(0, 1), extras);
    }
  }

  @Test
  void savedBooksOpen(@TempDir Path folder) throws IOException {
    Path file = folder.resolve("book.cdx");
    book.save(file);
    try (Book again = Book.fromBytes(Files.readAllBytes(file))) {
      assertEquals("Stick", again.itemLabel(3));
      assertEquals("hoe", again.itemName(40));
    }
  }
}
