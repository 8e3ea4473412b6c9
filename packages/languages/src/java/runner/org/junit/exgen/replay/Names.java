package org.junit.exgen.replay;

import java.util.Map;

/** Classes by the names that code has for them, such as {@code Outer.Inner}. */
final class Names {
  private static final Map<String, Class<?>> PRIMITIVES = Map.of(
      "int", int.class, "long", long.class, "double", double.class, "float", float.class,
      "short", short.class, "byte", byte.class, "char", char.class, "boolean", boolean.class);

  static String inPackage(Class<?> type) {
    Class<?> outer = type.getDeclaringClass();
    return outer == null ? type.getSimpleName() : inPackage(outer) + "." + type.getSimpleName();
  }

  static String packageOf(Class<?> type) {
    return type.getPackageName().isEmpty() ? null : type.getPackageName();
  }

  /** {@code module} is a package, or null. The name may have its package too. */
  static Class<?> find(Object module, String name, ClassLoader loader) throws ClassNotFoundException {
    if (name.endsWith("[]")) {
      return find(module, name.substring(0, name.length() - 2), loader).arrayType();
    }
    if (PRIMITIVES.containsKey(name)) {
      return PRIMITIVES.get(name);
    }
    String binary = name.replace('.', '$');
    try {
      return Class.forName(module == null ? binary : module + "." + binary, false, loader);
    } catch (ClassNotFoundException absent) {
      int dot = name.indexOf('.');
      if (dot < 0) {
        throw absent;
      }
      return find((module == null ? "" : module + ".") + name.substring(0, dot), name.substring(dot + 1), loader);
    }
  }
}
