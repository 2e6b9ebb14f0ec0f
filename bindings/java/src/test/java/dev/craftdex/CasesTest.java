package dev.craftdex;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** The typed calls and {@code query} give the answers that the command line recorded. */
class CasesTest {
  @TestFactory
  Stream<DynamicTest> everyBook() throws IOException {
    String folder = Objects.requireNonNull(System.getenv("CRAFTDEX_CASES"), "run ./test");
    try (Stream<Path> files = Files.list(Path.of(folder))) {
      List<String> books =
          files
              .map(Path::toString)
              .filter(it -> it.endsWith(".cdx"))
              .map(it -> it.substring(0, it.length() - 4))
              .toList();
      assertFalse(books.isEmpty());
      return books.stream().map(it -> DynamicTest.dynamicTest(it, () -> compare(it)));
    }
  }

  private static void compare(String stem) throws IOException {
    List<String> requests = Files.readAllLines(Path.of(stem + ".requests"));
    List<String> answers = Files.readAllLines(Path.of(stem + ".answers"));
    assertFalse(requests.isEmpty());
    try (Book book = Book.open(Path.of(stem + ".cdx"))) {
      for (int i = 0; i < requests.size(); i++) {
        assertEquals(answers.get(i), book.query(requests.get(i)));
        JsonObject request = JsonParser.parseString(requests.get(i)).getAsJsonObject();
        JsonObject answer = JsonParser.parseString(answers.get(i)).getAsJsonObject();
        if (answer.has("error") || answer.has("unknown")) {
          continue;
        }
        switch (request.get("query").getAsString()) {
          case "match" -> compareMatch(book, request, answer);
          case "can-make" -> compareCanMake(book, request, answer);
          case "plan" -> comparePlan(book, request, answer);
          default -> {}
        }
      }
    }
  }

  private static int number(JsonObject fields, String key, int absent) {
    return fields.has(key) ? fields.get(key).getAsInt() : absent;
  }

  private static Stack stack(Book book, JsonElement cell) {
    if (!cell.isJsonObject()) {
      return cell.isJsonNull() ? Stack.EMPTY : book.stack(cell.getAsString(), 1);
    }
    JsonObject fields = cell.getAsJsonObject();
    Stack named = book.stack(fields.get("item").getAsString(), 1);
    String data = fields.has("data") ? fields.get("data").toString() : "{}";
    return new Stack(
        named.item(),
        number(fields, "count", 1),
        number(fields, "aux", named.aux()),
        number(fields, "damage", 0),
        data);
  }

  private static void compareMatch(Book book, JsonObject request, JsonObject answer) {
    JsonArray rows = request.getAsJsonArray("grid");
    List<Stack> cells = new ArrayList<>();
    rows.forEach(row -> row.getAsJsonArray().forEach(cell -> cells.add(stack(book, cell))));
    Grid grid = new Grid(cells.size() / rows.size(), cells);
    Station station =
        book.station(request.has("station") ? request.get("station").getAsString() : "crafting");

    Optional<Recipe> winner =
        Optional.ofNullable(Json.GSON.fromJson(answer.get("recipe"), String.class))
            .map(book::recipe);
    assertEquals(winner, station.find(grid), request::toString);
    assertEquals(winner.map(it -> stack(book, answer.get("result"))), station.result(grid));
    if (answer.has("all")) {
      assertEquals(
          answer.get("all"),
          Json.GSON.toJsonTree(station.findAll(grid).stream().map(Recipe::name).toList()));
    }
    List<Craft.Remainder> remainders =
        answer.getAsJsonArray("remainders").asList().stream()
            .map(
                it -> new Craft.Remainder(number(it.getAsJsonObject(), "cell", 0), stack(book, it)))
            .toList();
    assertEquals(
        winner.map(it -> remainders), station.assemble(grid, Order.upTo(1)).map(Craft::remainders));
    if (cells.stream().allMatch(it -> it.equals(new Stack(it.item(), it.count())))) {
      int[] items = cells.stream().mapToInt(Stack::item).toArray();
      assertEquals(winner, station.find(grid.width(), items));
      assertEquals(List.of(winner), station.findBatch(grid.width(), rows.size(), items));
    }
  }

  private static Map<String, Long> counts(JsonObject parent, String key) {
    Map<String, Long> counts = new LinkedHashMap<>();
    if (parent.has(key)) {
      parent.getAsJsonObject(key).asMap().forEach((name, n) -> counts.put(name, n.getAsLong()));
    }
    return counts;
  }

  private static void compareCanMake(Book book, JsonObject request, JsonObject answer) {
    if (request.has("recipe")) {
      return;
    }
    List<Stack> bag = new ArrayList<>();
    counts(request, "stock").forEach((name, count) -> bag.add(book.stack(name, count.intValue())));
    Menu menu = request.has("window") ? book.menu(2, 2) : book.menu(3, 3);
    List<Offer> offers = menu.canMake(bag);
    Map<String, Long> batches = new HashMap<>();
    offers.forEach(it -> batches.put(it.recipe().name(), menu.largestBatch(bag, it.recipe())));
    assertEquals(counts(answer, "craftable"), batches);
    try (Tracker tracker = menu.tracker()) {
      IntStream.range(0, bag.size()).forEach(slot -> tracker.set(slot, bag.get(slot)));
      assertEquals(offers, tracker.list());
    }
  }

  private static void comparePlan(Book book, JsonObject request, JsonObject answer) {
    Plan plan =
        book.plan(
            PlanRequest.of(counts(request, "goal"))
                .stock(counts(request, "stock"))
                .fuel(!request.has("fuel"))
                .max(request.has("max")));
    assertEquals(
        answer.get("status").getAsString().toUpperCase(Locale.ROOT),
        plan.status().name().replace("_", ""));
    assertEquals(answer.get("crafts").getAsLong(), plan.crafts());
    assertEquals(plan.crafts(), crafts(plan.steps()));
    assertEquals(counts(answer, "missing"), plan.missing());
    assertEquals(counts(answer, "leftovers"), plan.leftovers());
  }

  private static long crafts(List<Plan.Step> steps) {
    return steps.stream()
        .mapToLong(it -> it.times() * (it.isBlock() ? crafts(it.steps()) : 1))
        .sum();
  }
}
