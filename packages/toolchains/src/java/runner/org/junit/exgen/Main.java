// The package lies under org.junit because Ares denies everything to a call stack with a frame that it does not trust.
package org.junit.exgen;

import java.io.BufferedReader;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;

/** Builds and tests one variant after another in one JVM ({@code serve}), or tests what is built ({@code once}). */
public final class Main {
  private Main() {}

  public static void main(String[] args) throws IOException {
    Path requestFile = Path.of(args[1]);
    if (args[0].equals("serve")) {
      serve(requestFile);
    } else {
      Request request = Request.read(requestFile);
      try (Events events = new Events(request)) {
        new TestRun(request, Origins.read(request), events).run(ClassLoader.getSystemClassLoader());
      }
    }
    Runtime.getRuntime().halt(0);
  }

  /** Answers each line with "clean", or with "dirty" when a variant has left something that could reach the next. */
  private static void serve(Path requestFile) throws IOException {
    var requests = new BufferedReader(new InputStreamReader(new FileInputStream(FileDescriptor.in), StandardCharsets.UTF_8));
    var replies = new PrintStream(new FileOutputStream(FileDescriptor.out), true, StandardCharsets.UTF_8);
    System.setOut(System.err);
    System.setIn(InputStream.nullInputStream());
    Build build = null;
    replies.println("ready");
    for (String step = requests.readLine(); step != null; step = requests.readLine()) {
      Request request = Request.read(requestFile);
      boolean isClean = true;
      try (Events events = new Events(request)) {
        if (step.contains("build")) {
          build = Build.compile(request, events);
        } else {
          GlobalState before = new GlobalState();
          try (var loader = build.newLoader(request)) {
            isClean = new TestRun(request, build.origins(), events).run(loader);
          }
          isClean &= before.restore() && build.isContained();
        }
      }
      replies.println(isClean ? "clean" : "dirty");
    }
  }
}
