package org.junit.exgen.replay;

import static org.junit.exgen.replay.Json.object;

import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.function.Function;

/** Turns values into the terms of the search for witnesses. {@link Values} turns them back. */
final class Terms {
  static final Map<String, Object> OPAQUE = Map.of("kind", "opaque");
  private static final int MOST_TERMS = 400;
  private static final int LONGEST_TEXT = 2000;
  private static final int DEEPEST = 8;
  private static final Set<String> PARSED = Set.of(
      "LocalDate", "LocalTime", "LocalDateTime", "ZonedDateTime", "OffsetDateTime", "Instant", "Duration", "Period",
      "Year", "YearMonth", "MonthDay");
  /** An argument is made again as one of these, since the program may change it, or ask for that class. */
  private static final Set<String> COLLECTIONS = Set.of(
      "ArrayList", "LinkedList", "ArrayDeque", "HashSet", "LinkedHashSet", "TreeSet", "HashMap", "LinkedHashMap", "TreeMap");
  private static final Comparator<Map<String, Object>> ORDER = Comparator
      .comparingDouble((Map<String, Object> term) -> term.get("value") instanceof Double number ? number : 0)
      .thenComparing(term -> term.get("value") instanceof String text ? text : Json.write(term));

  private final Function<Object, Map<String, Object>> own;
  private final boolean isArgument;
  private int room = MOST_TERMS;

  /** {@code own} gives the term of an object of the program's own class, and null for any other. */
  private Terms(Function<Object, Map<String, Object>> own, boolean isArgument) {
    this.own = own;
    this.isArgument = isArgument;
  }

  static Map<String, Object> ofArgument(Object value, Function<Object, Map<String, Object>> own) {
    return new Terms(own, true).whole(value);
  }

  /** A number that the method declares as an object gets the type of its box, which a test must know. */
  static Map<String, Object> ofResult(Object value, Class<?> declared, Function<Object, Map<String, Object>> own) {
    Map<String, Object> term = new Terms(own, false).whole(value);
    if (!declared.isPrimitive() && term.get("kind").equals("number")) {
      term.put("type", value.getClass().getSimpleName());
    }
    return term;
  }

  static Map<String, Object> ofError(Throwable error, boolean isRaised) {
    List<String> types = new ArrayList<>();
    for (Class<?> type = error.getClass(); type != Object.class; type = type.getSuperclass()) {
      types.add(type.getSimpleName());
    }
    return object("types", types, "isRaised", isRaised);
  }

  /** For comparing: a test takes one kind of list for another. */
  static Object withoutTypes(Object data) {
    if (data instanceof Map<?, ?> fields) {
      Map<Object, Object> kept = new LinkedHashMap<>();
      fields.forEach((name, value) -> kept.put(name, withoutTypes(value)));
      kept.remove("type");
      return kept;
    }
    return data instanceof List<?> items ? items.stream().map(Terms::withoutTypes).toList() : data;
  }

  private Map<String, Object> whole(Object value) {
    try {
      Map<String, Object> term = describe(value, 0);
      return room < 0 ? OPAQUE : term;
    } catch (RuntimeException unreadable) {
      // Such as a view of a list that has changed since.
      return OPAQUE;
    }
  }

  private Map<String, Object> describe(Object value, int depth) {
    room = depth > DEEPEST ? -1 : room - 1;
    if (room < 0) {
      return OPAQUE;
    } else if (value == null) {
      return object("kind", "none");
    } else if (value instanceof Enum<?> constant) {
      return constant(Names.inPackage(constant.getDeclaringClass()) + "." + constant.name(), constant.getDeclaringClass());
    } else if (value.getClass().isArray()) {
      List<Object> items = new ArrayList<>();
      for (int at = 0; at < Math.min(MOST_TERMS, Array.getLength(value)); at++) {
        items.add(Array.get(value, at));
      }
      return object("kind", "list", "type", value.getClass().getCanonicalName(), "items", each(items, depth));
    } else if (value.getClass().getClassLoader() != null) {
      return Optional.ofNullable(own.apply(value)).orElse(OPAQUE);
    } else if (value instanceof Map<?, ?> map) {
      return map(map, depth);
    } else if (value instanceof Collection<?> items) {
      return collection(items, depth);
    }
    List<?> content = content(value);
    return content == null ? scalar(value) : object("kind", "tuple", "type", value.getClass().getSimpleName(), "items", each(content, depth));
  }

  /** Null unless it is an optional. */
  private static List<?> content(Object value) {
    if (value instanceof Optional<?> optional) {
      return optional.stream().toList();
    } else if (value instanceof OptionalInt optional) {
      return optional.stream().boxed().toList();
    } else if (value instanceof OptionalLong optional) {
      return optional.stream().boxed().toList();
    }
    return value instanceof OptionalDouble optional ? optional.stream().boxed().toList() : null;
  }

  private List<Map<String, Object>> each(Collection<?> items, int depth) {
    List<Map<String, Object>> terms = new ArrayList<>();
    for (var rest = items.iterator(); room >= 0 && rest.hasNext();) {
      terms.add(describe(rest.next(), depth + 1));
    }
    return terms;
  }

  private Map<String, Object> collection(Collection<?> items, int depth) {
    String type = typeOf(items, items instanceof Set ? "Set" : items instanceof List ? "List" : "Collection");
    boolean hasOwnOrder = items instanceof SortedSet<?> sorted && sorted.comparator() != null;
    if (isArgument && (hasOwnOrder || type.equals("Collection"))) {
      return OPAQUE;
    }
    List<Map<String, Object>> terms = each(items, depth);
    if (items instanceof Set && !type.startsWith("Linked")) {
      terms.sort(ORDER);
    }
    return object("kind", items instanceof Set ? "set" : "list", "type", type, "items", terms);
  }

  private Map<String, Object> map(Map<?, ?> map, int depth) {
    String type = typeOf(map, "Map");
    List<Map<String, Object>> keys = each(map.keySet(), depth);
    List<Map<String, Object>> values = each(map.values(), depth);
    if (room < 0 || isArgument && map instanceof SortedMap<?, ?> sorted && sorted.comparator() != null) {
      return OPAQUE;
    }
    List<List<Map<String, Object>>> entries = new ArrayList<>();
    for (int at = 0; at < keys.size(); at++) {
      entries.add(List.of(keys.get(at), values.get(at)));
    }
    if (!type.startsWith("Linked")) {
      entries.sort(Comparator.comparing(entry -> entry.get(0), ORDER));
    }
    return object("kind", "map", "type", type, "entries", entries);
  }

  private String typeOf(Object collection, String general) {
    if (isArgument && collection.getClass().getName().equals("java.util.Arrays$ArrayList")) {
      return "Arrays";
    }
    String name = collection.getClass().getSimpleName();
    return isArgument && COLLECTIONS.contains(name) ? name : general;
  }

  private Map<String, Object> scalar(Object value) {
    Class<?> type = value.getClass();
    String name = type.getSimpleName();
    if (value instanceof Boolean) {
      return object("kind", "bool", "value", value);
    } else if (value instanceof Character) {
      return object("kind", "text", "value", value.toString(), "isCharacter", true);
    } else if (value instanceof String text) {
      return text.length() > LONGEST_TEXT ? OPAQUE : object("kind", "text", "value", text);
    } else if (value instanceof Double || value instanceof Float) {
      // By its text, so that 0.1f stays 0.1. Adding zero takes the sign from -0.0, which JSON loses.
      double number = Double.parseDouble(value.toString()) + 0.0;
      String special = Double.isNaN(number) ? ".NaN" : number > 0 ? ".POSITIVE_INFINITY" : ".NEGATIVE_INFINITY";
      return Double.isFinite(number)
          ? object("kind", "number", "value", number, "isFloat", true, "type", value instanceof Float ? "float" : null)
          : constant(name + special, type);
    } else if (value instanceof Long number && Math.abs((double) number) >= 0x1p53) {
      return constant(number + "L", type);
    } else if (value instanceof Integer || value instanceof Long || value instanceof Short || value instanceof Byte) {
      String primitive = value instanceof Integer ? null : Character.toLowerCase(name.charAt(0)) + name.substring(1);
      return object("kind", "number", "value", ((Number) value).doubleValue(), "type", primitive);
    } else if (value instanceof BigInteger number && number.bitLength() < LONGEST_TEXT) {
      return constant("new BigInteger(\"" + number + "\")", type);
    } else if (value instanceof BigDecimal number && Math.max(number.precision(), Math.abs(number.scale())) < LONGEST_TEXT) {
      // Few statements tell 2.5 from 2.50.
      return constant("new BigDecimal(\"" + (isArgument ? number : number.stripTrailingZeros()).toPlainString() + "\")", type);
    }
    return type.getPackageName().equals("java.time") && PARSED.contains(name) ? constant(name + ".parse(\"" + value + "\")", type) : OPAQUE;
  }

  private static Map<String, Object> constant(String code, Class<?> type) {
    return object("kind", "constant", "code", code, "module", Names.packageOf(type));
  }
}
