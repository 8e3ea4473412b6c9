package org.junit.exgen.replay;

import static org.junit.exgen.replay.Json.object;

import java.lang.invoke.MethodType;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Describes recorded calls. A {@code method} is a name and a descriptor, as in a class file. */
final class CallTerms {
  /** These ask an object for its text in order to show it, which is no test of it. */
  private static final String SHOWS_OBJECTS = "exgen\\.Observer|org\\.junit\\.jupiter\\.params\\..*Formatter.*";

  private final Set<String> own;
  private final Map<Object, Integer> ids = new IdentityHashMap<>();

  CallTerms(Set<String> own) {
    this.own = own;
  }

  /** A step by which exgen learns that the tests do more than it can replay. */
  static Map<String, Object> unrepeatable(String method) {
    return object("kind", "call", "name", nameOf(method), "args", List.of(Terms.OPAQUE));
  }

  /** Null for what the JVM and the libraries call for reasons of their own. */
  Map<String, Object> step(Class<?> owner, String method, Object receiver, Object[] args) {
    String name = nameOf(method);
    if (name.equals("<clinit>") || name.equals("hashCode") || Throwable.class.isAssignableFrom(owner)
        || owner.isEnum() && (name.equals("values") || name.equals("valueOf")) || name.equals("toString") && isForShow()) {
      return null;
    }
    Executable callee = find(owner, method);
    boolean needsOuter = name.equals("<init>") && owner.isMemberClass() && !Modifier.isStatic(owner.getModifiers());
    if (Modifier.isPrivate(callee.getModifiers()) || needsOuter) {
      return unrepeatable(method);
    }
    List<Object> terms = arguments(callee, args);
    String module = Names.packageOf(owner);
    if (name.equals("<init>")) {
      String outer = owner.isMemberClass() ? Names.inPackage(owner.getDeclaringClass()) : null;
      return object("kind", "new", "name", owner.getSimpleName(), "owner", outer, "module", module, "args", terms);
    } else if (receiver == null) {
      return object("kind", "call", "name", name, "owner", Names.inPackage(owner), "module", module, "args", terms);
    } else if (receiver instanceof Enum) {
      Map<String, Object> constant = Terms.ofArgument(receiver, this::describe);
      return object("kind", "call", "name", name, "owner", constant.get("code"), "module", constant.get("module"), "args", terms);
    }
    Map<String, Object> known = describe(receiver);
    return known == null
        ? unrepeatable(method)
        : object("kind", "call", "name", name, "owner", receiver.getClass().getSimpleName(), "receiver", known.get("id"), "args", terms);
  }

  Map<String, Object> result(Class<?> owner, String method, Object value) {
    return Terms.ofResult(value, find(owner, method) instanceof Method callee ? callee.getReturnType() : owner, this::describe);
  }

  /** Where code for them could mean another method, a null gets its type, and an array is not spread. */
  private List<Object> arguments(Executable callee, Object[] args) {
    String name = callee instanceof Method ? callee.getName() : "<init>";
    boolean isOverloaded = Invocation.declared(callee.getDeclaringClass(), name).stream().filter(each -> !each.isSynthetic()).count() > 1;
    List<Object> terms = new ArrayList<>();
    for (int at = 0; at < args.length; at++) {
      Map<String, Object> term = Terms.ofArgument(args[at], this::describe);
      boolean isRest = callee.isVarArgs() && at == args.length - 1;
      Class<?> declared = callee.getParameterTypes()[at];
      if (args[at] == null && (isOverloaded || isRest) && declared != Object.class) {
        term.put("type", declared.getCanonicalName());
      } else if (isRest && !isOverloaded && term.get("type") instanceof String type) {
        term.put("type", type.replaceFirst("\\[]$", "..."));
      }
      terms.add(term);
    }
    return terms;
  }

  private synchronized Map<String, Object> describe(Object value) {
    Class<?> type = value.getClass();
    if (!own.contains(type.getName()) || value instanceof Throwable) {
      return null;
    }
    // A field counts as read if the tests have its name after a dot, which may be the start of a method's.
    List<String> fields = Arrays.stream(type.getDeclaredFields())
        .filter(field -> (field.getModifiers() & (Modifier.PRIVATE | Modifier.STATIC)) == 0 && !field.isSynthetic())
        .map(Field::getName)
        .filter(name -> Arrays.stream(type.getDeclaredMethods()).noneMatch(each -> each.getName().startsWith(name)))
        .toList();
    return object("kind", "object", "id", ids.computeIfAbsent(value, unseen -> ids.size()), "fields", fields);
  }

  private static String nameOf(String method) {
    return method.substring(0, method.indexOf('('));
  }

  private static Executable find(Class<?> owner, String method) {
    for (Executable each : Invocation.declared(owner, nameOf(method))) {
      Class<?> result = each instanceof Method named ? named.getReturnType() : void.class;
      if (method.endsWith(MethodType.methodType(result, each.getParameterTypes()).toMethodDescriptorString())) {
        return each;
      }
    }
    throw new IllegalStateException(owner + " has no " + method);
  }

  private static boolean isForShow() {
    return StackWalker.getInstance().walk(frames -> frames.anyMatch(frame -> frame.getClassName().matches(SHOWS_OBJECTS)));
  }
}
