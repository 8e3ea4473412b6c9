public class CanteenCard {
    private int balance;

    public int getBalance() {
        return balance;
    }

    public void topUp(int cents) {
        if (cents <= 0) throw new IllegalArgumentException("amount must be positive");
        balance += cents;
    }

    public void pay(int cents) {
        if (cents <= 0) throw new IllegalArgumentException("amount must be positive");
        if (cents > balance) throw new IllegalStateException("not enough money");
        balance -= cents;
    }
}
