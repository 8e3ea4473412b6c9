package grades;

public final class Grades {
  public static boolean passes(int points, int total) {
    return 2 * points >= total;
  }
}
