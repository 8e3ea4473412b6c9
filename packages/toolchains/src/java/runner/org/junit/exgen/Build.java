package org.junit.exgen;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/** A program and its tests, compiled in memory. */
record Build(Map<String, ByteArrayOutputStream> classes, Origins origins) {
  private static final int MOST_ERRORS = 20;
  private static final int MOST_SHAPES = 4;
  private static final Pattern CONTAINED = Pattern.compile(
      "java\\.(lang(\\.(invoke|reflect|runtime|annotation))?|util(\\.(function|stream|regex|concurrent(\\.\\w+)?))?"
          + "|io|nio(\\.\\w+)?|math|text|time(\\.(format|temporal))?)\\.[\\w$]+|org\\.(junit|assertj|hamcrest|opentest4j)\\..*|junit\\..*");
  private static final JavaCompiler COMPILER = ToolProvider.getSystemJavaCompiler();

  /** Kept between builds, since it holds the indexes of the jars. */
  private static StandardJavaFileManager files;

  /** The classes of the tests hold for every program of the same shape. */
  private static final Map<List<String>, Build> BY_SHAPE = new HashMap<>();

  static Build compile(Request request, Events events) throws IOException {
    List<String> libraries = request.all("library");
    // A jar of the variant's own may have other content under the same name next time.
    if (files == null || libraries.stream().anyMatch(path -> !Path.of(path).isAbsolute())) {
      files = COMPILER.getStandardFileManager(null, Locale.ROOT, StandardCharsets.UTF_8);
    }
    files.setLocation(StandardLocation.CLASS_PATH, libraries.stream().map(File::new).toList());
    List<String> sources = new ArrayList<>(request.all("source"));
    sources.addAll(request.all("test"));
    boolean usesLombok = libraries.stream().anyMatch(path -> path.contains("-lombok-"));
    List<String> options = List.of("-g", "-parameters", "-nowarn", usesLombok ? "-processor" : "-proc:none");
    if (usesLombok) {
      options = new ArrayList<>(options);
      options.add("lombok.launch.AnnotationProcessorHider$AnnotationProcessor");
    }

    Build earlier = BY_SHAPE.get(request.all("shape"));
    Build quick = earlier == null ? null : earlier.withProgram(request, options);
    if (quick != null) {
      quick.save(request);
      events.emit("finished");
      return quick;
    }

    Build build = empty();
    var diagnostics = new DiagnosticCollector<JavaFileObject>();
    boolean isBuilt = build.add(sources, options, diagnostics);
    // A build tool compiles the program before its tests. That is slower, and differs only if the program uses them.
    if (isBuilt && request.has("apart") && build.programUsesTests(request)) {
      isBuilt = empty().add(request.all("source"), options, diagnostics);
    }
    if (isBuilt && BY_SHAPE.size() < MOST_SHAPES) {
      BY_SHAPE.put(request.all("shape"), build);
    }
    if (isBuilt) {
      build.save(request);
      events.emit("finished");
    }
    diagnostics.getDiagnostics().stream()
        .filter(each -> each.getKind() == Diagnostic.Kind.ERROR)
        .limit(MOST_ERRORS)
        .forEach(each -> events.emit(
            "build-error",
            "message", each.getMessage(Locale.ROOT),
            "file", each.getSource() == null ? null : each.getSource().getName(),
            "line", each.getLineNumber() > 0 ? each.getLineNumber() : null));
    return build;
  }

  private static Build empty() {
    return new Build(new HashMap<>(), new Origins(new TreeMap<>()));
  }

  /** These tests with the request's program. Null if that does not compile on its own. */
  private Build withProgram(Request request, List<String> options) {
    Build build = empty();
    if (!request.has("source") || !build.add(request.all("source"), options, new DiagnosticCollector<>())) {
      return null;
    }
    for (String name : origins.testClasses(request)) {
      build.classes.put(name, classes.get(name));
      build.origins.files().put(name, origins.files().get(name));
    }
    return build;
  }

  private boolean add(List<String> sources, List<String> options, DiagnosticCollector<JavaFileObject> diagnostics) {
    var units = files.getJavaFileObjectsFromStrings(sources);
    return COMPILER.getTask(Writer.nullWriter(), collector(), diagnostics, options, null, units).call();
  }

  private boolean programUsesTests(Request request) throws IOException {
    List<String> tests = origins.testClasses(request);
    for (var each : classes.entrySet()) {
      if (!tests.contains(each.getKey()) && References.of(each.getValue().toByteArray()).stream().anyMatch(tests::contains)) {
        return true;
      }
    }
    return false;
  }

  /** Whether it uses only classes whose static state is harmless, or is put back by {@link GlobalState}. */
  boolean isContained() throws IOException {
    for (ByteArrayOutputStream bytes : classes.values()) {
      for (String name : References.of(bytes.toByteArray())) {
        if (!classes.containsKey(name) && !CONTAINED.matcher(name).matches()) {
          return false;
        }
      }
    }
    return true;
  }

  /** Each variant gets a loader of its own, so that no static field outlives it. */
  URLClassLoader newLoader(Request request) throws IOException {
    List<URL> roots = new ArrayList<>();
    for (String root : request.all("root")) {
      roots.add(Path.of(root).toUri().toURL());
    }
    return new URLClassLoader(roots.toArray(URL[]::new), ClassLoader.getSystemClassLoader()) {
      @Override
      protected Class<?> findClass(String name) throws ClassNotFoundException {
        ByteArrayOutputStream bytes = classes.get(name);
        return bytes == null ? super.findClass(name) : defineClass(name, bytes.toByteArray(), 0, bytes.size());
      }
    };
  }

  /** Writes the classes out when the request names folders for them: the program's, then the tests'. */
  private void save(Request request) throws IOException {
    if (!request.has("output")) {
      return;
    }
    List<String> tests = origins.testClasses(request);
    for (var each : classes.entrySet()) {
      String folder = request.all("output").get(tests.contains(each.getKey()) ? 1 : 0);
      Path file = Path.of(folder, each.getKey().replace('.', '/') + ".class");
      Files.createDirectories(file.getParent());
      Files.write(file, each.getValue().toByteArray());
    }
    origins.write(request);
  }

  private JavaFileManager collector() {
    return new ForwardingJavaFileManager<JavaFileManager>(files) {
      @Override
      public JavaFileObject getJavaFileForOutput(Location location, String name, JavaFileObject.Kind kind, FileObject source) {
        origins.files().put(name, source == null ? "" : source.getName());
        return new SimpleJavaFileObject(URI.create("memory:///class"), kind) {
          @Override
          public OutputStream openOutputStream() {
            return classes.computeIfAbsent(name, key -> new ByteArrayOutputStream());
          }
        };
      }
    };
  }
}
