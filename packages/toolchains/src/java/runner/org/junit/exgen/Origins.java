package org.junit.exgen;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The source file of each class of a variant, by the class's name. */
record Origins(Map<String, String> files) {
  /** From the build, for a JVM other than the one that compiled. */
  static Origins read(Request request) throws IOException {
    Map<String, String> files = new TreeMap<>();
    Request.read(fileFor(request)).fields().forEach((name, paths) -> files.put(name, paths.get(0)));
    return new Origins(files);
  }

  void write(Request request) throws IOException {
    Files.write(fileFor(request), files.entrySet().stream().map(each -> each.getKey() + "\t" + each.getValue()).toList());
  }

  List<String> testClasses(Request request) {
    return files.keySet().stream().filter(name -> request.all("test").contains(files.get(name))).toList();
  }

  private static Path fileFor(Request request) {
    return Path.of(request.all("events").get(0)).resolveSibling("origins.txt");
  }
}
