import exgen.Observer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.SynchronousQueue;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Runs a statement's examples on the solution. Each statement is a test, which fails with what was observed. */
class ExgenExamplesTest {
  private static final long STACK_BYTES = 64L << 20;

  /** The examples wait for each report to be taken, so that the last report shows which statement ended the JVM. */
  @TestFactory
  Stream<DynamicTest> examples() throws Exception {
    List<String> plan = Files.readAllLines(Path.of("exgen-examples.txt"));
    Class<?> examples = Class.forName(plan.get(0));
    BlockingQueue<String> reports = new SynchronousQueue<>();
    Observer observer = new Observer(reports);
    new Thread(null, () -> observer.runAll(examples, Integer.parseInt(plan.get(1))), "examples", STACK_BYTES).start();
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
