import static org.junit.jupiter.api.Assertions.*;
import java.lang.reflect.Modifier;
import org.junit.jupiter.api.Test;

class CanteenCardTest {
    private final CanteenCard card = new CanteenCard();

    @Test void topUpsAddUpOnOneCard() {
        card.topUp(500);
        card.topUp(1);
        assertEquals(0, new CanteenCard().getBalance());
        assertEquals(501, card.getBalance());
    }

    @Test void paysDownToZero() {
        card.topUp(500);
        card.pay(499);
        assertEquals(1, card.getBalance());
        card.pay(1);
        assertEquals(0, card.getBalance());
    }

    @Test void refusesTooMuch() {
        card.topUp(100);
        assertThrows(IllegalStateException.class, () -> card.pay(101));
        assertEquals(100, card.getBalance());
    }

    @Test void refusesBadAmounts() {
        card.topUp(100);
        for (int cents : new int[] {0, -5}) {
            assertThrows(IllegalArgumentException.class, () -> card.topUp(cents));
            assertEquals(100, card.getBalance());
            assertThrows(IllegalArgumentException.class, () -> card.pay(cents));
            assertEquals(100, card.getBalance());
        }
    }

    @Test void fieldsArePrivate() {
        for (var f : CanteenCard.class.getDeclaredFields())
            assertTrue(f.isSynthetic() || Modifier.isPrivate(f.getModifiers()));
    }
}
