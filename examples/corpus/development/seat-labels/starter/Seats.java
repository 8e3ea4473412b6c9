public class Seats {
    public static String label(int number) {
        throw new UnsupportedOperationException("Not implemented yet");
    }

    public static int number(String label) {
        throw new UnsupportedOperationException("Not implemented yet");
    }

    public static boolean isWindow(int number) {
        throw new UnsupportedOperationException("Not implemented yet");
    }
}
