public class Paving {
    static int layouts(int length) {
        if (length < 0) {
            return 0;
        }
        if (length == 0) {
            return 1;
        }
        return layouts(length - 1) + layouts(length - 3);
    }

    static int squares(int width, int height) {
        if (width == 0 || height == 0) {
            return 0;
        }
        int count = width / height;
        return count + squares(height, width % height);
    }
}
