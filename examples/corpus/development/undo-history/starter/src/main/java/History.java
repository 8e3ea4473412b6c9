import java.util.List;

/** The latest states of a document. */
public class History<T> {
    public History(int capacity) {
        // TODO
    }

    public void push(T state) {
        // TODO
    }

    public T undo() {
        return null; // TODO
    }

    public int size() {
        return 0; // TODO
    }

    public List<T> newestFirst() {
        return null; // TODO
    }
}
