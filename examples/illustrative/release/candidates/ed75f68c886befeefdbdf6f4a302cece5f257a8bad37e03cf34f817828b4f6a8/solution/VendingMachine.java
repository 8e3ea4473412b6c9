import java.util.*;

public class VendingMachine {
    public record Product(int price, int quantity) {}
    public static class UnknownSlot extends Exception {}
    public static class SoldOut extends Exception {}
    public static class TooLittleCredit extends Exception {}
    public static class ImpossibleChange extends Exception {}

    private final Map<String, Product> products;
    private final Map<String, Integer> sales = new HashMap<>();
    private final Deque<Coin> inserted = new ArrayDeque<>();
    private Map<Coin, Integer> stock = new EnumMap<>(Coin.class);

    public VendingMachine(Map<String, Product> products, Map<Coin, Integer> coins) {
        this.products = new HashMap<>(products);
        for (Coin c : Coin.values()) stock.put(c, coins.getOrDefault(c, 0));
    }

    public int credit() { return inserted.stream().mapToInt(c -> c.cents).sum(); }

    public boolean insert(Coin coin) {
        if (credit() + coin.cents > 400) return false;
        inserted.push(coin);
        return true;
    }

    public List<Coin> cancel() {
        List<Coin> result = new ArrayList<>(inserted);
        inserted.clear();
        return result;
    }

    public Map<Coin, Integer> coins() { return new EnumMap<>(stock); }

    public List<Coin> buy(String slot) throws UnknownSlot, SoldOut, TooLittleCredit, ImpossibleChange {
        Product p = products.get(slot);
        if (p == null) throw new UnknownSlot();
        int sale = sales.getOrDefault(slot, 0) + 1;
        if (sale > p.quantity()) throw new SoldOut();
        int price = sale % 3 == 0 ? (p.price() * 85 + 499) / 500 * 5 : p.price();
        if (credit() < price) throw new TooLittleCredit();
        Map<Coin, Integer> pool = coins();
        for (Coin c : inserted) pool.merge(c, 1, Integer::sum);
        List<Coin> change = change(credit() - price, Coin.C200.ordinal(), pool);
        if (change == null) throw new ImpossibleChange();
        for (Coin c : change) pool.merge(c, -1, Integer::sum);
        stock = pool;
        inserted.clear();
        sales.put(slot, sale);
        return change;
    }

    private static List<Coin> change(int amount, int index, Map<Coin, Integer> pool) {
        if (amount == 0) return new ArrayList<>();
        if (index < 0) return null;
        Coin coin = Coin.values()[index];
        List<Coin> best = null;
        for (int n = Math.min(pool.get(coin), amount / coin.cents); n >= 0; n--) {
            List<Coin> rest = change(amount - n * coin.cents, index - 1, pool);
            if (rest == null) continue;
            rest.addAll(0, Collections.nCopies(n, coin));
            if (best == null || rest.size() < best.size()) best = rest;
        }
        return best;
    }
}
