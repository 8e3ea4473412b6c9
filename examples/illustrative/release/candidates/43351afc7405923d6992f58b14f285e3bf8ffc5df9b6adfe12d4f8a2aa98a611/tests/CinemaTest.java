import static org.junit.jupiter.api.Assertions.*;

import org.junit.jupiter.api.Test;

class CinemaTest {
    private int find(int size, String... rows) {
        boolean[][] taken = new boolean[rows.length][];
        for (int r = 0; r < rows.length; r++) {
            taken[r] = new boolean[rows[r].length()];
            for (int s = 0; s < taken[r].length; s++) taken[r][s] = rows[r].charAt(s) == 'X';
        }
        return Cinema.firstRow(taken, size);
    }

    @Test void firstOfSeveral() { assertEquals(0, find(2, "....", "..XX")); }
    @Test void mustBeAdjacent() { assertEquals(1, find(2, ".X.", "X..")); }
    @Test void noSplitting() { assertEquals(-1, find(2, "XX.", ".XX")); }
    @Test void unevenRows() { assertEquals(2, find(3, "..", "", "...X")); }
    @Test void onePerson() { assertEquals(1, find(1, "XXX", "X.X")); }
    @Test void noRows() { assertEquals(-1, find(1)); }

    @Test void unchanged() {
        boolean[][] taken = {{true, false, false}};
        Cinema.firstRow(taken, 2);
        assertArrayEquals(new boolean[] {true, false, false}, taken[0]);
    }
}
