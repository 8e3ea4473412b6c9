import static org.junit.jupiter.api.Assertions.*;

import org.junit.jupiter.api.Test;

class GameTest {
    private void die(int seed, int... expected) {
        Die d = new Die(seed);
        for (int e : expected) assertEquals(e, d.roll());
    }

    private void game(int seed, int winner, int rolls, int... squares) {
        Game g = new Game(squares.length, seed);
        assertEquals(winner, g.play());
        assertEquals(rolls, g.rolls());
        for (int i = 0; i < squares.length; i++) assertEquals(squares[i], g.position(i + 1));
    }

    /** Fills in the squares, and returns the winner and the rolls. */
    private int[] model(int seed, int[] at) {
        int rolls = 0;
        for (int p = 0; ; p = (p + 1) % at.length) {
            for (int k = 0; k < 3; k++) {
                seed = (seed * 75 + 74) % 65537;
                int r = seed % 6 + 1;
                rolls++;
                if (r == 6 && k == 2) break;
                int s = 30 - Math.abs(30 - at[p] - r);
                s = s == 3 ? 11 : s == 14 ? 22 : s == 19 ? 8 : s == 27 ? 16 : s;
                for (int q = 0; q < at.length; q++) if (at[q] == s) at[q] = 0;
                at[p] = s;
                if (s == 30) return new int[] {p + 1, rolls};
                if (r != 6) break;
            }
        }
    }

    @Test void die2024() { die(2024, 5, 2, 6, 1, 5, 5, 6, 3); }
    @Test void die7() { die(7, 6, 6, 3, 4, 6, 5); }
    @Test void die0() { die(0, 3, 3); }
    @Test void die1() { die(1, 6); }
    @Test void dieLargestSeed() { die(65535, 2); }
    @Test void snakesLadderAndOvershoot() { game(7, 2, 24, 26, 30); }
    @Test void game2024() { game(2024, 1, 14, 30, 22); }
    @Test void sendingBack() { game(2024, 1, 26, 30, 25, 17); }

    @Test void diceAreIndependent() {
        Die a = new Die(7), b = new Die(2024);
        assertEquals(6, a.roll());
        assertEquals(5, b.roll());
    }

    @Test void beforePlaying() {
        Game g = new Game(4, 1);
        assertEquals(0, g.rolls());
        for (int p = 1; p <= 4; p++) assertEquals(0, g.position(p));
    }

    @Test void manyGames() {
        for (int n = 2; n <= 4; n++) {
            for (int seed = 0; seed < 200; seed++) {
                int[] at = new int[n];
                int[] result = model(seed, at);
                game(seed, result[0], result[1], at);
            }
        }
    }

    @Test void goingFirst() {
        int expected = 0, wins = 0;
        for (int seed = 0; seed < 500; seed++) {
            if (model(seed, new int[2])[0] == 1) expected++;
            if (new Game(2, seed).play() == 1) wins++;
        }
        assertEquals(expected, wins);
    }
}
