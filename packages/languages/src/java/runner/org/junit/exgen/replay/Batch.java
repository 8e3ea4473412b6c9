package org.junit.exgen.replay;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;

/** Runs recorded calls on the solution and on changed copies of it. */
public final class Batch {
  /** In calls of the program's methods, and rounds of its loops. */
  private static final long MOST_STEPS = 50_000;
  private static final long LEAST_STEPS = 1000;
  private static final int STEP_FACTOR = 10;
  private static final int MOST_OVERRUNS = 3;
  private static final int SOLUTION = -1;

  private final Object batch;
  private final Output output;
  private final List<?> inputs;
  private final List<Program.Run> expected = new ArrayList<>();

  private Batch(Object batch, Output output) {
    this.batch = batch;
    this.output = output;
    inputs = Json.list(batch, "inputs");
  }

  /** {@code classes} gives those of a program by its number, and none for one that does not compile. */
  public static void run(Path file, IntFunction<Map<String, byte[]>> classes, URL[] roots, String asmJar)
      throws IOException, ReflectiveOperationException {
    var rewriter = Rewriter.load(asmJar);
    UnaryOperator<byte[]> countingSteps = bytes -> rewriter.apply(bytes, false);
    System.setErr(new PrintStream(OutputStream.nullOutputStream()));
    try (Output output = new Output()) {
      new Batch(Json.read(Files.readString(file)), output).run(number -> new Program(classes.apply(number), roots, countingSteps));
    }
  }

  private void run(IntFunction<Program> load) throws IOException {
    int programs = Json.list(batch, "programs").size();
    long loadSteps;
    try (Program solution = load.apply(SOLUTION)) {
      loadSteps = solution.initialise(100 * MOST_STEPS);
      for (int at = 0; at < inputs.size(); at++) {
        expected.add(loadSteps < 0 ? new Program.Run(null, 0) : solution.run((List<?>) inputs.get(at), MOST_STEPS));
        if (programs == 0) {
          output.report("program", SOLUTION, "input", at, "outcomes", expected.get(at).outcomes());
        }
      }
    }
    for (int number = 0; number < programs; number++) {
      try (Program program = load.apply(number)) {
        if (program.initialise(LEAST_STEPS + STEP_FACTOR * loadSteps) < 0) {
          output.report("program", number, "input", 0);
        } else {
          compare(number, program);
        }
      }
      output.report("program", number, "isDone", true);
    }
  }

  private void compare(int number, Program program) {
    int deviations = 0;
    int overruns = 0;
    for (int at = 0; at < inputs.size(); at++) {
      Program.Run wanted = expected.get(at);
      if (wanted.outcomes() == null) {
        continue;
      }
      var outcomes = program.run((List<?>) inputs.get(at), LEAST_STEPS + STEP_FACTOR * wanted.steps()).outcomes();
      if (wanted.outcomes().equals(outcomes) || Terms.withoutTypes(wanted.outcomes()).equals(Terms.withoutTypes(outcomes))) {
        continue;
      }
      output.report("program", number, "input", at, "outcomes", outcomes);
      overruns += outcomes == null ? 1 : 0;
      if (++deviations == Json.integer(batch, "most") || at < Json.integer(batch, "decisive") || overruns == MOST_OVERRUNS) {
        return;
      }
    }
  }
}
