import java.util.List;

public class DrumGrid {
    public static List<Integer> hits(String grid, int stepMillis) {
        throw new UnsupportedOperationException();
    }
}
