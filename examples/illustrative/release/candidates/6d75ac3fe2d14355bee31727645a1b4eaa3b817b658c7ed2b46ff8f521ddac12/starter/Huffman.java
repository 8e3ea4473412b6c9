import java.util.*;

public class Huffman {
    public static Map<Character, String> codes(String text) {
        throw new UnsupportedOperationException("TODO");
    }

    public static String encode(String text) {
        throw new UnsupportedOperationException("TODO");
    }

    public static String decode(String bits, Map<Character, String> codes) {
        throw new UnsupportedOperationException("TODO");
    }
}
