public class DyeVat {
    public DyeVat(int capacity) {
    }

    public int level() {
        throw new UnsupportedOperationException();
    }

    public void dip(int grams) {
        throw new UnsupportedOperationException();
    }

    public int topUp(int millilitres) {
        throw new UnsupportedOperationException();
    }
}
