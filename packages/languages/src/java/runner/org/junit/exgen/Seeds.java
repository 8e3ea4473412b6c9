package org.junit.exgen;

import java.lang.reflect.Field;
import java.util.Random;
import java.util.SplittableRandom;

/**
 * Fixes what the JVM draws by lot at its start: {@code Math.random}, {@code Collections.shuffle}, and the order in which
 * {@code Set.of} and {@code Map.of} iterate. There is no public way, so on a JDK that is built otherwise they stay random.
 */
final class Seeds {
  static void fix(Request request) {
    long seed = Long.parseLong(request.all("seed").get(0));
    long salt = new SplittableRandom(seed).nextLong() >>> 32;
    try {
      put("java.util.ImmutableCollections", "SALT32L", long.class, salt);
      put("java.util.ImmutableCollections", "REVERSE", boolean.class, seed % 2 == 1);
      put("java.util.Collections", "r", Object.class, new Random(salt));
      ((Random) get("java.lang.Math$RandomNumberGeneratorHolder", "randomNumberGenerator")).setSeed(salt);
    } catch (ReflectiveOperationException | RuntimeException otherJdk) {
      // The tests run all the same.
    }
  }

  private static Object get(String type, String name) throws ReflectiveOperationException {
    Object unsafe = unsafe();
    Object[] place = placeOf(unsafe, type, name);
    return unsafe.getClass().getMethod("getObject", Object.class, long.class).invoke(unsafe, place);
  }

  private static void put(String type, String name, Class<?> kind, Object value) throws ReflectiveOperationException {
    Object unsafe = unsafe();
    Object[] place = placeOf(unsafe, type, name);
    String method = kind == long.class ? "putLong" : kind == boolean.class ? "putBoolean" : "putObject";
    unsafe.getClass().getMethod(method, Object.class, long.class, kind).invoke(unsafe, place[0], place[1], value);
  }

  private static Object[] placeOf(Object unsafe, String type, String name) throws ReflectiveOperationException {
    Field field = Class.forName(type).getDeclaredField(name);
    return new Object[] {
      unsafe.getClass().getMethod("staticFieldBase", Field.class).invoke(unsafe, field),
      unsafe.getClass().getMethod("staticFieldOffset", Field.class).invoke(unsafe, field)
    };
  }

  private static Object unsafe() throws ReflectiveOperationException {
    Field field = Class.forName("sun.misc.Unsafe").getDeclaredField("theUnsafe");
    field.setAccessible(true);
    return field.get(null);
  }
}
