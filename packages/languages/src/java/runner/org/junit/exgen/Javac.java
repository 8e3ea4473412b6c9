package org.junit.exgen;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import javax.tools.DiagnosticCollector;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/** javac for one class path, with its output in memory. */
final class Javac implements AutoCloseable {
  private static final int MOST_KEPT = 4;
  private static final JavaCompiler COMPILER = ToolProvider.getSystemJavaCompiler();
  /** Kept between builds, since they hold the indexes of the jars. The one that was used last comes last. */
  private static final Map<List<String>, Javac> KEPT = new LinkedHashMap<>();

  private final List<String> libraries;
  private final boolean usesLombok;
  private final StandardJavaFileManager files = COMPILER.getStandardFileManager(null, Locale.ROOT, StandardCharsets.UTF_8);
  private final Collector collector = new Collector();
  private final WarmTasks warm = new WarmTasks();
  private Build build;

  private Javac(List<String> libraries, boolean usesLombok) throws IOException {
    this.libraries = libraries;
    this.usesLombok = usesLombok;
    files.setLocation(StandardLocation.CLASS_PATH, libraries.stream().map(File::new).toList());
    if (!usesLombok) {
      // Otherwise a jar on the class path could bring a plug-in, which javac would start by itself.
      files.setLocation(StandardLocation.ANNOTATION_PROCESSOR_PATH, List.of());
    }
  }

  static Javac against(List<String> libraries, boolean usesLombok) throws IOException {
    Javac kept = KEPT.remove(libraries);
    return kept == null ? new Javac(libraries, usesLombok) : kept;
  }

  /** Null when it does not compile. */
  Build compile(Request request, List<String> sources, DiagnosticCollector<JavaFileObject> diagnostics) throws IOException {
    List<String> options = new ArrayList<>(request.all("option"));
    options.addAll(usesLombok ? List.of("-processor", "lombok.launch.AnnotationProcessorHider$AnnotationProcessor") : List.of("-proc:none"));
    // It remembers the text of a file by its name and time, and variants follow each other closely.
    files.flush();
    var units = files.getJavaFileObjectsFromStrings(sources);
    build = Build.empty();
    boolean isBuilt = request.has("shape") && !usesLombok && warm.isAtHand()
        ? warm.call(request.all("shape").get(0), collector, diagnostics, options, units)
        : COMPILER.getTask(Writer.nullWriter(), collector, diagnostics, options, null, units).call();
    return isBuilt ? build : null;
  }

  @Override
  public void close() throws IOException {
    // A jar or folder of the variant's own may have other content under the same name next time.
    if (libraries.stream().anyMatch(path -> !Path.of(path).isAbsolute())) {
      files.close();
      return;
    }
    KEPT.put(libraries, this);
    if (KEPT.size() > MOST_KEPT) {
      KEPT.remove(KEPT.keySet().iterator().next()).files.close();
    }
  }

  private final class Collector extends ForwardingJavaFileManager<StandardJavaFileManager> {
    Collector() {
      super(files);
    }

    @Override
    public JavaFileObject getJavaFileForOutput(Location location, String name, JavaFileObject.Kind kind, FileObject source) {
      build.sources().put(name, source == null ? "" : source.getName());
      return new SimpleJavaFileObject(URI.create("memory:///class"), kind) {
        @Override
        public OutputStream openOutputStream() {
          return new ByteArrayOutputStream() {
            @Override
            public void close() {
              build.classes().put(name, toByteArray());
            }
          };
        }
      };
    }
  }
}
