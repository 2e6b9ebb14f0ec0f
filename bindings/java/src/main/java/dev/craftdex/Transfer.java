package dev.craftdex;

/**
 * Items to move.
 *
 * @param from where they are
 * @param to a place that is empty or holds the same, and has room
 * @param count how many
 */
public record Transfer(Place from, Place to, int count) {}
