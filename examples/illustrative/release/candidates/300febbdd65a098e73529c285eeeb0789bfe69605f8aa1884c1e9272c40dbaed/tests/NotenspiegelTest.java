import static org.junit.jupiter.api.Assertions.*;
import org.junit.jupiter.api.Test;

class NotenspiegelTest {
    @Test void leer() {
        assertArrayEquals(new int[5], Notenspiegel.berechne(new int[0]));
    }

    @Test void beispielBleibtErhalten() {
        int[] punkte = {95, 40, 75, 80};
        assertArrayEquals(new int[] {1, 2, 0, 0, 1}, Notenspiegel.berechne(punkte));
        assertArrayEquals(new int[] {95, 40, 75, 80}, punkte);
    }

    @Test void grenzen() {
        int[][] grenzen = {{90, 100}, {75, 89}, {60, 74}, {50, 59}, {0, 49}};
        for (int i = 0; i < 5; i++) {
            int[] erwartet = new int[5];
            erwartet[i] = 2;
            assertArrayEquals(erwartet, Notenspiegel.berechne(grenzen[i]));
        }
    }
}
