public class Seats {
    private static final String LETTERS = "ABCD";

    public static String label(int number) {
        if (number < 1) {
            throw new IllegalArgumentException("Seats are numbered from 1");
        }
        int row = (number - 1) / LETTERS.length() + 1;
        return "" + row + LETTERS.charAt(columnOf(number));
    }

    public static int number(String label) {
        int last = label.length() - 1;
        int column = LETTERS.indexOf(label.charAt(last));
        if (column < 0) {
            throw new IllegalArgumentException("No such seat: " + label);
        }
        int row = Integer.parseInt(label.substring(0, last));
        return (row - 1) * LETTERS.length() + column + 1;
    }

    public static boolean isWindow(int number) {
        int column = columnOf(number);
        return column == 0 || column == LETTERS.length() - 1;
    }

    private static int columnOf(int number) {
        return (number - 1) % LETTERS.length();
    }
}
