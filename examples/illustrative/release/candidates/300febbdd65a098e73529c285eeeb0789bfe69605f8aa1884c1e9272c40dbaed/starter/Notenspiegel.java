public class Notenspiegel {
    public static int[] berechne(int[] punkte) {
        // TODO
        return new int[0];
    }
}
