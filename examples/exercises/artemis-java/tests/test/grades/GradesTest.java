package grades;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;

class GradesTest {
  @Test
  void halfIsEnough() {
    assertTrue(Grades.passes(5, 10));
  }

  @Test
  void lessIsNot() {
    assertFalse(Grades.passes(5, 11));
  }
}
