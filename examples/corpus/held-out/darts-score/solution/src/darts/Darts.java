package darts;

public class Darts {
    public static int points(char ring, int sector) {
        if (sector < 1 || sector > 20) {
            throw new IllegalArgumentException("No such sector: " + sector);
        }
        return switch (ring) {
            case 'S' -> sector;
            case 'D' -> 2 * sector;
            case 'T' -> 3 * sector;
            default -> throw new IllegalArgumentException("No such ring: " + ring);
        };
    }

    public static int remaining(int score, char ring, int sector) {
        int left = score - points(ring, sector);
        if (left < 0 || left == 1 || (left == 0 && ring != 'D')) {
            return score;
        }
        return left;
    }
}
