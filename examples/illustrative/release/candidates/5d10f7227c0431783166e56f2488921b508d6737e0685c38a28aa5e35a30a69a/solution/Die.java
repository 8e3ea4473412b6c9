public class Die {
    private int state;

    public Die(int seed) {
        state = seed;
    }

    public int roll() {
        state = (state * 75 + 74) % 65537;
        return state % 6 + 1;
    }
}
