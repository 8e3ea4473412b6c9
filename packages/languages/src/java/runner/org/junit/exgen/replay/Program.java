package org.junit.exgen.replay;

import static org.junit.exgen.replay.Json.object;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.function.UnaryOperator;

/** One program, freshly loaded, that runs inputs within a number of steps. */
final class Program extends URLClassLoader {
  private static final int LONGEST_PRINTED = 4000;

  private final Map<String, byte[]> classes;
  private final UnaryOperator<byte[]> countingSteps;
  private final ByteArrayOutputStream printed = new ByteArrayOutputStream();

  /** {@code outcomes} is null where the limit was reached. */
  record Run(List<Map<String, Object>> outcomes, long steps) {}

  Program(Map<String, byte[]> classes, URL[] roots, UnaryOperator<byte[]> countingSteps) {
    super(roots, ClassLoader.getSystemClassLoader());
    this.classes = classes;
    this.countingSteps = countingSteps;
    // Before any class can keep the old one in a field.
    System.setOut(new PrintStream(printed, true, StandardCharsets.UTF_8));
  }

  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    if (!classes.containsKey(name)) {
      return super.findClass(name);
    }
    byte[] bytes = countingSteps.apply(classes.get(name));
    return defineClass(name, bytes, 0, bytes.length);
  }

  /** Sets up the static fields, so that no input pays for that. Gives the steps that it took, or -1 if it fails. */
  long initialise(long limit) {
    Steps.left = limit;
    try {
      for (String name : new TreeSet<>(classes.keySet())) {
        Class.forName(name, true, this);
      }
    } catch (ClassNotFoundException | Error failure) {
      return -1;
    }
    return classes.isEmpty() ? -1 : limit - Steps.left;
  }

  Run run(List<?> input, long limit) {
    Steps.left = limit;
    Values values = new Values(this, new ArrayList<>());
    List<Map<String, Object>> outcomes = new ArrayList<>();
    for (Object step : input) {
      printed.reset();
      Map<String, Object> outcome = take((Map<?, ?>) step, values);
      if (Steps.left < 0) {
        return new Run(null, limit);
      }
      if (printed.size() > 0) {
        String text = printed.toString(StandardCharsets.UTF_8);
        outcome.put("printed", text.substring(0, Math.min(LONGEST_PRINTED, text.length())));
      }
      outcomes.add(outcome);
    }
    return new Run(outcomes, limit - Steps.left);
  }

  private Map<String, Object> take(Map<?, ?> step, Values values) {
    Object result = null;
    try {
      Object[] args = values.each(Json.list(step, "args")).toArray();
      Object before = Terms.withoutTypes(describe(args));
      Invocation invocation = Invocation.of(step, args, values);
      result = invocation.value();
      List<?> after = invocation.type() == void.class ? describe(args) : null;
      Object changed = after == null || Terms.withoutTypes(after).equals(before) ? null : withObjects(after, Json.list(step, "args"));
      return object("value", Terms.ofResult(result, invocation.type(), this::describeOwn), "changed", changed);
    } catch (ReflectiveOperationException | RuntimeException | Error thrown) {
      Throwable error = thrown instanceof InvocationTargetException ? thrown.getCause() : thrown;
      // How much memory there is must not decide a verdict.
      Steps.left = error instanceof OutOfMemoryError ? -1 : Steps.left;
      // An `assert` states what the caller must ensure.
      return object("error", Terms.ofError(error, error == Steps.raised && !(error instanceof AssertionError)));
    } finally {
      values.results().add(result);
    }
  }

  private List<?> describe(Object[] args) {
    List<Object> terms = new ArrayList<>();
    for (Object arg : args) {
      terms.add(Terms.ofArgument(arg, this::describeOwn));
    }
    return terms;
  }

  /** An argument that is an object keeps its id. */
  private static List<?> withObjects(List<?> after, List<?> before) {
    List<Object> terms = new ArrayList<>(after);
    for (int at = 0; at < terms.size(); at++) {
      if (((Map<?, ?>) before.get(at)).containsKey("id")) {
        terms.set(at, before.get(at));
      }
    }
    return terms;
  }

  private Map<String, Object> describeOwn(Object value) {
    return classes.containsKey(value.getClass().getName()) && !(value instanceof Throwable) ? object("kind", "object", "id", 0) : null;
  }
}
