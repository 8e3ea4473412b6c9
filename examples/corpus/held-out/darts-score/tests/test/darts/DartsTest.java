package darts;

import static org.junit.jupiter.api.Assertions.*;

import org.junit.jupiter.api.Test;

class DartsTest {
    @Test
    void ringsMultiply() {
        assertEquals(1, Darts.points('S', 1));
        assertEquals(40, Darts.points('D', 20));
        assertEquals(57, Darts.points('T', 19));
    }

    @Test
    void badDartsAreRefused() {
        assertThrows(IllegalArgumentException.class, () -> Darts.points('S', 0));
        assertThrows(IllegalArgumentException.class, () -> Darts.points('S', 21));
        assertThrows(IllegalArgumentException.class, () -> Darts.points('Q', 5));
    }

    @Test
    void pointsAreSubtracted() {
        assertEquals(41, Darts.remaining(101, 'T', 20));
        assertEquals(2, Darts.remaining(9, 'S', 7));
    }

    @Test
    void onlyADoubleFinishes() {
        assertEquals(0, Darts.remaining(32, 'D', 16));
        assertEquals(18, Darts.remaining(18, 'T', 6));
        assertEquals(18, Darts.remaining(18, 'S', 18));
    }

    @Test
    void bustKeepsTheScore() {
        assertEquals(9, Darts.remaining(9, 'D', 5));
        assertEquals(9, Darts.remaining(9, 'D', 4));
    }
}
