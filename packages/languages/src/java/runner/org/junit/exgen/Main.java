// The package lies under org.junit because Ares denies everything to a call stack with a frame that it does not trust.
package org.junit.exgen;

import java.net.URL;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.exgen.replay.Batch;
import org.junit.exgen.replay.Recording;

/** Tests one variant after another in one JVM ({@code serve}), or the one on its class path ({@code once}). */
public final class Main {
  public static void main(String[] args) throws Exception {
    Path requestFile = Path.of(args[1]);
    if (args[0].equals("once")) {
      Request request = Request.read(requestFile);
      try (Events events = new Events(request)) {
        new TestRun(request, Build.read(request, "class"), events).run(ClassLoader.getSystemClassLoader());
      }
    } else {
      Server.serve(requestFile, Main::test);
    }
    Runtime.getRuntime().halt(0);
  }

  private static boolean test(Request request, Events events) throws Exception {
    Build build = Build.read(request, "class");
    List<URL> urls = new ArrayList<>();
    for (String root : request.all("root")) {
      urls.add(Path.of(root).toUri().toURL());
    }
    URL[] roots = urls.toArray(URL[]::new);
    boolean usesAres = request.has("ares");
    GlobalState before = new GlobalState();
    boolean isClean;
    if (request.has("batch")) {
      replay(request, roots, events);
      isClean = true;
    } else {
      Recording recording = request.has("record")
          ? Recording.start(build.classes(), Set.copyOf(build.classesOf(request.all("record"))), request.all("asm").get(0))
          : null;
      try (recording; var loader = usesAres ? new AresLoader(roots) : build.newLoader(roots)) {
        isClean = new TestRun(request, build, events).run(loader);
        isClean &= !usesAres || AresLoader.dismiss();
      }
    }
    return isClean && before.restore() && build.isContained(request);
  }

  /** The batch counts as one test. */
  private static void replay(Request request, URL[] roots, Events events) throws Exception {
    events.emit("declared", "id", "batch");
    events.emit("started", "id", "batch");
    Seeds.fix(request);
    Batch.run(
        Path.of(request.all("batch").get(0)),
        number -> Build.read(request, number < 0 ? "class" : "class-" + number).classes(),
        roots,
        request.all("asm").get(0));
    events.emit("result", "id", "batch", "status", "passed");
    events.emit("ended", "id", "batch");
    events.emit("finished");
  }
}
