import static org.junit.jupiter.api.Assertions.*;

import org.junit.jupiter.api.Test;

class SeatsTest {
    @Test
    void labelsTheFirstRow() {
        assertEquals("1A", Seats.label(1));
        assertEquals("1D", Seats.label(4));
    }

    @Test
    void labelsLaterRows() {
        assertEquals("2A", Seats.label(5));
        assertEquals("11C", Seats.label(43));
    }

    @Test
    void refusesNumbersBelowOne() {
        assertThrows(IllegalArgumentException.class, () -> Seats.label(0));
        assertThrows(IllegalArgumentException.class, () -> Seats.label(-3));
    }

    @Test
    void readsLabels() {
        assertEquals(1, Seats.number("1A"));
        assertEquals(10, Seats.number("3B"));
        assertEquals(48, Seats.number("12D"));
    }

    @Test
    void refusesUnknownLetters() {
        assertThrows(IllegalArgumentException.class, () -> Seats.number("2E"));
    }

    @Test
    void outerSeatsAreAtAWindow() {
        assertTrue(Seats.isWindow(1));
        assertTrue(Seats.isWindow(8));
    }

    @Test
    void innerSeatsAreNot() {
        assertFalse(Seats.isWindow(2));
        assertFalse(Seats.isWindow(7));
    }
}
