public class CircularQueue<T> {
    public CircularQueue(int capacity) { /* TODO */ }
    public void add(T item) { throw new UnsupportedOperationException("TODO"); }
    public T remove() { throw new UnsupportedOperationException("TODO"); }
    public T peek() { throw new UnsupportedOperationException("TODO"); }
    public int size() { throw new UnsupportedOperationException("TODO"); }
    public boolean isEmpty() { throw new UnsupportedOperationException("TODO"); }
    public boolean isFull() { throw new UnsupportedOperationException("TODO"); }
}
