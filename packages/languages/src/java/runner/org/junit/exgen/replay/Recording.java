package org.junit.exgen.replay;

import static org.junit.exgen.replay.Json.object;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;

/** Reports the calls that reach a program from outside. Its classes call this once {@link CallWatching} has rewritten them. */
public final class Recording implements AutoCloseable {
  private static final int MOST_CALLS = 3000;
  private static volatile Recording current;

  private final Output output = new Output();
  private final AtomicInteger calls = new AtomicInteger();
  private final ThreadLocal<Call> ofThread = ThreadLocal.withInitial(Call::new);
  private final Set<String> own;
  private final CallTerms terms;

  /** The call from outside that a thread is in. */
  private static final class Call {
    /** How many of the program's methods are running. A constructor counts only after its `super(...)`. */
    int depth;
    Class<?> owner;
    String method;
    /** Null if it is not reported. */
    Map<String, Object> step;
  }

  private Recording(Set<String> own) throws IOException {
    this.own = own;
    terms = new CallTerms(own);
  }

  /** Rewrites the classes that are named in {@code own}. */
  public static Recording start(Map<String, byte[]> classes, Set<String> own, String asmJar) throws IOException, ReflectiveOperationException {
    var rewriter = Rewriter.load(asmJar);
    for (String name : own) {
      classes.put(name, rewriter.apply(classes.get(name), true));
    }
    current = new Recording(own);
    return current;
  }

  public static void called(Object receiver, Object[] args, Class<?> owner, String method) {
    Call call = current.ofThread.get();
    if (call.depth > 0 || call.owner != null && current.isCalledByProgram()) {
      return;
    }
    call.owner = owner;
    call.method = method;
    call.step = null;
    int count = current.calls.incrementAndGet();
    // To read an argument may run the program.
    call.depth++;
    try {
      if (count <= MOST_CALLS) {
        call.step = current.terms.step(owner, method, receiver, args);
      } else if (count == MOST_CALLS + 1) {
        call.step = CallTerms.unrepeatable(method);
      }
    } finally {
      call.depth--;
    }
  }

  public static void entered() {
    current.ofThread.get().depth++;
  }

  public static void returned(Object value, Class<?> owner, String method) {
    Call call = current.ofThread.get();
    if (call.depth == 1 && owner == call.owner && method.equals(call.method)) {
      current.end(call, call.step == null ? null : object("value", current.terms.result(owner, method, value)));
    }
    call.depth--;
  }

  public static void threw(Throwable error) {
    Call call = current.ofThread.get();
    if (--call.depth == 0) {
      // Only a replay knows who made the error.
      current.end(call, object("error", Terms.ofError(error, false)));
    }
  }

  private void end(Call call, Map<String, Object> outcome) {
    if (call.step != null) {
      output.report("step", call.step, "outcome", outcome);
    }
    call.owner = null;
    call.step = null;
  }

  /** Tells what a constructor calls before its body from a call after one that has failed there. */
  private boolean isCalledByProgram() {
    List<String> classes = StackWalker.getInstance().walk(frames -> frames.map(StackWalker.StackFrame::getClassName).toList());
    return classes.stream().filter(own::contains).count() > 1;
  }

  @Override
  public void close() throws IOException {
    output.close();
  }
}
