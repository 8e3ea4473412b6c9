import static org.junit.jupiter.api.Assertions.*;

import java.util.List;
import org.junit.jupiter.api.Test;

class DrumGridTest {

    @Test
    void hitsAndRests() {
        assertEquals(List.of(0, 300, 400), DrumGrid.hits("x..xx.", 100));
    }

    @Test
    void doubleHits() {
        assertEquals(List.of(0, 200, 250), DrumGrid.hits("x.d", 100));
    }

    @Test
    void oddStepLength() {
        assertEquals(List.of(0, 37, 75, 112, 150), DrumGrid.hits("ddx", 75));
    }

    @Test
    void barLines() {
        assertEquals(List.of(0, 100, 150), DrumGrid.hits("|x.||xx|", 50));
    }

    @Test
    void otherCharacters() {
        for (String grid : List.of("x-x", "x x", "o")) {
            assertThrows(IllegalArgumentException.class, () -> DrumGrid.hits(grid, 100));
        }
    }

    @Test
    void capitals() {
        assertThrows(IllegalArgumentException.class, () -> DrumGrid.hits("x.X", 100));
        assertThrows(IllegalArgumentException.class, () -> DrumGrid.hits("D", 100));
    }

    @Test
    void silence() {
        assertEquals(List.of(), DrumGrid.hits("....", 100));
        assertEquals(List.of(), DrumGrid.hits("", 100));
    }
}
