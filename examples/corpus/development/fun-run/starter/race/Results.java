package race;

import java.util.List;
import java.util.Set;

public final class Results {
    private Results() {}

    public static List<String> podium(List<Finish> finishes) {
        throw new UnsupportedOperationException("Task 1");
    }

    public static Set<String> clubs(List<Finish> finishes) {
        throw new UnsupportedOperationException("Task 2");
    }

    public static double averageSeconds(List<Finish> finishes) {
        throw new UnsupportedOperationException("Task 3");
    }
}
