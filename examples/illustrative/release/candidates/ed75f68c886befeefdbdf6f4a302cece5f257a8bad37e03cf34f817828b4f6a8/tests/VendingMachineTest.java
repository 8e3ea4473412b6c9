import static org.junit.jupiter.api.Assertions.*;
import java.util.*;
import org.junit.jupiter.api.Test;

class VendingMachineTest {
    static final Coin C5 = Coin.C5, C10 = Coin.C10, C20 = Coin.C20, C50 = Coin.C50, C100 = Coin.C100, C200 = Coin.C200;
    VendingMachine m;

    void make(int price, int quantity, Map<Coin, Integer> coins) {
        var p = new VendingMachine.Product(price, quantity);
        m = new VendingMachine(Map.of("A", p, "B", p), coins);
    }
    void put(Coin... coins) { for (Coin c : coins) assertTrue(m.insert(c)); }
    int paid(String slot) throws Exception {
        put(C200);
        return 200 - m.buy(slot).stream().mapToInt(c -> c.cents).sum();
    }
    void refuses(Class<? extends Exception> type, String slot) {
        var before = new HashMap<>(m.coins());
        int credit = m.credit();
        assertThrows(type, () -> m.buy(slot));
        assertEquals(before, m.coins());
        assertEquals(credit, m.credit());
    }

    @Test void limit() {
        make(40, 1, Map.of()); put(C200, C200);
        assertFalse(m.insert(C5));
        assertEquals(400, m.credit());
    }
    @Test void cancel() {
        make(40, 1, Map.of(C20, 3)); put(C10, C50, C5, C5);
        assertEquals(List.of(C5, C5, C50, C10), m.cancel());
        assertEquals(0, m.credit());
    }
    @Test void exactPayment() throws Exception {
        make(50, 1, Map.of()); put(C50);
        assertEquals(List.of(), m.buy("A"));
        assertEquals(List.of(), m.cancel());
    }
    @Test void fewestCoins() throws Exception {
        make(25, 1, Map.of(C5, 20, C20, 3, C50, 1)); put(C100);
        assertEquals(List.of(C50, C20, C5), m.buy("A"));
    }
    @Test void notGreedy() throws Exception {
        make(40, 1, Map.of(C50, 1, C20, 3)); put(C100);
        assertEquals(List.of(C20, C20, C20), m.buy("A"));
        assertEquals(Map.of(C5, 0, C10, 0, C20, 0, C50, 1, C100, 1, C200, 0), m.coins());
    }
    @Test void tie() throws Exception {
        make(40, 1, Map.of(C50, 1, C20, 3, C5, 2)); put(C100);
        assertEquals(List.of(C50, C5, C5), m.buy("A"));
    }
    @Test void changeFromInserted() throws Exception {
        make(50, 1, Map.of()); put(C20, C50);
        assertEquals(List.of(C20), m.buy("A"));
    }
    @Test void everyThird() throws Exception {
        make(100, 9, Map.of(C5, 500));
        for (int price : new int[] {100, 100, 85, 100, 100, 85}) assertEquals(price, paid("A"));
    }
    @Test void roundsUp() throws Exception {
        make(60, 9, Map.of(C5, 500)); paid("A"); paid("A");
        put(C50, C5);
        assertEquals(List.of(), m.buy("A"));
    }
    @Test void perSlot() throws Exception {
        make(100, 9, Map.of(C5, 500)); paid("A"); paid("A");
        assertEquals(100, paid("B"));
        assertEquals(85, paid("A"));
    }
    @Test void unknown() { make(40, 0, Map.of()); put(C5); refuses(VendingMachine.UnknownSlot.class, "Z"); }
    @Test void soldOut() throws Exception {
        make(200, 1, Map.of()); paid("A"); put(C5);
        refuses(VendingMachine.SoldOut.class, "A");
    }
    @Test void tooLittle() { make(55, 1, Map.of()); put(C50); refuses(VendingMachine.TooLittleCredit.class, "A"); }
    @Test void impossible() { make(40, 1, Map.of(C5, 1)); put(C50); refuses(VendingMachine.ImpossibleChange.class, "A"); }
    @Test void failuresAreNoSales() throws Exception {
        make(100, 3, Map.of());
        refuses(VendingMachine.TooLittleCredit.class, "A");
        put(C200);
        refuses(VendingMachine.ImpossibleChange.class, "A");
        assertEquals(List.of(C200), m.cancel());
        for (int i = 0; i < 2; i++) { put(C100); assertEquals(List.of(), m.buy("A")); }
        put(C50, C20, C10, C5);
        assertEquals(List.of(), m.buy("A"));
    }
    @Test void coinsIsACopyWithoutCredit() {
        make(40, 1, Map.of(C5, 2)); put(C5);
        m.coins().put(C5, 9);
        assertEquals(2, m.coins().get(C5).intValue());
    }
    @Test void constructorCopies() throws Exception {
        var products = new HashMap<>(Map.of("A", new VendingMachine.Product(100, 1)));
        var coins = new HashMap<>(Map.of(C100, 1));
        m = new VendingMachine(products, coins);
        products.clear();
        coins.clear();
        assertEquals(100, paid("A"));
    }
}
