package org.junit.exgen;

import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** A program and its tests, compiled: the bytes and the source file of each class, by the class's name. */
record Build(Map<String, byte[]> classes, Map<String, String> sources) {
  private static final Pattern CONTAINED = Pattern.compile(
      "java\\.(lang(\\.(invoke|reflect|runtime|annotation))?|util(\\.(function|stream|regex|concurrent(\\.\\w+)?))?"
          + "|io|nio(\\.\\w+)?|math|text|time(\\.(format|temporal))?)\\.[\\w$]+|java\\.net\\.URI(SyntaxException)?"
          + "|org\\.(junit|assertj|hamcrest|opentest4j)\\..*|junit\\..*");

  static Build empty() {
    return new Build(new HashMap<>(), new TreeMap<>());
  }

  static Build read(Request request, String key) {
    Build build = empty();
    for (String line : request.all(key)) {
      String[] parts = line.split("\t", 3);
      build.classes.put(parts[0], Base64.getDecoder().decode(parts[1]));
      build.sources.put(parts[0], parts[2]);
    }
    return build;
  }

  List<String> toLines() {
    return classes.keySet().stream()
        .map(name -> String.join("\t", name, Base64.getEncoder().encodeToString(classes.get(name)), sources.get(name)))
        .toList();
  }

  List<String> testClasses(Request request) {
    return classesOf(request.all("test"));
  }

  List<String> classesOf(List<String> files) {
    return sources.keySet().stream().filter(name -> files.contains(sources.get(name))).toList();
  }

  boolean programUsesTests(Request request) throws IOException {
    List<String> tests = testClasses(request);
    for (var each : classes.entrySet()) {
      if (!tests.contains(each.getKey()) && references(each.getValue()).stream().anyMatch(tests::contains)) {
        return true;
      }
    }
    return false;
  }

  /** Whether it uses only classes whose static state is harmless, ends with its loader, or is put back by {@link GlobalState}. */
  boolean isContained(Request request) throws IOException {
    for (byte[] bytes : classes.values()) {
      for (String name : references(bytes)) {
        if (!classes.containsKey(name) && !CONTAINED.matcher(name).matches() && !(request.has("ares") && AresLoader.owns(name))) {
          return false;
        }
      }
    }
    return true;
  }

  /** The classes that a class file refers to, from its constant pool (JVM specification, section 4.4). */
  private static List<String> references(byte[] classFile) throws IOException {
    var in = new DataInputStream(new ByteArrayInputStream(classFile));
    in.skipNBytes(8);
    String[] texts = new String[in.readUnsignedShort()];
    List<Integer> classes = new ArrayList<>();
    for (int index = 1; index < texts.length; index++) {
      switch (in.readUnsignedByte()) {
        case 1 -> texts[index] = in.readUTF();
        case 7 -> classes.add(in.readUnsignedShort());
        case 8, 16, 19, 20 -> in.skipNBytes(2);
        case 15 -> in.skipNBytes(3);
        case 5, 6 -> {
          // A long or a double takes two places.
          in.skipNBytes(8);
          index++;
        }
        default -> in.skipNBytes(4);
      }
    }
    return classes.stream().map(index -> texts[index].replace('/', '.')).filter(name -> !name.startsWith("[")).toList();
  }

  /** Each variant gets a loader of its own, so that no static field outlives it. */
  URLClassLoader newLoader(URL[] roots) {
    return new URLClassLoader(roots, ClassLoader.getSystemClassLoader()) {
      @Override
      protected Class<?> findClass(String name) throws ClassNotFoundException {
        byte[] bytes = classes.get(name);
        return bytes == null ? super.findClass(name) : defineClass(name, bytes, 0, bytes.length);
      }
    };
  }
}
