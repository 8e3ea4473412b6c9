package exgen;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Modifier;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Notes, as JSON, what each call gives, prints and throws. */
public final class Observer {
  public static final String GO_ON = "go on";
  public static final String FINISHED = "finished";
  private static final int DEEPEST = 8;
  private static final int MOST_ITEMS = 1000;

  private final BlockingQueue<String> reports;
  private final ByteArrayOutputStream printed = new ByteArrayOutputStream();
  private int task = -1;
  private String outcome = "";

  public Observer(BlockingQueue<String> reports) {
    this.reports = reports;
  }

  public void runAll(Class<?> sequences, int count) {
    PrintStream out = System.out;
    System.setOut(new PrintStream(printed, true, StandardCharsets.UTF_8));
    try {
      reports.take();
      for (int index = 0; index < count; index++) {
        try {
          sequences.getMethod("sequence" + index, Observer.class).invoke(null, this);
        } catch (InvocationTargetException error) {
          threw(error.getCause());
        }
      }
      begin(-1);
      System.setOut(out);
      reports.put(FINISHED);
    } catch (ReflectiveOperationException | InterruptedException error) {
      throw new IllegalStateException(error);
    }
  }

  /** Reports the call before it. */
  public void begin(int next) throws InterruptedException {
    if (task >= 0) {
      reports.put("observed " + task + " {" + outcome + "\"printed\":" + quote(printed.toString(StandardCharsets.UTF_8)) + "}");
      reports.take();
    }
    task = next;
    outcome = "";
    printed.reset();
  }

  public void gave(Object value) {
    outcome = "\"value\":" + describe(value, 0) + ",";
  }

  public void threw(Throwable error) {
    Stream<Class<?>> types = Stream.iterate(error.getClass(), type -> type != null, Class::getSuperclass);
    boolean isOwn = Arrays.stream(error.getStackTrace())
        .anyMatch(frame -> frame.getModuleName() == null && !frame.getClassName().matches("exgen\\..*|.*ExgenCalls.*"));
    outcome = "\"error\":{\"types\":" + list(types.map(type -> quote(type.getSimpleName())))
        + ",\"message\":" + quote(String.valueOf(error.getMessage())) + ",\"isOwn\":" + isOwn + "},";
  }

  private static String describe(Object value, int depth) {
    if (value == null || value instanceof Boolean || value instanceof Integer || value instanceof Long) {
      return String.valueOf(value);
    } else if (value instanceof CharSequence || value instanceof Character) {
      return quote(value.toString());
    } else if (value instanceof Number && value.getClass().getName().startsWith("java.")) {
      return "{\"number\":" + quote(value.toString()) + "}";
    } else if (value instanceof Enum<?> constant) {
      String texts = list(Stream.of(constant.name(), constant.toString()).map(Observer::quote));
      return "{\"name\":\"enum\",\"isConstant\":true,\"fields\":[],\"texts\":" + texts + "}";
    } else if (depth >= DEEPEST) {
      return "{\"name\":\"\",\"fields\":[],\"texts\":[]}";
    } else if (value instanceof Optional<?> optional) {
      return describe(optional.orElse(null), depth + 1);
    } else if (value instanceof OptionalInt optional) {
      return describe(optional.isPresent() ? optional.getAsInt() : null, depth);
    } else if (value instanceof OptionalDouble optional) {
      return describe(optional.isPresent() ? optional.getAsDouble() : null, depth);
    } else if (value instanceof Map<?, ?> map) {
      return "{\"map\":" + each(map.entrySet().stream().map(pair -> Arrays.asList(pair.getKey(), pair.getValue())), depth - 1) + "}";
    } else if (value instanceof Collection<?> items) {
      return items instanceof Set ? "{\"set\":" + each(items.stream(), depth) + "}" : each(items.stream(), depth);
    } else if (value.getClass().isArray()) {
      return each(IntStream.range(0, Array.getLength(value)).mapToObj(index -> Array.get(value, index)), depth);
    }
    return describeObject(value, depth);
  }

  private static String describeObject(Object value, int depth) {
    List<String> fields = new ArrayList<>();
    for (Field field : value.getClass().getDeclaredFields()) {
      try {
        if (!Modifier.isStatic(field.getModifiers()) && field.trySetAccessible()) {
          fields.add("[" + quote(field.getName()) + "," + describe(field.get(value), depth + 3) + "]");
        }
      } catch (IllegalAccessException hidden) {
        // It is then compared by its text alone.
      }
    }
    String text = String.valueOf(value);
    String texts = text.matches("(?s).*[\\w$;]@\\p{XDigit}+\\b.*") ? "" : quote(text);
    return "{\"name\":" + quote(value.getClass().getSimpleName()) + ",\"texts\":[" + texts + "],\"fields\":" + list(fields.stream()) + "}";
  }

  private static String each(Stream<?> items, int depth) {
    return list(items.limit(MOST_ITEMS).map(item -> describe(item, depth + 1)));
  }

  private static String list(Stream<String> items) {
    return items.collect(Collectors.joining(",", "[", "]"));
  }

  private static String quote(String text) {
    return text.chars()
        .limit(4L * MOST_ITEMS)
        .mapToObj(unit -> unit < ' ' || unit > '~' || unit == '"' || unit == '\\' ? "\\u%04x".formatted(unit) : Character.toString(unit))
        .collect(Collectors.joining("", "\"", "\""));
  }
}
