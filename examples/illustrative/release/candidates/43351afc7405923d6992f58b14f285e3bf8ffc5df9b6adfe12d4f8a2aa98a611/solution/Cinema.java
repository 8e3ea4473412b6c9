public class Cinema {
    public static int firstRow(boolean[][] taken, int groupSize) {
        for (int row = 0; row < taken.length; row++) {
            int free = 0;
            for (int seat = 0; seat < taken[row].length; seat++) {
                free = taken[row][seat] ? 0 : free + 1;
                if (free == groupSize) return row;
            }
        }
        return -1;
    }
}
