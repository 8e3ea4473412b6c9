package rental;

public class FlatTariff implements Tariff {
    private final int includedMinutes;

    public FlatTariff(int includedMinutes) {
        this.includedMinutes = includedMinutes;
    }

    @Override
    public int price(int minutes) {
        int overtime = Math.max(0, minutes - includedMinutes);
        return 500 + overtime * 20;
    }
}
