import static org.junit.jupiter.api.Assertions.*;

import org.junit.jupiter.api.Test;

class TicketTest {
    private void check(Ticket t, int price, String label) {
        assertEquals(price, t.price());
        assertEquals(label, t.label());
    }

    @Test void adult() { check(Ticket.adult(), 12, "Adult"); }
    @Test void freeChild() { check(Ticket.child(4), 0, "Child (age 4)"); }
    @Test void payingChild() { check(Ticket.child(5), 6, "Child (age 5)"); }

    @Test void groups() {
        Ticket a = Ticket.group(4), b = Ticket.group(11);
        check(a, 36, "Group of 4");
        check(b, 99, "Group of 11");
    }
}
