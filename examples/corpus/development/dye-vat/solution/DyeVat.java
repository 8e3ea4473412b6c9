public class DyeVat {
    private final int capacity;
    private int level;

    public DyeVat(int capacity) {
        this.capacity = capacity;
        this.level = capacity;
    }

    public int level() {
        return level;
    }

    public void dip(int grams) {
        if (grams <= 0) throw new IllegalArgumentException("grams must be positive");
        int needed = Math.max(30, 3 * grams);
        if (needed > level) throw new IllegalStateException("too little dye");
        level -= needed;
    }

    public int topUp(int millilitres) {
        if (millilitres <= 0) throw new IllegalArgumentException("amount must be positive");
        int added = Math.min(millilitres, capacity - level);
        level += added;
        return millilitres - added;
    }
}
