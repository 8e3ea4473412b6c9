import java.util.ArrayList;
import java.util.List;

public class Spooler {
    // TODO: add a field for the waiting jobs

    public void submit(Job job) {
        throw new UnsupportedOperationException("TODO");
    }

    public int pendingPages() {
        throw new UnsupportedOperationException("TODO");
    }

    public List<String> print(int sheets) {
        throw new UnsupportedOperationException("TODO");
    }

    public static void main(String[] args) {
        Spooler spooler = new Spooler();
        spooler.submit(new Job("letter", 3));
        System.out.println("Waiting: " + spooler.pendingPages());
        System.out.println("Printed: " + spooler.print(5));
    }
}
