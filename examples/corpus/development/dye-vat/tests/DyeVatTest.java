import static org.junit.jupiter.api.Assertions.*;

import org.junit.jupiter.api.Test;

class DyeVatTest {

    @Test
    void startsFull() {
        assertEquals(500, new DyeVat(500).level());
    }

    @Test
    void dipUsesDye() {
        DyeVat vat = new DyeVat(150);
        vat.dip(11);
        assertEquals(117, vat.level());
        vat.dip(39);
        assertEquals(0, vat.level());
    }

    @Test
    void smallSkein() {
        DyeVat vat = new DyeVat(100);
        vat.dip(4);
        assertEquals(70, vat.level());
    }

    @Test
    void tooLittleDye() {
        DyeVat vat = new DyeVat(100);
        assertThrows(IllegalStateException.class, () -> vat.dip(34));
        assertEquals(100, vat.level());
    }

    @Test
    void tooLittleForSmallSkein() {
        DyeVat vat = new DyeVat(29);
        assertThrows(IllegalStateException.class, () -> vat.dip(2));
        assertEquals(29, vat.level());
    }

    @Test
    void toppingUp() {
        DyeVat vat = new DyeVat(500);
        vat.dip(50);
        assertEquals(0, vat.topUp(100));
        assertEquals(450, vat.level());
        assertEquals(30, vat.topUp(80));
        assertEquals(500, vat.level());
    }

    @Test
    void badArguments() {
        DyeVat vat = new DyeVat(500);
        for (int amount : new int[] {0, -1}) {
            assertThrows(IllegalArgumentException.class, () -> vat.dip(amount));
            assertThrows(IllegalArgumentException.class, () -> vat.topUp(amount));
        }
    }
}
