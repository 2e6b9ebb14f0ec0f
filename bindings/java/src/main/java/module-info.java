/** A crafting engine. Start at {@link dev.craftdex.Book}. */
module dev.craftdex {
  requires com.google.gson;

  exports dev.craftdex;

  opens dev.craftdex to
      com.google.gson;
}
