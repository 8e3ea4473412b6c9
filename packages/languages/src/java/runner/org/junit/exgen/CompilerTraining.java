package org.junit.exgen;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Scanner;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.logging.Logger;
import java.util.stream.Collectors;

/** Does what builds and small programs commonly do, so that the JVM can list the classes that this takes. */
public final class CompilerTraining {
  /** Takes sources to compile, and then a folder to write in. */
  public static void main(String[] args) throws IOException {
    String folder = args[args.length - 1];
    Path file = Path.of(folder, "request.txt");
    Files.writeString(file, "events\t" + Path.of(folder, "events") + "\nclasses\t" + Path.of(folder, "classes"));
    Request request = Request.read(file);
    request.fields().putAll(Map.of(
        "source", List.of(args).subList(0, args.length - 1),
        "library", List.of(Path.of(System.getProperty("java.home"), "lib/jrt-fs.jar").toString()),
        "shape", List.of("training")));
    try (Events events = new Events(request); Scanner in = new Scanner("1 2 a b")) {
      Compiler.compile(request, events);
      String text = String.format("%d %.2f %s %s", in.nextInt(), in.nextDouble(), Instant.now(), UUID.randomUUID());
      var groups = in.tokens().distinct().sorted(Comparator.comparing(String::trim)).collect(Collectors.groupingBy(String::length));
      Logger.getLogger(text).fine(CompletableFuture.completedFuture(groups).join() + List.of(Deprecated.class.getAnnotations()).toString());
    }
  }
}
