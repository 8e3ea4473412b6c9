import java.util.*;

public class OffcutBin {
    public void add(int length) {
        throw new UnsupportedOperationException();
    }

    public OptionalInt cut(int length) {
        throw new UnsupportedOperationException();
    }

    public List<Integer> pieces() {
        throw new UnsupportedOperationException();
    }
}
