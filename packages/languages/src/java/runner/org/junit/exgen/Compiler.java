package org.junit.exgen;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaFileObject;

/** Answers requests to compile. It runs in another JVM than the tests, and needs nothing but the JDK. */
public final class Compiler {
  private static final int MOST_ERRORS = 20;

  public static void main(String[] args) throws Exception {
    Server.serve(Path.of(args[0]), Compiler::compile);
  }

  static boolean compile(Request request, Events events) throws IOException {
    List<String> sources = new ArrayList<>(request.all("source"));
    sources.addAll(request.all("test"));
    var diagnostics = new DiagnosticCollector<JavaFileObject>();
    try (Javac javac = Javac.against(request.all("library"), request.has("lombok"))) {
      Build build = javac.compile(request, sources, diagnostics);
      // A build tool compiles the program before its tests. That is slower, and differs only if the program uses them.
      if (build != null && request.has("apart") && build.programUsesTests(request)
          && javac.compile(request, request.all("source"), diagnostics) == null) {
        build = null;
      }
      if (build != null) {
        Files.write(Path.of(request.all("classes").get(0)), build.toLines());
        events.emit("finished");
      }
    }
    diagnostics.getDiagnostics().stream()
        .filter(each -> each.getKind() == Diagnostic.Kind.ERROR)
        .limit(MOST_ERRORS)
        .forEach(each -> events.emit(
            "build-error",
            "message", each.getMessage(Locale.ROOT),
            "file", each.getSource() == null ? null : each.getSource().getName(),
            "line", each.getLineNumber() > 0 ? each.getLineNumber() : null));
    return true;
  }
}
