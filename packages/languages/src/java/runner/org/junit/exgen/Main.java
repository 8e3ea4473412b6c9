// The package lies under org.junit because Ares denies everything to a call stack with a frame that it does not trust.
package org.junit.exgen;

import java.net.URL;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Tests one variant after another in one JVM ({@code serve}), or the one on its class path ({@code once}). */
public final class Main {
  public static void main(String[] args) throws Exception {
    Path requestFile = Path.of(args[1]);
    if (args[0].equals("once")) {
      Request request = Request.read(requestFile);
      try (Events events = new Events(request)) {
        new TestRun(request, Build.read(request), events).run(ClassLoader.getSystemClassLoader());
      }
    } else {
      Server.serve(requestFile, Main::test);
    }
    Runtime.getRuntime().halt(0);
  }

  private static boolean test(Request request, Events events) throws Exception {
    Build build = Build.read(request);
    List<URL> urls = new ArrayList<>();
    for (String root : request.all("root")) {
      urls.add(Path.of(root).toUri().toURL());
    }
    URL[] roots = urls.toArray(URL[]::new);
    boolean usesAres = request.has("ares");
    GlobalState before = new GlobalState();
    boolean isClean;
    try (var loader = usesAres ? new AresLoader(roots) : build.newLoader(roots)) {
      isClean = new TestRun(request, build, events).run(loader);
      isClean &= !usesAres || AresLoader.dismiss();
    }
    return isClean && before.restore() && build.isContained(request);
  }
}
