package org.junit.exgen;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;

/** Writes one JSON line for each thing that happens, at once, so that a hang or an exit loses nothing. */
final class Events implements AutoCloseable {
  private static final int LONGEST_TEXT = 4000;

  private final FileOutputStream file;

  Events(Request request) throws IOException {
    file = new FileOutputStream(request.all("events").get(0), true);
  }

  /** Takes names and values in turn. A null value is left out. */
  synchronized void emit(String event, Object... fields) {
    StringBuilder line = new StringBuilder("{\"event\":").append(quote(event));
    for (int at = 0; at < fields.length; at += 2) {
      Object value = fields[at + 1];
      if (value != null) {
        line.append(",\"").append(fields[at]).append("\":").append(value instanceof String text ? quote(text) : value);
      }
    }
    try {
      file.write(line.append("}\n").toString().getBytes(StandardCharsets.UTF_8));
    } catch (IOException error) {
      throw new UncheckedIOException(error);
    }
  }

  private static String quote(String text) {
    StringBuilder quoted = new StringBuilder("\"");
    for (char each : text.substring(0, Math.min(text.length(), LONGEST_TEXT)).toCharArray()) {
      if (each < ' ' || each == '"' || each == '\\') {
        quoted.append("\\u").append(Integer.toHexString(0x10000 | each), 1, 5);
      } else {
        quoted.append(each);
      }
    }
    return quoted.append('"').toString();
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
