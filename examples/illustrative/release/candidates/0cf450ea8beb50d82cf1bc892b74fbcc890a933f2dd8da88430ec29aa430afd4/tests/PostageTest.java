import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class PostageTest {
    @Test
    void lightest() {
        assertEquals(3, Postage.postage(1));
    }

    @Test
    void lastLetter() {
        assertEquals(3, Postage.postage(100));
    }

    @Test
    void firstPacket() {
        assertEquals(5, Postage.postage(101));
    }

    @Test
    void lastPacket() {
        assertEquals(5, Postage.postage(2000));
    }

    @Test
    void firstParcel() {
        assertEquals(9, Postage.postage(2001));
    }

    @Test
    void heaviest() {
        assertEquals(9, Postage.postage(30000));
    }
}
