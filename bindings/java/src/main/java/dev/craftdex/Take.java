package dev.craftdex;

/**
 * Items that leave the grid.
 *
 * @param cell counted row by row from 0
 * @param count how many
 */
public record Take(int cell, int count) {}
