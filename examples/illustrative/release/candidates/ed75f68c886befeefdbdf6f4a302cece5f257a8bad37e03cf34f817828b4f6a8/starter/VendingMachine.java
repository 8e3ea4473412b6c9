import java.util.*;

public class VendingMachine {
    public record Product(int price, int quantity) {}
    public static class UnknownSlot extends Exception {}
    public static class SoldOut extends Exception {}
    public static class TooLittleCredit extends Exception {}
    public static class ImpossibleChange extends Exception {}

    // TODO: add the state and complete the methods.
    public VendingMachine(Map<String, Product> products, Map<Coin, Integer> coins) {}
    public int credit() { return 0; }
    public boolean insert(Coin coin) { return false; }
    public List<Coin> cancel() { return List.of(); }
    public Map<Coin, Integer> coins() { return Map.of(); }
    public List<Coin> buy(String slot) throws UnknownSlot, SoldOut, TooLittleCredit, ImpossibleChange {
        return List.of();
    }
}
