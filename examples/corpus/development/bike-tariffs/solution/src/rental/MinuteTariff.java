package rental;

public class MinuteTariff implements Tariff {
    private final int centsPerMinute;

    public MinuteTariff(int centsPerMinute) {
        this.centsPerMinute = centsPerMinute;
    }

    @Override
    public int price(int minutes) {
        return 100 + minutes * centsPerMinute;
    }
}
