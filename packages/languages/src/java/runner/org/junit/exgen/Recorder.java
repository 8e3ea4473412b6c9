package org.junit.exgen;

import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.support.descriptor.ClassSource;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;

/** Turns what JUnit reports into events. An id reads {@code package.Class::method(Parameters)[number]}. */
final class Recorder implements TestExecutionListener {
  /** Ends a run early. The launcher swallows whatever else a listener throws. */
  static final class Enough extends OutOfMemoryError {
    private static final long serialVersionUID = 1;
  }

  private final Build build;
  private final Events events;
  private final boolean failsFast;
  private final Map<TestIdentifier, String> ids = new HashMap<>();
  private final Map<String, Integer> counts = new HashMap<>();
  private final Set<TestIdentifier> reported = new HashSet<>();
  private TestPlan plan;
  private String running;
  /** Freed so that running out of memory can still be recorded. */
  private byte[] reserve = new byte[1 << 20];

  Recorder(Build build, Events events, boolean failsFast) {
    this.build = build;
    this.events = events;
    this.failsFast = failsFast;
  }

  static String idOf(MethodSource method) {
    String parameters = method.getMethodParameterTypes();
    String list = parameters == null || parameters.isEmpty() ? "" : "(" + parameters.replaceAll("\\w+\\.|[\\[\\]]", "") + ")";
    return method.getClassName() + "::" + method.getMethodName().replaceAll("\\[.*", "") + list;
  }

  @Override
  public void testPlanExecutionStarted(TestPlan testPlan) {
    plan = testPlan;
    plan.getRoots().forEach(root -> plan.getDescendants(root).stream().filter(TestIdentifier::isTest).forEach(this::declare));
  }

  @Override
  public void executionStarted(TestIdentifier test) {
    if (test.isTest()) {
      running = declare(test);
      events.emit("started", "id", running);
    }
  }

  @Override
  public void executionSkipped(TestIdentifier test, String reason) {
    report(test, "skipped", reason, null);
  }

  @Override
  public void executionFinished(TestIdentifier test, TestExecutionResult result) {
    Throwable error = result.getThrowable().orElse(null);
    switch (result.getStatus()) {
      case SUCCESSFUL -> {
        // A factory that gave no test is known to have run, and counts for nothing.
        if (test.isTest() || (isMethod(test) && plan.getChildren(test).isEmpty())) {
          report(test, test.isTest() ? "passed" : "skipped", test.isTest() ? null : "It gave no test.", null);
        }
      }
      case ABORTED -> report(test, "skipped", error == null ? null : error.getMessage(), error);
      default -> report(test, error instanceof OutOfMemoryError ? "memory" : "failed", describe(error), error);
    }
    if (test.isTest()) {
      events.emit("ended", "id", running);
      running = null;
    }
    if (failsFast && result.getStatus() == TestExecutionResult.Status.FAILED) {
      throw new Enough();
    }
  }

  void outOfMemory() {
    reserve = null;
    String id = running == null ? "JUnit" : running;
    events.emit("declared", "id", id);
    events.emit("result", "id", id, "status", "memory");
  }

  /** What befalls a container befalls those of its tests that have no result yet or, if there are none, itself. */
  private void report(TestIdentifier test, String status, String message, Throwable error) {
    var open = plan.getDescendants(test).stream()
        .filter(each -> plan.getChildren(each).isEmpty() && (each.isTest() || isMethod(each)) && !reported.contains(each))
        .toList();
    Optional<StackTraceElement> frame = error == null ? Optional.empty() : ownFrame(error);
    for (TestIdentifier each : open.isEmpty() ? Set.of(test) : open) {
      reported.add(each);
      events.emit(
          "result",
          "id", declare(each),
          "status", status,
          "message", message,
          "file", frame.map(place -> build.sources().get(place.getClassName())).orElse(null),
          "line", frame.map(StackTraceElement::getLineNumber).orElse(null));
    }
  }

  private String declare(TestIdentifier test) {
    String known = ids.get(test);
    if (known != null) {
      return known;
    }
    // Tests that one method gives are numbered, since their names may hold hash codes.
    TestIdentifier owner = test;
    for (var above = plan.getParent(test); above.isPresent(); above = plan.getParent(above.get())) {
      owner = isMethod(above.get()) ? above.get() : owner;
    }
    Object source = owner.getSource().orElse(null);
    String base = source instanceof MethodSource method ? idOf(method)
        : source instanceof ClassSource type ? type.getClassName() + "::" + owner.getDisplayName()
        : owner.getDisplayName();
    int number = counts.merge(base, 1, Integer::sum);
    String id = owner == test && number == 1 ? base : base + "[" + number + "]";
    ids.put(test, id);
    String title = owner == test ? id.replaceAll("^[\\w.]*\\.(?=[^.]*::)", "").replace("::", ".") : test.getDisplayName();
    events.emit("declared", "id", id, "title", title);
    return id;
  }

  private static boolean isMethod(TestIdentifier test) {
    return test.getSource().orElse(null) instanceof MethodSource;
  }

  private Optional<StackTraceElement> ownFrame(Throwable error) {
    return Arrays.stream(error.getStackTrace())
        .filter(frame -> build.sources().containsKey(frame.getClassName()) && frame.getLineNumber() > 0)
        .findFirst();
  }

  private static String describe(Throwable error) {
    if (error instanceof AssertionError && error.getMessage() != null) {
      return error.getMessage();
    }
    return error == null || error.getCause() == null ? String.valueOf(error) : error + ", caused by " + error.getCause();
  }
}
