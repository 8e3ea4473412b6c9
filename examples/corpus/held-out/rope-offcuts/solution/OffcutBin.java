import java.util.*;

public class OffcutBin {
    private final List<Integer> lengths = new ArrayList<>();

    public void add(int length) {
        if (length >= 30) {
            lengths.add(length);
            Collections.sort(lengths);
        }
    }

    public OptionalInt cut(int length) {
        for (int i = 0; i < lengths.size(); i++) {
            if (lengths.get(i) >= length) {
                int piece = lengths.remove(i);
                add(piece - length);
                return OptionalInt.of(piece);
            }
        }
        return OptionalInt.empty();
    }

    public List<Integer> pieces() {
        return new ArrayList<>(lengths);
    }
}
