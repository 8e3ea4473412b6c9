public enum Coin {
    C5(5), C10(10), C20(20), C50(50), C100(100), C200(200);

    public final int cents;

    Coin(int cents) { this.cents = cents; }
}
