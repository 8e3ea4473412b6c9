package rental;

public interface Tariff {
    int price(int minutes);
}
