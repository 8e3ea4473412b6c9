package org.junit.exgen.replay;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;

/**
 * Makes the value of a term, as the code does that exgen writes for it. It throws where there can be no such code, as for
 * a byte of 300. {@code results} are those of the earlier steps.
 */
record Values(ClassLoader loader, List<Object> results) {
  Object of(Object json) throws ReflectiveOperationException {
    Map<?, ?> term = (Map<?, ?>) json;
    Object value = term.get("value");
    String type = (String) term.get("type");
    return switch ((String) term.get("kind")) {
      case "none", "bool" -> value;
      case "text" -> term.containsKey("isCharacter") ? (Object) ((String) value).charAt(0) : value;
      case "number" -> number((Double) value, type != null ? type : term.containsKey("isFloat") ? "double" : "int");
      case "constant" -> constant(term.get("module"), (String) term.get("code"));
      case "object" -> results.get(Json.integer(term, "id"));
      case "map" -> map(type, Json.list(term, "entries"));
      default -> collection(type, each(Json.list(term, "items")));
    };
  }

  List<Object> each(List<?> terms) throws ReflectiveOperationException {
    List<Object> values = new ArrayList<>();
    for (Object term : terms) {
      values.add(of(term));
    }
    return values;
  }

  Object constant(Object module, String code) throws ReflectiveOperationException {
    if (code.endsWith("\")")) {
      String text = code.substring(code.indexOf('"') + 1, code.length() - 2);
      return code.startsWith("new ")
          ? Names.find(module, code.substring("new ".length(), code.indexOf('(')), loader).getConstructor(String.class).newInstance(text)
          : Names.find(module, code.substring(0, code.indexOf('.')), loader).getMethod("parse", CharSequence.class).invoke(null, text);
    }
    int dot = code.lastIndexOf('.');
    if (dot < 0) {
      return Long.valueOf(code.substring(0, code.length() - 1));
    }
    Field field = Names.find(module, code.substring(0, dot), loader).getField(code.substring(dot + 1));
    field.trySetAccessible();
    return field.get(null);
  }

  private static Number number(double value, String type) {
    Number number = switch (type) {
      case "double" -> Double.valueOf(value);
      case "float" -> Float.valueOf(Double.toString(value));
      case "long" -> Long.valueOf((long) value);
      case "short" -> Short.valueOf((short) value);
      case "byte" -> Byte.valueOf((byte) value);
      default -> Integer.valueOf((int) value);
    };
    if (number.doubleValue() != value && !type.equals("float")) {
      throw new IllegalArgumentException(value + " is no " + type);
    }
    return number;
  }

  private Object collection(String type, List<Object> items) throws ReflectiveOperationException {
    if (type.endsWith("[]") || type.endsWith("...")) {
      Object array = Array.newInstance(Names.find(null, type.replace("...", "[]"), loader).componentType(), items.size());
      for (int at = 0; at < items.size(); at++) {
        Array.set(array, at, items.get(at));
      }
      return array;
    }
    if (type.startsWith("Optional") && items.size() > 1) {
      throw new IllegalArgumentException("An optional holds one value.");
    }
    return switch (type) {
      case "Optional" -> items.isEmpty() ? Optional.empty() : Optional.of(items.get(0));
      case "OptionalInt" -> items.isEmpty() ? OptionalInt.empty() : OptionalInt.of((Integer) items.get(0));
      case "OptionalLong" -> items.isEmpty() ? OptionalLong.empty() : OptionalLong.of((Long) items.get(0));
      case "OptionalDouble" -> items.isEmpty() ? OptionalDouble.empty() : OptionalDouble.of((Double) items.get(0));
      case "Arrays" -> Arrays.asList(items.toArray());
      case "List" -> items.contains(null) ? Arrays.asList(items.toArray()) : List.copyOf(items);
      case "Set" -> Set.of(items.toArray());
      default -> Names.find("java.util", type, loader).getConstructor(Collection.class).newInstance(items);
    };
  }

  private Object map(String type, List<?> entries) throws ReflectiveOperationException {
    Map<Object, Object> map = new LinkedHashMap<>();
    for (Object entry : entries) {
      List<Object> pair = each((List<?>) entry);
      map.put(pair.get(0), pair.get(1));
    }
    return type.equals("Map") ? Map.copyOf(map) : Names.find("java.util", type, loader).getConstructor(Map.class).newInstance(map);
  }
}
