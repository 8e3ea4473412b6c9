public class Cinema {
    public static int firstRow(boolean[][] taken, int groupSize) {
        return 0; // TODO
    }
}
