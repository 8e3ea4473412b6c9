public class Game {
    public Game(int players, int seed) {
        // TODO
    }

    public int play() {
        return 0; // TODO
    }

    public int rolls() {
        return 0; // TODO
    }

    public int position(int player) {
        return 0; // TODO
    }
}
