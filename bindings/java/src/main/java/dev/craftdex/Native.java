package dev.craftdex;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.MemoryLayout;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.Collections;
import java.util.Locale;

/**
 * The functions of craftdex.h. In a signature, i is 32 bits, l is 64 bits, p is a pointer and v is
 * void. Java passes every one as a long.
 */
enum Native {
  VERSION("p", ""),
  SET_THREADS("v", "i"),
  LAST_ERROR("p", ""),
  STRING_FREE("v", "p"),
  BOOK_OPEN("i", "pp"),
  BOOK_FROM_BYTES("i", "plp"),
  BOOK_COMPILE("i", "plppp"),
  BOOK_SAVE("i", "pp"),
  BOOK_FREE("v", "p"),
  QUERY("i", "ppp"),
  ITEM_NUMBER("l", "pp"),
  SLOT_NAMED("i", "ppip"),
  ITEM_NAME("i", "piplp"),
  ITEM_LABEL("i", "piplp"),
  RECIPE_COUNT("l", "p"),
  RECIPE_AT("l", "pi"),
  RECIPE_NAMED("l", "pp"),
  RECIPE_NAME("i", "plplp"),
  STATION_NEW("i", "ppp"),
  STATION_FREE("v", "p"),
  FIND("l", "pp"),
  FIND_BATCH("i", "ppiilp"),
  FIND_ALL("i", "ppplp"),
  RESULT("i", "pplpp"),
  ASSEMBLE("l", "pppplp"),
  CRAFT_INTO("l", "ppppplp"),
  ARRANGE("l", "plppipplp"),
  MENU_NEW("i", "ppiip"),
  MENU_ONLY("i", "pplp"),
  MENU_FREE("v", "p"),
  CAN_MAKE("i", "ppplp"),
  LARGEST_BATCH("l", "ppl"),
  TRACKER_NEW("i", "pp"),
  TRACKER_FREE("v", "p"),
  TRACKER_SET_SLOT("l", "pipp"),
  TRACKER_SET_MENU("l", "pp"),
  TRACKER_CHANGES("i", "pplp"),
  TRACKER_LIST("i", "pplp");

  static final int NEEDS_DATA = -1;
  static final int SHORT_BUFFER = -2;

  private final MethodHandle handle;

  Native(String result, String parameters) {
    MemoryLayout[] layouts =
        parameters.chars().mapToObj(Native::layout).toArray(MemoryLayout[]::new);
    FunctionDescriptor signature =
        result.equals("v")
            ? FunctionDescriptor.ofVoid(layouts)
            : FunctionDescriptor.of(layout(result.charAt(0)), layouts);
    MethodHandle exact = Library.link(name().toLowerCase(Locale.ROOT), signature);
    MethodType longs =
        MethodType.methodType(long.class, Collections.nCopies(layouts.length, long.class));
    handle =
        MethodHandles.explicitCastArguments(exact, longs).asSpreader(long[].class, layouts.length);
  }

  private static MemoryLayout layout(int letter) {
    return letter == 'i' ? JAVA_INT : JAVA_LONG;
  }

  long call(long... arguments) {
    try {
      return (long) handle.invokeExact(arguments);
    } catch (Throwable cause) {
      throw unchecked(cause);
    }
  }

  /** A method handle may throw anything, but a downcall throws nothing that is checked. */
  static RuntimeException unchecked(Throwable cause) {
    if (cause instanceof Error error) {
      throw error;
    }
    return cause instanceof RuntimeException same ? same : new IllegalStateException(cause);
  }

  /** Call it straight after the function, whose message stays with this thread until the next. */
  static long checked(long outcome) {
    if (outcome < 0) {
      throw new CraftdexException(
          CraftdexException.Reason.of(outcome), Library.textAt(LAST_ERROR.call()));
    }
    return outcome;
  }

  /** Copies and frees text that the library has handed over. */
  static String takeText(long address) {
    try {
      return Library.textAt(address);
    } finally {
      STRING_FREE.call(address);
    }
  }
}
