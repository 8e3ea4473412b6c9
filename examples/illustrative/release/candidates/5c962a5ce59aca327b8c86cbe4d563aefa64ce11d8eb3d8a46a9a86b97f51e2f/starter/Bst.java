import java.util.*;

public class Bst {
    public void insert(int key) { /* TODO */ }
    public void remove(int key) { /* TODO */ }
    public int height() { return 0; /* TODO */ }
    public List<Integer> preOrder() { return List.of(); /* TODO */ }
}
