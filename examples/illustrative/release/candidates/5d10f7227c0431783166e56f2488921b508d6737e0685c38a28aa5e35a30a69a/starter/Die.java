public class Die {
    public Die(int seed) {
        // TODO
    }

    public int roll() {
        return 0; // TODO
    }
}
