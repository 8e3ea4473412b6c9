import static org.junit.jupiter.api.Assertions.*;

import java.util.List;
import org.junit.jupiter.api.Test;

class BstTest {
    private Bst tree(int... keys) {
        Bst t = new Bst();
        for (int k : keys) t.insert(k);
        return t;
    }

    private void removing(int key, Bst t, Integer... expected) {
        t.remove(key);
        assertEquals(List.of(expected), t.preOrder());
    }

    @Test void duplicates() { assertEquals(List.of(5, 2, 8), tree(5, 8, 2, 5, 8).preOrder()); }
    @Test void absent() { removing(3, tree(5, 2), 5, 2); }
    @Test void onlyNode() { removing(5, tree(5)); }
    @Test void leaf() { removing(2, tree(5, 2, 8), 5, 8); }
    @Test void leftChild() { removing(5, tree(5, 2, 3), 2, 3); }
    @Test void rightChild() { removing(5, tree(5, 8, 6), 8, 6); }
    @Test void successorIsChild() { removing(5, tree(5, 2, 8, 9), 8, 2, 9); }
    @Test void deepSuccessor() { removing(5, tree(5, 2, 9, 8, 6), 6, 2, 9, 8); }
    @Test void successorHasChild() { removing(5, tree(5, 2, 9, 6, 8, 7), 6, 2, 9, 8, 7); }
    @Test void twoChildrenBelowRoot() { removing(5, tree(1, 5, 2, 8, 6), 1, 6, 2, 8); }

    @Test void heights() {
        assertEquals(0, tree().height());
        assertEquals(3, tree(3, 2, 1).height());
        Bst t = tree(5, 2, 8, 6);
        assertEquals(3, t.height());
        t.remove(5);
        assertEquals(2, t.height());
    }
}
