public class Postage {
    public static int postage(int grams) {
        throw new UnsupportedOperationException();
    }
}
