import static org.junit.Assert.assertEquals;

import java.util.List;
import java.util.NoSuchElementException;
import org.junit.Before;
import org.junit.Test;

public class HistoryTest {
    private History<String> history;

    @Before
    public void makeHistory() {
        history = new History<>(2);
    }

    @Test
    public void startsEmpty() {
        assertEquals(0, history.size());
        assertEquals(List.of(), history.newestFirst());
    }

    @Test(expected = IllegalArgumentException.class)
    public void refusesCapacityZero() {
        new History<String>(0);
    }

    @Test
    public void undoesTheNewestState() {
        history.push("a");
        history.push("b");
        assertEquals("b", history.undo());
        assertEquals(1, history.size());
    }

    @Test
    public void forgetsTheOldestState() {
        history.push("a");
        history.push("b");
        history.push("c");
        assertEquals(List.of("c", "b"), history.newestFirst());
    }

    @Test(expected = NoSuchElementException.class)
    public void cannotUndoNothing() {
        history.undo();
    }

    @Test
    public void handsOutACopy() {
        history.push("a");
        List<String> before = history.newestFirst();
        history.push("b");
        assertEquals(List.of("a"), before);
    }

    @Test
    public void holdsOtherTypes() {
        History<Integer> numbers = new History<>(1);
        numbers.push(4);
        numbers.push(9);
        assertEquals(List.of(9), numbers.newestFirst());
    }
}
