package dev.craftdex;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.MemorySegment;
import java.lang.ref.Cleaner;
import java.lang.ref.Reference;
import java.util.function.LongUnaryOperator;

/** A native object of one book. Its address may be used only between an enter and a leave. */
final class Handle {
  private final Lifetime lifetime;
  private final long address;
  private final Cleaner.Cleanable cleanable;

  Handle(Lifetime lifetime, long address, Native destructor) {
    this.lifetime = lifetime;
    this.address = address;
    this.cleanable = lifetime.adopt(this, address, destructor);
  }

  long address() {
    return address;
  }

  int enter() {
    return lifetime.enter();
  }

  void leave(int lane) {
    lifetime.leave(lane);
    Reference.reachabilityFence(this);
  }

  /** Runs a function of the address. It must not call users' code, which might close the book. */
  long use(LongUnaryOperator function) {
    int lane = enter();
    try {
      return function.applyAsLong(address);
    } finally {
      leave(lane);
    }
  }

  /** Runs a function of the address that writes a new handle to {@code out}. */
  Handle child(MemorySegment out, Native destructor, LongUnaryOperator constructor) {
    int lane = enter();
    try {
      Native.checked(constructor.applyAsLong(address));
      return new Handle(lifetime, out.get(JAVA_LONG, 0), destructor);
    } finally {
      leave(lane);
    }
  }

  /** The caller sees to it that the address is not used again. */
  void free() {
    cleanable.clean();
  }

  void closeBook() {
    lifetime.close();
  }
}
