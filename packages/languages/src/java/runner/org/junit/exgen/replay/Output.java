package org.junit.exgen.replay;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;

/** Writes each line at once, so that a crash loses nothing before it. */
final class Output implements AutoCloseable {
  private final FileOutputStream file = new FileOutputStream(System.getenv("HOME") + "/exgen-output.jsonl", true);

  Output() throws IOException {}

  /** Takes names and values in turn. */
  synchronized void report(Object... fields) {
    try {
      file.write(Json.write(Json.object(fields)).concat("\n").getBytes(StandardCharsets.US_ASCII));
    } catch (IOException error) {
      throw new UncheckedIOException(error);
    }
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
