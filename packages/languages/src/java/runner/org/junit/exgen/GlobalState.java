package org.junit.exgen;

import java.io.InputStream;
import java.io.PrintStream;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Properties;
import java.util.TimeZone;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinWorkerThread;

/** What a variant can change of the JVM beyond its own classes. */
final class GlobalState {
  private static final long THREAD_GRACE_MS = 20;

  private final Properties properties = (Properties) System.getProperties().clone();
  private final Locale locale = Locale.getDefault();
  private final TimeZone zone = TimeZone.getDefault();
  private final PrintStream out = System.out;
  private final List<Thread> threads = liveThreads();

  /** Puts back what can be put back. False when something cannot be: a thread, or a closed stream. */
  boolean restore() {
    Thread.interrupted();
    System.setProperties(properties);
    Locale.setDefault(locale);
    TimeZone.setDefault(zone);
    System.setIn(InputStream.nullInputStream());
    System.setOut(out);
    System.setErr(out);
    Thread.setDefaultUncaughtExceptionHandler(null);
    out.print("");
    return !out.checkError() && liveThreads().stream().allMatch(this::isHarmless);
  }

  /** Unlike {@code Thread.getAllStackTraces}, this does not pause the JVM. */
  private static List<Thread> liveThreads() {
    ThreadGroup root = Thread.currentThread().getThreadGroup();
    while (root.getParent() != null) {
      root = root.getParent();
    }
    Thread[] all = new Thread[2 * root.activeCount()];
    return Arrays.asList(all).subList(0, root.enumerate(all));
  }

  private boolean isHarmless(Thread thread) {
    // Parallel streams and Ares start these, and they wait a minute for more work.
    if (thread instanceof ForkJoinWorkerThread worker && worker.getPool() == ForkJoinPool.commonPool()) {
      return worker.getPool().isQuiescent();
    }
    try {
      if (!threads.contains(thread)) {
        thread.join(THREAD_GRACE_MS);
      }
      return threads.contains(thread) || !thread.isAlive();
    } catch (InterruptedException error) {
      return false;
    }
  }
}
