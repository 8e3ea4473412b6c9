package org.junit.exgen.replay;

/** What a program calls once {@link StepCounting} has rewritten it. */
public final class Steps {
  private static final int ITEMS_PER_STEP = 64;

  /** Below zero once the limit is reached, also if the program has caught the error. */
  static long left;
  /** The last error that the program has made itself. */
  static Object raised;

  private Steps() {}

  public static void take() {
    if (--left < 0) {
      throw new Stop();
    }
  }

  public static void allocate(int length) {
    left -= Math.max(0, length) / ITEMS_PER_STEP;
    take();
  }

  public static void raise(Object error) {
    raised = error;
  }

  /** No test can call what ends the JVM, so it counts as not ending. */
  public static void exit(int status) {
    left = 0;
    take();
  }

  private static final class Stop extends Error {
    private static final long serialVersionUID = 1;

    Stop() {
      super(null, null, false, false);
    }
  }
}
