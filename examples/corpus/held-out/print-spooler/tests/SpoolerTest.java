import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class SpoolerTest {
    private static Spooler busySpooler() {
        Spooler spooler = new Spooler();
        spooler.submit(new Job("memo", 2));
        spooler.submit(new Job("report", 9));
        spooler.submit(new Job("ticket", 1));
        return spooler;
    }

    @Test
    void startsEmpty() {
        assertThat(new Spooler().pendingPages()).isZero();
        assertThat(new Spooler().print(5)).isEmpty();
    }

    @Test
    void sumsPages() {
        assertThat(busySpooler().pendingPages()).isEqualTo(12);
    }

    @Test
    void printsAllWithExactlyEnoughSheets() {
        Spooler spooler = busySpooler();
        assertThat(spooler.print(12)).containsExactly("memo", "report", "ticket");
        assertThat(spooler.pendingPages()).isZero();
    }

    @Test
    void laterJobsDoNotOvertake() {
        Spooler spooler = busySpooler();
        assertThat(spooler.print(1)).isEmpty();
        assertThat(spooler.print(10)).containsExactly("memo");
        assertThat(spooler.pendingPages()).isEqualTo(10);
        assertThat(spooler.print(9)).containsExactly("report");
    }
}
