package darts;

public class Darts {
    public static int points(char ring, int sector) {
        // TODO: score one dart
        return -1;
    }

    public static int remaining(int score, char ring, int sector) {
        // TODO: apply the dart to the score
        return -2;
    }
}
