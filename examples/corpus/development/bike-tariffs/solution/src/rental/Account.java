package rental;

public class Account {
    private Tariff tariff;
    private int balance;

    public Account(Tariff tariff) {
        this.tariff = tariff;
    }

    public void ride(int minutes) {
        balance += tariff.price(minutes);
    }

    public void setTariff(Tariff tariff) {
        this.tariff = tariff;
    }

    public int getBalance() {
        return balance;
    }
}
