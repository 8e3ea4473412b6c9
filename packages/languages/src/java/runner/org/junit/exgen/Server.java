package org.junit.exgen;

import java.io.BufferedReader;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;

/** Does what the request file asks, once for each line on stdin. */
interface Server {
  /** False when it has left something that could reach the next request. */
  boolean answer(Request request, Events events) throws Exception;

  /** Replies with "clean" or "dirty". */
  static void serve(Path requestFile, Server server) throws Exception {
    var requests = new BufferedReader(new InputStreamReader(new FileInputStream(FileDescriptor.in), StandardCharsets.UTF_8));
    var replies = new PrintStream(new FileOutputStream(FileDescriptor.out), true, StandardCharsets.UTF_8);
    System.setOut(System.err);
    System.setIn(InputStream.nullInputStream());
    replies.println("ready");
    while (requests.readLine() != null) {
      Request request = Request.read(requestFile);
      boolean isClean;
      try (Events events = new Events(request)) {
        isClean = server.answer(request, events);
      }
      replies.println(isClean ? "clean" : "dirty");
    }
  }
}
