import static org.junit.jupiter.api.Assertions.*;
import org.junit.jupiter.api.Test;

class CircularQueueTest {
    @Test void badCapacity() {
        assertThrows(IllegalArgumentException.class, () -> new CircularQueue<String>(0));
        assertThrows(IllegalArgumentException.class, () -> new CircularQueue<String>(-1));
    }

    @Test void emptyQueue() {
        CircularQueue<String> q = new CircularQueue<>(1);
        assertThrows(IllegalStateException.class, q::remove);
        assertThrows(IllegalStateException.class, q::peek);
        assertEquals(0, q.size());
        assertTrue(q.isEmpty());
        assertFalse(q.isFull());
        q.add("a");
        assertEquals("a", q.remove());
        assertThrows(IllegalStateException.class, q::remove);
    }

    @Test void nullIsAnItem() {
        CircularQueue<String> q = new CircularQueue<>(1);
        q.add(null);
        assertFalse(q.isEmpty());
        assertTrue(q.isFull());
        assertNull(q.remove());
        assertTrue(q.isEmpty());
    }

    @Test void wrapsManyTimes() {
        CircularQueue<Integer> q = new CircularQueue<>(3);
        q.add(0);
        q.add(1);
        for (int i = 0; i < 20; i++) {
            q.add(i + 2);
            assertTrue(q.isFull());
            assertThrows(IllegalStateException.class, () -> q.add(-1));
            assertEquals(i, q.peek().intValue());
            assertEquals(3, q.size());
            assertEquals(i, q.remove().intValue());
            assertEquals(2, q.size());
            assertFalse(q.isFull());
        }
    }
}
