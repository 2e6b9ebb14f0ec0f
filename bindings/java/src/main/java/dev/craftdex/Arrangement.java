package dev.craftdex;

import java.util.List;

/**
 * How to lay a recipe out in a grid.
 *
 * @param crafts how many crafts the grid then holds
 * @param transfers the moves, in order
 * @param missing the cells that cannot be filled
 */
public record Arrangement(int crafts, List<Transfer> transfers, List<Integer> missing) {}
