package rental;

public class FlatTariff implements Tariff {
    private final int includedMinutes;

    public FlatTariff(int includedMinutes) {
        this.includedMinutes = includedMinutes;
    }

    @Override
    public int price(int minutes) {
        // TODO Task 2
        return 0;
    }
}
