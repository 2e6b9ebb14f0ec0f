package dev.craftdex;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** What a server does without an index: it tries each shaped and shapeless recipe in turn. */
final class PlainScan {
  /** The cells are row by row, and null where a shape has a hole. */
  record Entry(Recipe recipe, boolean shaped, int width, int height, int count, BitSet[] cells) {}

  final List<Entry> entries = new ArrayList<>();
  private final int[] held = new int[9];

  PlainScan(Book book) {
    for (Recipe recipe : book.recipes()) {
      String request = Json.GSON.toJson(Map.of("query", "inspect", "name", recipe.name()));
      JsonObject answer = JsonParser.parseString(book.query(request)).getAsJsonObject();
      JsonObject facts = answer.getAsJsonArray("recipes").get(0).getAsJsonObject();
      String kind = facts.get("kind").getAsString();
      if (facts.get("station").getAsString().equals("crafting") && kind.startsWith("shape")) {
        entries.add(entry(book, recipe, kind.equals("shaped"), facts));
      }
    }
  }

  private static Entry entry(Book book, Recipe recipe, boolean shaped, JsonObject facts) {
    JsonArray rows = facts.getAsJsonArray("gridIngredients");
    List<BitSet> cells = new ArrayList<>();
    for (JsonElement row : rows) {
      for (JsonElement cell : row.getAsJsonArray()) {
        if (!cell.isJsonNull()) {
          BitSet items = new BitSet();
          JsonObject ingredient =
              facts.getAsJsonArray("ingredients").get(cell.getAsInt()).getAsJsonObject();
          ingredient
              .getAsJsonArray("items")
              .forEach(it -> items.set(book.itemNumber(it.getAsString())));
          cells.add(items);
        } else if (shaped) {
          cells.add(null);
        }
      }
    }
    int count = (int) cells.stream().filter(Objects::nonNull).count();
    return new Entry(
        recipe,
        shaped,
        rows.get(0).getAsJsonArray().size(),
        rows.size(),
        count,
        cells.toArray(BitSet[]::new));
  }

  Recipe find(int[] grid) {
    int count = 0;
    int left = 3;
    int right = -1;
    int top = 3;
    int bottom = -1;
    for (int cell = 0; cell < 9; cell++) {
      if (grid[cell] != 0) {
        held[count++] = grid[cell];
        left = Math.min(left, cell % 3);
        right = Math.max(right, cell % 3);
        top = Math.min(top, cell / 3);
        bottom = cell / 3;
      }
    }
    for (Entry entry : entries) {
      if (entry.count != count) {
        continue;
      }
      boolean sized = entry.width == right - left + 1 && entry.height == bottom - top + 1;
      if (entry.shaped
          ? sized
              && (fits(entry, grid, top * 3 + left, 1) || fits(entry, grid, top * 3 + right, -1))
          : pairs(entry, 0, 0)) {
        return entry.recipe;
      }
    }
    return null;
  }

  private static boolean fits(Entry entry, int[] grid, int corner, int step) {
    for (int row = 0; row < entry.height; row++) {
      for (int column = 0; column < entry.width; column++) {
        BitSet items = entry.cells[row * entry.width + column];
        int item = grid[corner + row * 3 + column * step];
        if (items == null ? item != 0 : !items.get(item)) {
          return false;
        }
      }
    }
    return true;
  }

  /** Gives each held item a free ingredient. Equal ingredients are tried only once. */
  private boolean pairs(Entry entry, int next, int used) {
    if (next == entry.count) {
      return true;
    }
    BitSet tried = null;
    for (int i = 0; i < entry.count; i++) {
      BitSet items = entry.cells[i];
      if ((used & 1 << i) == 0 && items.get(held[next]) && !items.equals(tried)) {
        if (pairs(entry, next + 1, used | 1 << i)) {
          return true;
        }
        tried = items;
      }
    }
    return false;
  }
}
