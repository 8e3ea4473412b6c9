package org.junit.exgen;

import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import org.junit.platform.engine.FilterResult;
import org.junit.platform.engine.discovery.ClassSelector;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.Launcher;
import org.junit.platform.launcher.LauncherDiscoveryRequest;
import org.junit.platform.launcher.PostDiscoveryFilter;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** Runs every test class of the exercise, whatever its name. None of the candidate's JUnit settings are read. */
record TestRun(Request request, Build build, Events events) {
  /** False when the JVM ran out of memory, and so cannot be trusted again. */
  boolean run(ClassLoader loader) throws ClassNotFoundException {
    Thread thread = Thread.currentThread();
    ClassLoader ours = thread.getContextClassLoader();
    // JUnit 5.10 and later load services only at execute(), and so find the exercise's too. A test that one of its
    // filters hides is then unreported.
    Launcher launcher = LauncherFactory.create();
    Recorder recorder = new Recorder(build, events, request.has("fail-fast"));
    LauncherDiscoveryRequest discovery = discovery(loader);
    Seeds.fix(request);
    thread.setContextClassLoader(loader);
    try {
      launcher.execute(discovery, recorder);
    } catch (Recorder.Enough enough) {
      // The first failure is recorded.
    } catch (OutOfMemoryError error) {
      recorder.outOfMemory();
      return false;
    } finally {
      thread.setContextClassLoader(ours);
    }
    events.emit("finished");
    return true;
  }

  private LauncherDiscoveryRequest discovery(ClassLoader loader) throws ClassNotFoundException {
    List<ClassSelector> classes = new ArrayList<>();
    for (String name : build.testClasses(request)) {
      Class<?> type = Class.forName(name, false, loader);
      // JUnit finds inner classes through their outer ones.
      if (type.getEnclosingClass() == null || (type.isMemberClass() && Modifier.isStatic(type.getModifiers()))) {
        classes.add(DiscoverySelectors.selectClass(type));
      }
    }
    var builder = LauncherDiscoveryRequestBuilder.request()
        .configurationParameter("junit.jupiter.execution.parallel.enabled", "false")
        .configurationParameter("junit.jupiter.extensions.autodetection.enabled", "false");
    if (request.has("shuffle")) {
      long seed = new SplittableRandom(Long.parseLong(request.all("shuffle").get(0))).nextLong();
      Collections.shuffle(classes, new Random(seed));
      builder
          .configurationParameter("junit.jupiter.testmethod.order.default", "org.junit.jupiter.api.MethodOrderer$Random")
          .configurationParameter("junit.jupiter.execution.order.random.seed", Long.toString(seed))
          .filters((PostDiscoveryFilter) test -> {
            if (test.getClass().getSimpleName().equals("RunnerTestDescriptor")) {
              VintageOrder.shuffle(test, seed);
            }
            return FilterResult.included(null);
          });
    }
    PostDiscoveryFilter selected = test -> FilterResult.includedIf(
        !(request.has("select") && test.getSource().orElse(null) instanceof MethodSource method)
            || request.all("select").contains(Recorder.idOf(method)));
    return builder.selectors(classes).filters(selected).build();
  }
}
