public class CircularQueue<T> {
    private final Object[] items;
    private int head;
    private int size;

    public CircularQueue(int capacity) {
        if (capacity < 1) throw new IllegalArgumentException("bad capacity");
        items = new Object[capacity];
    }

    public void add(T item) {
        if (isFull()) throw new IllegalStateException("full");
        items[(head + size) % items.length] = item;
        size++;
    }

    public T remove() {
        T item = peek();
        items[head] = null;
        head = (head + 1) % items.length;
        size--;
        return item;
    }

    @SuppressWarnings("unchecked")
    public T peek() {
        if (isEmpty()) throw new IllegalStateException("empty");
        return (T) items[head];
    }

    public int size() { return size; }
    public boolean isEmpty() { return size == 0; }
    public boolean isFull() { return size == items.length; }
}
