package rental;

public class MinuteTariff implements Tariff {
    private final int centsPerMinute;

    public MinuteTariff(int centsPerMinute) {
        this.centsPerMinute = centsPerMinute;
    }

    @Override
    public int price(int minutes) {
        // TODO Task 1
        return 0;
    }
}
