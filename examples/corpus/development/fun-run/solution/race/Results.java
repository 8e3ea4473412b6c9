package race;

import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

public final class Results {
    private Results() {}

    public static List<String> podium(List<Finish> finishes) {
        return finishers(finishes)
                .sorted(Comparator.comparingInt(Finish::seconds).thenComparing(Finish::runner))
                .limit(3)
                .map(Finish::runner)
                .toList();
    }

    public static Set<String> clubs(List<Finish> finishes) {
        return finishers(finishes).map(Finish::club).collect(Collectors.toSet());
    }

    public static double averageSeconds(List<Finish> finishes) {
        return finishers(finishes).mapToInt(Finish::seconds).average().orElse(0.0);
    }

    private static Stream<Finish> finishers(List<Finish> finishes) {
        return finishes.stream().filter(finish -> finish.seconds() > 0);
    }
}
