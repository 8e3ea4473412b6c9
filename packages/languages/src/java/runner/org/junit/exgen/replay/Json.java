package org.junit.exgen.replay;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** JSON as maps, lists, strings, doubles and booleans, since the JDK has none. It reads only what exgen wrote, without white space. */
final class Json {
  private final String text;
  private int at;

  private Json(String text) {
    this.text = text;
  }

  static Object read(String text) {
    return new Json(text).value();
  }

  /** Takes names and values in turn. A null value is left out. */
  static Map<String, Object> object(Object... fields) {
    Map<String, Object> object = new LinkedHashMap<>();
    for (int at = 0; at < fields.length; at += 2) {
      if (fields[at + 1] != null) {
        object.put((String) fields[at], fields[at + 1]);
      }
    }
    return object;
  }

  static List<?> list(Object object, String name) {
    return (List<?>) ((Map<?, ?>) object).get(name);
  }

  static int integer(Object object, String name) {
    return ((Number) ((Map<?, ?>) object).get(name)).intValue();
  }

  static String write(Object value) {
    return write(value, new StringBuilder()).toString();
  }

  private static StringBuilder write(Object value, StringBuilder out) {
    String comma = "";
    if (value instanceof Map<?, ?> object) {
      out.append('{');
      for (var field : object.entrySet()) {
        write(field.getValue(), write(field.getKey(), out.append(comma)).append(':'));
        comma = ",";
      }
      return out.append('}');
    } else if (value instanceof List<?> items) {
      out.append('[');
      for (Object item : items) {
        write(item, out.append(comma));
        comma = ",";
      }
      return out.append(']');
    } else if (value instanceof String string) {
      out.append('"');
      for (char unit : string.toCharArray()) {
        if (unit < ' ' || unit > '~' || unit == '"' || unit == '\\') {
          out.append("\\u").append(Integer.toHexString(0x10000 | unit), 1, 5);
        } else {
          out.append(unit);
        }
      }
      return out.append('"');
    }
    return out.append(value);
  }

  private Object value() {
    if (takes('"')) {
      return string();
    } else if (takes('[')) {
      List<Object> items = new ArrayList<>();
      for (; !takes(']'); takes(',')) {
        items.add(value());
      }
      return items;
    } else if (takes('{')) {
      Map<Object, Object> object = new LinkedHashMap<>();
      for (; !takes('}'); takes(',')) {
        Object name = value();
        takes(':');
        object.put(name, value());
      }
      return object;
    }
    int start = at;
    while (",]}".indexOf(text.charAt(at)) < 0) {
      at++;
    }
    String word = text.substring(start, at);
    return switch (word) {
      case "null" -> null;
      case "true", "false" -> Boolean.valueOf(word);
      default -> Double.valueOf(word);
    };
  }

  private String string() {
    StringBuilder string = new StringBuilder();
    while (!takes('"')) {
      if (!takes('\\')) {
        string.append(text.charAt(at++));
      } else if (takes('u')) {
        string.append((char) Integer.parseInt(text, at, at += 4, 16));
      } else {
        string.append("\b\f\n\r\t\"\\".charAt("bfnrt\"\\".indexOf(text.charAt(at++))));
      }
    }
    return string.toString();
  }

  private boolean takes(char wanted) {
    boolean isNext = text.charAt(at) == wanted;
    at += isNext ? 1 : 0;
    return isNext;
  }
}
