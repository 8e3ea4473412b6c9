package race;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;

class ResultsTest {
    private static final List<Finish> RACE = List.of(
            new Finish("Noor", "Otters", 1500),
            new Finish("Raul", "Herons", 0),
            new Finish("Pia", "Foxes", 1320),
            new Finish("Sven", "Otters", 1801),
            new Finish("Tove", "Foxes", 1400));

    @Test
    @DisplayName("The podium has the three fastest finishers")
    void podium() {
        assertThat(Results.podium(RACE)).containsExactly("Pia", "Tove", "Noor");
    }

    @Test
    @DisplayName("Equal times are ordered by name")
    void ties() {
        var tied = List.of(new Finish("Zoe", "Foxes", 1), new Finish("Abe", "Otters", 1));
        assertThat(Results.podium(tied)).containsExactly("Abe", "Zoe");
    }

    @Test
    @DisplayName("Clubs without a finisher are left out")
    void clubs() {
        assertThat(Results.clubs(RACE)).containsExactlyInAnyOrder("Foxes", "Otters");
    }

    @Test
    @DisplayName("The mean leaves out those who gave up")
    void average() {
        assertThat(Results.averageSeconds(RACE)).isCloseTo(1505.25, within(1e-9));
    }

    @Test
    @DisplayName("The mean is zero if nobody finished")
    void nobodyFinished() {
        assertThat(Results.averageSeconds(List.of(new Finish("Raul", "Herons", 0)))).isZero();
    }

    @Test
    @DisplayName("An empty race has no podium and no clubs")
    void emptyRace() {
        assertThat(Results.podium(List.of())).isEmpty();
        assertThat(Results.clubs(List.of())).isEmpty();
    }
}
