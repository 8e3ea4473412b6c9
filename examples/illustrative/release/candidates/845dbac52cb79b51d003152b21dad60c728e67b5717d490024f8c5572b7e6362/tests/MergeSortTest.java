import static org.junit.jupiter.api.Assertions.*;

import java.util.*;
import org.junit.jupiter.api.Test;

class MergeSortTest {
    private final Comparator<Integer> up = (a, b) -> a - b;

    @Test void shortListsAreCopied() {
        List<Integer> in = new ArrayList<>();
        for (int i = 0; i < 2; i++) {
            List<Integer> out = MergeSort.sort(in, up);
            assertEquals(in, out);
            assertNotSame(in, out);
            in.add(7);
        }
    }

    @Test void stable() {
        Comparator<String> byLength = Comparator.comparingInt(String::length);
        assertEquals(List.of("z", "a", "m", "cc", "bb"),
                MergeSort.sort(List.of("cc", "z", "a", "bb", "m"), byLength));
    }

    @Test void inputUnchanged() {
        List<Integer> in = new ArrayList<>(List.of(3, 1, 3, 2));
        assertEquals(List.of(1, 2, 3, 3), MergeSort.sort(in, up));
        assertEquals(List.of(3, 1, 3, 2), in);
    }

    @Test void fewComparisons() {
        List<Integer> in = new ArrayList<>(), expected = new ArrayList<>();
        for (int i = 0; i < 2000; i++) {
            in.add(i * 777 % 2000);
            expected.add(1999 - i);
        }
        int[] calls = {0};
        Comparator<Integer> down = (a, b) -> { calls[0]++; return b - a; };
        assertEquals(expected, MergeSort.sort(in, down));
        assertTrue(calls[0] < 100000);
    }
}
