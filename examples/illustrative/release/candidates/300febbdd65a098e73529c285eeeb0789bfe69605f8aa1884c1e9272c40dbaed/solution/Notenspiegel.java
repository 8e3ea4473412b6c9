public class Notenspiegel {
    public static int[] berechne(int[] punkte) {
        int[] anzahl = new int[5];
        for (int p : punkte) {
            if (p >= 90) anzahl[0]++;
            else if (p >= 75) anzahl[1]++;
            else if (p >= 60) anzahl[2]++;
            else if (p >= 50) anzahl[3]++;
            else anzahl[4]++;
        }
        return anzahl;
    }
}
