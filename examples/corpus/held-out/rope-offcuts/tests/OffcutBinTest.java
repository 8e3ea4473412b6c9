import static org.junit.jupiter.api.Assertions.*;

import java.util.*;
import org.junit.jupiter.api.Test;

class OffcutBinTest {

    @Test
    void startsEmpty() {
        OffcutBin bin = new OffcutBin();
        assertEquals(List.of(), bin.pieces());
    }

    @Test
    void listsPieces() {
        OffcutBin bin = new OffcutBin();
        bin.add(90);
        bin.add(40);
        bin.add(90);
        bin.add(60);
        assertEquals(List.of(40, 60, 90, 90), bin.pieces());
    }

    @Test
    void discardsScraps() {
        OffcutBin bin = new OffcutBin();
        bin.add(29);
        bin.add(30);
        assertEquals(List.of(30), bin.pieces());
    }

    @Test
    void choosesAPiece() {
        OffcutBin bin = new OffcutBin();
        bin.add(300);
        bin.add(200);
        bin.add(100);
        assertEquals(OptionalInt.of(200), bin.cut(120));
        assertEquals(List.of(80, 100, 300), bin.pieces());
    }

    @Test
    void leavesNoScraps() {
        OffcutBin bin = new OffcutBin();
        bin.add(70);
        bin.add(70);
        bin.add(70);
        assertEquals(OptionalInt.of(70), bin.cut(70));
        bin.cut(41);
        assertEquals(List.of(70), bin.pieces());
    }

    @Test
    void nothingLongEnough() {
        OffcutBin bin = new OffcutBin();
        bin.add(50);
        bin.add(60);
        assertEquals(OptionalInt.empty(), bin.cut(61));
        assertEquals(List.of(50, 60), bin.pieces());
    }

    @Test
    void returnsACopy() {
        OffcutBin bin = new OffcutBin();
        bin.add(50);
        bin.pieces().clear();
        assertEquals(List.of(50), bin.pieces());
    }
}
