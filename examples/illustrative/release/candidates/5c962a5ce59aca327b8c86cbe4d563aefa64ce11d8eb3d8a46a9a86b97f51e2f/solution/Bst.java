import java.util.*;

public class Bst {
    private static class Node {
        int key;
        Node left, right;
        Node(int key) { this.key = key; }
    }

    private Node root;

    public void insert(int key) { root = insert(root, key); }
    public void remove(int key) { root = remove(root, key); }
    public int height() { return height(root); }

    public List<Integer> preOrder() {
        List<Integer> keys = new ArrayList<>();
        collect(root, keys);
        return keys;
    }

    private Node insert(Node n, int key) {
        if (n == null) return new Node(key);
        if (key < n.key) n.left = insert(n.left, key);
        else if (key > n.key) n.right = insert(n.right, key);
        return n;
    }

    private Node remove(Node n, int key) {
        if (n == null) return null;
        if (key < n.key) n.left = remove(n.left, key);
        else if (key > n.key) n.right = remove(n.right, key);
        else if (n.left == null) return n.right;
        else if (n.right == null) return n.left;
        else {
            n.key = min(n.right);
            n.right = remove(n.right, n.key);
        }
        return n;
    }

    private int min(Node n) { return n.left == null ? n.key : min(n.left); }

    private int height(Node n) {
        return n == null ? 0 : 1 + Math.max(height(n.left), height(n.right));
    }

    private void collect(Node n, List<Integer> keys) {
        if (n == null) return;
        keys.add(n.key);
        collect(n.left, keys);
        collect(n.right, keys);
    }
}
