import java.util.ArrayList;
import java.util.List;

public class DrumGrid {
    public static List<Integer> hits(String grid, int stepMillis) {
        List<Integer> times = new ArrayList<>();
        int now = 0;
        for (char mark : grid.toCharArray()) {
            if (mark == '|') continue;
            if (mark == 'x' || mark == 'd') {
                times.add(now);
            } else if (mark != '.') {
                throw new IllegalArgumentException("unknown mark: " + mark);
            }
            if (mark == 'd') times.add(now + stepMillis / 2);
            now += stepMillis;
        }
        return times;
    }
}
