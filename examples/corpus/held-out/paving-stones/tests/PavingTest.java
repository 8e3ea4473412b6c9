import static org.junit.Assert.assertEquals;

import org.junit.Test;

public class PavingTest {
    @Test
    public void baseCasesOfLayouts() {
        assertEquals(0, Paving.layouts(-1));
        assertEquals(1, Paving.layouts(0));
    }

    @Test
    public void longerPaths() {
        assertEquals(1, Paving.layouts(2));
        assertEquals(2, Paving.layouts(3));
        assertEquals(3, Paving.layouts(4));
        assertEquals(28, Paving.layouts(10));
    }

    @Test
    public void emptyYards() {
        assertEquals(0, Paving.squares(0, 4));
        assertEquals(0, Paving.squares(4, 0));
    }

    @Test
    public void yardsEitherWayRound() {
        assertEquals(1, Paving.squares(6, 6));
        assertEquals(4, Paving.squares(5, 3));
        assertEquals(4, Paving.squares(3, 5));
        assertEquals(7, Paving.squares(1, 7));
    }
}
