import java.util.ArrayList;
import java.util.LinkedList;
import java.util.List;
import java.util.NoSuchElementException;

/** The latest states of a document. */
public class History<T> {
    private final LinkedList<T> states = new LinkedList<>();
    private final int capacity;

    public History(int capacity) {
        if (capacity < 1) {
            throw new IllegalArgumentException("capacity must be at least 1");
        }
        this.capacity = capacity;
    }

    public void push(T state) {
        if (isFull()) {
            states.removeLast();
        }
        states.addFirst(state);
    }

    public T undo() {
        if (states.isEmpty()) {
            throw new NoSuchElementException("nothing to undo");
        }
        return states.removeFirst();
    }

    public int size() {
        return states.size();
    }

    public List<T> newestFirst() {
        return new ArrayList<>(states);
    }

    private boolean isFull() {
        return states.size() == capacity;
    }
}
