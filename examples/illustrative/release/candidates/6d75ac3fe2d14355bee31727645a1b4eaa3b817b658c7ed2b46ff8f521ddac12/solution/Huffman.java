import java.util.*;

public class Huffman {
    private record Tree(int weight, int height, int min, Tree left, Tree right) {}

    private static void collect(Tree t, int depth, Map<Character, Integer> lengths) {
        if (t.left() == null) {
            lengths.put((char) t.min(), Math.max(1, depth));
        } else {
            collect(t.left(), depth + 1, lengths);
            collect(t.right(), depth + 1, lengths);
        }
    }

    public static Map<Character, String> codes(String text) {
        Map<Character, String> codes = new TreeMap<>();
        if (text.isEmpty()) return codes;
        Map<Character, Integer> counts = new HashMap<>();
        for (char c : text.toCharArray()) counts.merge(c, 1, Integer::sum);
        PriorityQueue<Tree> queue = new PriorityQueue<>(
            Comparator.comparingInt(Tree::weight).thenComparingInt(Tree::height).thenComparingInt(Tree::min));
        counts.forEach((c, n) -> queue.add(new Tree(n, 0, c, null, null)));
        while (queue.size() > 1) {
            Tree a = queue.poll(), b = queue.poll();
            queue.add(new Tree(a.weight() + b.weight(), Math.max(a.height(), b.height()) + 1,
                Math.min(a.min(), b.min()), a, b));
        }
        Map<Character, Integer> lengths = new TreeMap<>();
        collect(queue.poll(), 0, lengths);
        List<Character> order = new ArrayList<>(lengths.keySet());
        order.sort((a, b) -> lengths.get(a) - lengths.get(b));
        long code = 0;
        int previous = 0;
        for (char c : order) {
            int length = lengths.get(c);
            code <<= length - previous;
            String bits = Long.toBinaryString(code++);
            codes.put(c, "0".repeat(length - bits.length()) + bits);
            previous = length;
        }
        return codes;
    }

    public static String encode(String text) {
        Map<Character, String> codes = codes(text);
        StringBuilder out = new StringBuilder();
        for (char c : text.toCharArray()) out.append(codes.get(c));
        return out.toString();
    }

    public static String decode(String bits, Map<Character, String> codes) {
        Map<String, Character> reverse = new HashMap<>();
        codes.forEach((c, code) -> reverse.put(code, c));
        StringBuilder out = new StringBuilder();
        String pending = "";
        for (char bit : bits.toCharArray()) {
            pending += bit;
            if (reverse.containsKey(pending)) {
                out.append(reverse.get(pending));
                pending = "";
            }
        }
        // A character other than 0 and 1 matches no code, so it is left over too.
        if (!pending.isEmpty()) throw new IllegalArgumentException("cannot decode " + pending);
        return out.toString();
    }
}
