import java.util.*;

public class Main {
    static class Team {
        final String name;
        int won, drawn, lost, diff, away, points, miniPoints, miniDiff;

        Team(String name) {
            this.name = name;
        }

        void add(int scored, int conceded) {
            if (scored > conceded) won++;
            else if (scored == conceded) drawn++;
            else lost++;
            diff += scored - conceded;
            points += pointsFor(scored, conceded);
        }

        void addMini(int scored, int conceded) {
            miniPoints += pointsFor(scored, conceded);
            miniDiff += scored - conceded;
        }
    }

    record Match(Team home, Team away, int h, int a) {}

    static int pointsFor(int scored, int conceded) {
        return scored > conceded ? 3 : scored == conceded ? 1 : 0;
    }

    public static void main(String[] args) {
        Map<String, Team> teams = new HashMap<>();
        List<Match> matches = new ArrayList<>();
        Scanner in = new Scanner(System.in);
        while (in.hasNext()) {
            String first = in.next(), second = in.next(), third = in.next();
            if (first.equals("PENALTY")) {
                teams.computeIfAbsent(second, Team::new).points -= Integer.parseInt(third);
                continue;
            }
            Team home = teams.computeIfAbsent(first, Team::new);
            Team away = teams.computeIfAbsent(third, Team::new);
            String[] score = second.split(":");
            int h = Integer.parseInt(score[0]), a = Integer.parseInt(score[1]);
            home.add(h, a);
            away.add(a, h);
            away.away += a;
            matches.add(new Match(home, away, h, a));
        }
        for (Match m : matches) {
            if (m.home().points == m.away().points) {
                m.home().addMini(m.h(), m.a());
                m.away().addMini(m.a(), m.h());
            }
        }
        Comparator<Team> order = Comparator.<Team>comparingInt(t -> t.points)
                .thenComparingInt(t -> t.miniPoints)
                .thenComparingInt(t -> t.miniDiff)
                .thenComparingInt(t -> t.diff)
                .thenComparingInt(t -> t.away)
                .reversed();
        List<Team> table = new ArrayList<>(teams.values());
        table.sort(order.thenComparing((Team t) -> t.name));
        int rank = 1;
        for (int i = 0; i < table.size(); i++) {
            Team t = table.get(i);
            if (i > 0 && order.compare(table.get(i - 1), t) != 0) rank = i + 1;
            System.out.printf("%2d %-10s %2d %2d %2d %2d %+3d %3d%n", rank, t.name,
                    t.won + t.drawn + t.lost, t.won, t.drawn, t.lost, t.diff, t.points);
        }
    }
}
