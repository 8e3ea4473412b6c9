import java.util.ArrayList;
import java.util.List;

public class Spooler {
    private final List<Job> waiting = new ArrayList<>();

    public void submit(Job job) {
        waiting.add(job);
    }

    public int pendingPages() {
        int pages = 0;
        for (Job job : waiting) {
            pages += job.pages();
        }
        return pages;
    }

    public List<String> print(int sheets) {
        List<String> names = new ArrayList<>();
        while (nextFits(sheets)) {
            Job job = waiting.remove(0);
            sheets -= job.pages();
            names.add(job.name());
        }
        return names;
    }

    private boolean nextFits(int sheets) {
        return !waiting.isEmpty() && waiting.get(0).pages() <= sheets;
    }

    public static void main(String[] args) {
        Spooler spooler = new Spooler();
        spooler.submit(new Job("letter", 3));
        System.out.println("Waiting: " + spooler.pendingPages());
        System.out.println("Printed: " + spooler.print(5));
    }
}
