package rental;

public class Account {
    // TODO Task 3: add the attributes

    public Account(Tariff tariff) {
    }

    public void ride(int minutes) {
    }

    public void setTariff(Tariff tariff) {
    }

    public int getBalance() {
        return -1;
    }
}
