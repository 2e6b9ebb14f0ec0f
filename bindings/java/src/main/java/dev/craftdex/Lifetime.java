package dev.craftdex;

import java.lang.ref.Cleaner;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.locks.LockSupport;

/**
 * Keeps a book's native memory from being freed under a call.
 *
 * <p>A shared {@link java.lang.foreign.Arena} would do so with one counter, which every thread that
 * matches would fight over. Here threads count their calls on separate cache lines.
 */
final class Lifetime {
  private static final Cleaner CLEANER = Cleaner.create();
  private static final int LANES = 64;
  private static final int INTS_APART = 32;

  private final AtomicIntegerArray calls = new AtomicIntegerArray(LANES * INTS_APART);
  private final Map<Long, Native> unfreed = new ConcurrentHashMap<>();
  private volatile boolean closed;

  /** Returns the lane to leave by. Either this sees the close, or the close sees this call. */
  int enter() {
    int lane = (int) (Thread.currentThread().threadId() & (LANES - 1)) * INTS_APART;
    calls.getAndIncrement(lane);
    if (closed) {
      leave(lane);
      throw new IllegalStateException("the book is closed");
    }
    return lane;
  }

  void leave(int lane) {
    calls.getAndDecrement(lane);
  }

  /** Frees the address when its owner is collected or cleaned, or else when the book is closed. */
  Cleaner.Cleanable adopt(Object owner, long address, Native destructor) {
    unfreed.put(address, destructor);
    return CLEANER.register(owner, () -> free(address));
  }

  private void free(long address) {
    Native destructor = unfreed.remove(address);
    if (destructor != null) {
      destructor.call(address);
    }
  }

  void close() {
    closed = true;
    for (int lane = 0; lane < calls.length(); lane += INTS_APART) {
      while (calls.get(lane) != 0) {
        LockSupport.parkNanos(50_000);
      }
    }
    unfreed.keySet().forEach(this::free);
  }
}
