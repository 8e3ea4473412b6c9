public class Paving {
    static int layouts(int length) {
        return 0; // your code here
    }

    static int squares(int width, int height) {
        return 0; // your code here
    }
}
