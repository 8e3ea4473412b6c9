package rental;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class RentalTest {
    @Test
    void testMinuteTariff() {
        assertEquals(250, new MinuteTariff(15).price(10));
        assertEquals(121, new MinuteTariff(7).price(3));
    }

    @Test
    void testMinuteTariffUnlockOnly() {
        assertEquals(100, new MinuteTariff(15).price(0));
    }

    @Test
    void testFlatTariffIncluded() {
        assertEquals(500, new FlatTariff(30).price(5));
        assertEquals(500, new FlatTariff(30).price(30));
    }

    @Test
    void testFlatTariffOvertime() {
        assertEquals(520, new FlatTariff(30).price(31));
        assertEquals(800, new FlatTariff(45).price(60));
    }

    @Test
    void testNewAccount() {
        assertEquals(0, new Account(new FlatTariff(30)).getBalance());
    }

    @Test
    void testRidesAddUp() {
        Account account = new Account(new MinuteTariff(10));
        account.ride(5);
        account.ride(12);
        assertEquals(370, account.getBalance());
    }

    @Test
    void testChangeTariff() {
        Account account = new Account(new MinuteTariff(10));
        account.ride(5);
        account.setTariff(new FlatTariff(30));
        account.ride(20);
        assertEquals(650, account.getBalance());
    }
}
