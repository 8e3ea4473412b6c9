package org.junit.exgen;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs tests as exercises have them, so that the JVM can list the classes that this takes. */
public final class TestTraining {
  /** Takes a folder to write in. */
  public static void main(String[] args) throws Exception {
    Path file = Path.of(args[0], "request.txt");
    String self = String.join("\t", "class", TestTraining.class.getName(), "", "T.java");
    Files.write(file, List.of("events\t" + Path.of(args[0], "events"), self, "test\tT.java", "seed\t1", "shuffle\t1"));
    Main.main(new String[] {"once", file.toString()});
  }

  @BeforeEach
  void setUp() {
    assertThrows(NumberFormatException.class, () -> Integer.parseInt(""));
    assertThatThrownBy(() -> Integer.parseInt("")).isInstanceOf(NumberFormatException.class);
  }

  @Test
  @DisplayName("fails")
  void fails() {
    assertThat(List.of(1)).containsExactly(1);
    assertThat(true).isTrue();
    assertThat(1).isEqualTo(1);
    assertThat(String.format("%d", 1)).isEqualTo("2");
  }

  @ParameterizedTest
  @CsvSource("1, 2")
  void failsToo(int one, int other) {
    assertEquals(one, other);
  }
}
