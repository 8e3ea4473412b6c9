import static org.junit.jupiter.api.Assertions.*;
import java.util.Map;
import org.junit.jupiter.api.Test;

class HuffmanTest {
    static final Map<Character, String> ABC = Map.of('c', "0", 'a', "10", 'b', "11");

    @Test void emptyCodes() { assertEquals(Map.of(), Huffman.codes("")); }
    @Test void emptyBits() {
        assertEquals("", Huffman.encode(""));
        assertEquals("", Huffman.decode("", Map.of()));
    }
    @Test void single() {
        assertEquals(Map.of('z', "0"), Huffman.codes("zzz"));
        assertEquals("000", Huffman.encode("zzz"));
    }
    @Test void canonicalOrder() { assertEquals("1110", Huffman.encode("bbba")); }
    @Test void characterTie() { assertEquals(ABC, Huffman.codes("cba")); }
    @Test void heightTie() {
        assertEquals(Map.of('a', "00", 'b', "01", 'c', "10", 'd', "11"), Huffman.codes("abccdd"));
    }
    @Test void skewed() {
        assertEquals(Map.of('d', "0", 'c', "10", 'a', "110", 'b', "111"), Huffman.codes("abccdddd"));
    }
    @Test void shells() {
        assertEquals(String.join("010", "00100011", "0001110110100", "000111100", "0010001110110100",
            "111001101", "11111100011", "000111100", "001001110111110011"),
            Huffman.encode("she sells sea shells by the sea shore"));
    }
    @Test void abracadabra() {
        assertEquals("0 1000 1101 0 11111 0 1001 0 1000 1101 0 11110 0 1011 0 1010 0 1110 0 1100".replace(" ", ""),
            Huffman.encode("abracadabra alakazam"));
    }
    @Test void decodes() { assertEquals("bcac", Huffman.decode("110100", ABC)); }
    @Test void junk() {
        assertThrows(IllegalArgumentException.class, () -> Huffman.decode("020", ABC));
    }
    @Test void leftOver() {
        assertThrows(IllegalArgumentException.class, () -> Huffman.decode("01", ABC));
        assertThrows(IllegalArgumentException.class, () -> Huffman.decode("0", Map.of()));
    }
}
