import exgen.Observer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.SynchronousQueue;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Runs the calls of the probe on a program. Each call is a test, which fails with what was observed. */
class ExgenCallsTest {
  private static final long STACK_BYTES = 64L << 20;

  /** The calls wait for each report to be taken, so that the last report shows which call ended the JVM. */
  @TestFactory
  Stream<DynamicTest> sequences() throws Exception {
    List<String> plan = Files.readAllLines(Path.of("exgen-calls.txt"));
    Class<?> sequences = Class.forName(plan.get(0));
    BlockingQueue<String> reports = new SynchronousQueue<>();
    Observer observer = new Observer(reports);
    new Thread(null, () -> observer.runAll(sequences, Integer.parseInt(plan.get(1))), "sequences", STACK_BYTES).start();
    return Stream.generate(() -> next(reports))
        .takeWhile(report -> !report.equals(Observer.FINISHED))
        .map(report -> DynamicTest.dynamicTest("statement", () -> {
          throw new AssertionError(report);
        }));
  }

  private static String next(BlockingQueue<String> reports) {
    try {
      reports.put(Observer.GO_ON);
      return reports.take();
    } catch (InterruptedException stopped) {
      return Observer.FINISHED;
    }
  }
}
