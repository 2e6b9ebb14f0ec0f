package dev.craftdex;

import java.util.Arrays;
import java.util.List;

/**
 * A crafting window of up to 16x16 cells.
 *
 * @param width the number of columns
 * @param cells row by row. The list is not copied, so it may be a view of your own inventory.
 */
public record Grid(int width, List<? extends Slot> cells) {
  private static final int MAX_SIDE = 16;
  static final int MAX_CELLS = MAX_SIDE * MAX_SIDE;

  /** Refuses cells that are not whole rows. */
  public Grid {
    height(width, cells.size());
  }

  /** {@return a grid of these cells, row by row} */
  public static Grid of(int width, Slot... cells) {
    return new Grid(width, Arrays.asList(cells));
  }

  static int height(int width, int cells) {
    int height = width > 0 ? cells / width : 0;
    if (height * width != cells) {
      throw CraftdexException.badArgument(cells + " cells are not whole rows of " + width);
    }
    checkSize(width, height);
    return height;
  }

  static void checkSize(int width, int height) {
    if (width < 1 || width > MAX_SIDE || height < 1 || height > MAX_SIDE) {
      throw CraftdexException.badArgument("a grid is 1x1 to 16x16, not " + width + "x" + height);
    }
  }
}
