package org.junit.exgen;

import java.io.Writer;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import javax.tools.DiagnosticListener;
import javax.tools.JavaCompiler.CompilationTask;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;

/**
 * Compiles without reading the JDK's modules and classes again, which is most of the work for a small program. It uses
 * the pool that javac has for JShell. That is no public API, so a JDK may lack it.
 */
final class WarmTasks {
  private static final int MOST_SHAPES = 4;

  private Object pool;
  private Method getTask;

  WarmTasks() {
    try {
      Class<?> type = Class.forName("com.sun.tools.javac.api.JavacTaskPool");
      pool = type.getConstructor(int.class).newInstance(MOST_SHAPES);
      getTask = type.getMethod(
          "getTask", Writer.class, JavaFileManager.class, DiagnosticListener.class, Iterable.class, Iterable.class,
          Iterable.class, Class.forName(type.getName() + "$Worker"));
    } catch (ReflectiveOperationException otherJdk) {
      // Every program then gets a new compiler.
    }
  }

  boolean isAtHand() {
    return getTask != null;
  }

  /** Only programs of one shape share a compiler, so what it remembers of an earlier one's declarations holds. */
  boolean call(
      String shape, JavaFileManager files, DiagnosticListener<JavaFileObject> diagnostics, List<String> options,
      Iterable<? extends JavaFileObject> units) {
    // The pool tells its compilers apart by their options, and javac takes any that starts with -XD.
    List<String> keyed = new ArrayList<>(options);
    keyed.add("-XDshape=" + shape);
    Class<?>[] worker = {getTask.getParameterTypes()[6]};
    Object run = Proxy.newProxyInstance(worker[0].getClassLoader(), worker, (self, method, task) -> ((CompilationTask) task[0]).call());
    try {
      return (Boolean) getTask.invoke(pool, Writer.nullWriter(), files, diagnostics, keyed, null, units, run);
    } catch (ReflectiveOperationException error) {
      return false;
    }
  }
}
