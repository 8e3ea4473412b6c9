public class CanteenCard {
    // TODO: store the balance and complete the methods.

    public int getBalance() {
        return 0;
    }

    public void topUp(int cents) {
    }

    public void pay(int cents) {
    }
}
