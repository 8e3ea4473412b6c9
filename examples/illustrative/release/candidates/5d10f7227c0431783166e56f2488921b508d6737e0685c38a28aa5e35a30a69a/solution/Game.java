public class Game {
    private final int[] squares;
    private final Die die;
    private int rolls;

    public Game(int players, int seed) {
        squares = new int[players];
        die = new Die(seed);
    }

    public int play() {
        int current = 0;
        int sixes = 0;
        while (true) {
            int roll = die.roll();
            rolls++;
            if (roll == 6) sixes++;
            if (sixes < 3) move(current, roll);
            if (squares[current] == 30) return current + 1;
            if (roll != 6 || sixes == 3) {
                current = (current + 1) % squares.length;
                sixes = 0;
            }
        }
    }

    private void move(int player, int roll) {
        int to = squares[player] + roll;
        if (to > 30) to = 60 - to;
        to = switch (to) {
            case 3 -> 11;
            case 14 -> 22;
            case 19 -> 8;
            case 27 -> 16;
            default -> to;
        };
        for (int i = 0; i < squares.length; i++) {
            if (squares[i] == to) squares[i] = 0;
        }
        squares[player] = to;
    }

    public int rolls() {
        return rolls;
    }

    public int position(int player) {
        return squares[player - 1];
    }
}
