package org.junit.exgen;

import java.lang.reflect.Field;
import java.util.Comparator;
import java.util.SplittableRandom;
import org.junit.platform.engine.TestDescriptor;
import org.junit.runner.Description;
import org.junit.runner.manipulation.Sorter;

/** Shuffles JUnit 4 tests, for which the platform has no setting. It is loaded only where JUnit 4 is. */
final class VintageOrder {
  /** A class with {@code @FixMethodOrder} keeps its order. */
  static void shuffle(TestDescriptor testClass, long seed) {
    try {
      Field runner = testClass.getClass().getDeclaredField("runner");
      runner.setAccessible(true);
      Comparator<Description> byLot =
          Comparator.comparingLong(test -> new SplittableRandom(seed + test.getDisplayName().hashCode()).nextLong());
      new Sorter(byLot).apply(runner.get(testClass));
    } catch (ReflectiveOperationException otherVersion) {
      // The tests run in their usual order.
    }
  }
}
