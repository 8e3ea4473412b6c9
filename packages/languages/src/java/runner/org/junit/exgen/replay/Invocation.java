package org.junit.exgen.replay;

import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** What a step gave, and the type that the program declares for that. */
record Invocation(Object value, Class<?> type) {
  /** Each is passed for any later one. A student's method may take a wider number than the solution's. */
  private static final List<Class<?>> WIDENING = List.of(Byte.class, Short.class, Integer.class, Long.class, Float.class, Double.class);

  static Invocation of(Map<?, ?> step, Object[] args, Values values) throws ReflectiveOperationException {
    String name = (String) step.get("name");
    String owner = (String) step.get("owner");
    if (step.get("kind").equals("new")) {
      Class<?> type = Names.find(step.get("module"), owner == null ? name : owner + "." + name, values.loader());
      return new Invocation(((Constructor<?>) choose(declared(type, "<init>"), step, args, values)).newInstance(args), type);
    }
    Object holder = step.containsKey("receiver") ? values.results().get(Json.integer(step, "receiver")) : classOrConstant(step, values);
    if (step.get("kind").equals("get")) {
      Field field = holder.getClass().getDeclaredField(name);
      field.setAccessible(true);
      return new Invocation(field.get(holder), field.getType());
    }
    List<Executable> methods = inherited(holder instanceof Class<?> type ? type : holder.getClass(), name);
    Method method = (Method) choose(methods, step, args, values);
    return new Invocation(method.invoke(holder, args), method.getReturnType());
  }

  static List<Executable> declared(Class<?> type, String name) {
    if (name.equals("<init>")) {
      return List.of(type.getDeclaredConstructors());
    }
    List<Executable> methods = new ArrayList<>();
    for (Method method : type.getDeclaredMethods()) {
      if (method.getName().equals(name)) {
        methods.add(method);
      }
    }
    return methods;
  }

  private static Object classOrConstant(Map<?, ?> step, Values values) throws ReflectiveOperationException {
    try {
      return Names.find(step.get("module"), (String) step.get("owner"), values.loader());
    } catch (ClassNotFoundException noClass) {
      return values.constant(step.get("module"), (String) step.get("owner"));
    }
  }

  /** Its own come first. */
  private static List<Executable> inherited(Class<?> type, String name) {
    List<Executable> methods = new ArrayList<>(declared(type, name));
    if (type.getSuperclass() != null) {
      methods.addAll(inherited(type.getSuperclass(), name));
    }
    for (Class<?> implemented : type.getInterfaces()) {
      methods.addAll(inherited(implemented, name));
    }
    return methods;
  }

  /** The most specific overload, as javac would choose for the step's code. */
  private static Executable choose(List<Executable> overloads, Map<?, ?> step, Object[] args, Values values) throws ReflectiveOperationException {
    Class<?>[] given = new Class<?>[args.length];
    for (int at = 0; at < args.length; at++) {
      Object cast = ((Map<?, ?>) Json.list(step, "args").get(at)).get("type");
      given[at] = args[at] != null ? args[at].getClass() : cast != null ? Names.find(null, (String) cast, values.loader()) : null;
    }
    Executable best = null;
    for (Executable each : overloads) {
      if (!each.isSynthetic() && !Modifier.isPrivate(each.getModifiers()) && takes(each, given, args)
          && (best == null || isMoreSpecific(each, best)) && each.trySetAccessible()) {
        best = each;
      }
    }
    if (best == null) {
      throw new NoSuchMethodException((String) step.get("name"));
    }
    return best;
  }

  private static boolean takes(Executable callee, Class<?>[] given, Object[] args) {
    Class<?>[] parameters = callee.getParameterTypes();
    boolean fits = parameters.length == given.length;
    for (int at = 0; fits && at < given.length; at++) {
      fits = parameters[at].isPrimitive()
          ? args[at] != null && widens(given[at], parameters[at])
          : given[at] == null || parameters[at].isAssignableFrom(given[at]);
    }
    return fits;
  }

  private static boolean isMoreSpecific(Executable one, Executable other) {
    boolean differs = false;
    for (int at = 0; at < one.getParameterCount(); at++) {
      Class<?> narrow = one.getParameterTypes()[at];
      Class<?> wide = other.getParameterTypes()[at];
      if (narrow.isPrimitive() ? wide.isPrimitive() && !widens(boxed(narrow), wide) : !wide.isAssignableFrom(narrow)) {
        return false;
      }
      differs |= narrow != wide;
    }
    return differs;
  }

  private static boolean widens(Class<?> box, Class<?> primitive) {
    int from = WIDENING.indexOf(box == Character.class ? Short.class : box);
    return box == boxed(primitive) || from >= 0 && from < WIDENING.indexOf(boxed(primitive));
  }

  private static Class<?> boxed(Class<?> primitive) {
    return MethodType.methodType(primitive).wrap().returnType();
  }
}
