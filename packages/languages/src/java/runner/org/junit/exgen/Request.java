package org.junit.exgen;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What exgen asks for: lines of a key, a tab and a value. Paths are relative to the working folder. */
record Request(Map<String, List<String>> fields) {
  static Request read(Path file) throws IOException {
    Map<String, List<String>> fields = new HashMap<>();
    for (String line : Files.readAllLines(file)) {
      String[] parts = line.split("\t", 2);
      fields.computeIfAbsent(parts[0], key -> new ArrayList<>()).add(parts[1]);
    }
    return new Request(fields);
  }

  List<String> all(String key) {
    return fields.getOrDefault(key, List.of());
  }

  boolean has(String key) {
    return fields.containsKey(key);
  }
}
