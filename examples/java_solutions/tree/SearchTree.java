import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A map in a binary search tree that is never rebalanced. */
public class SearchTree<K extends Comparable<K>, V> {
    private class Node {
        K key;
        V value;
        Node left;
        Node right;
    }

    private Node root;

    public void put(K key, V value) {
        root = put(root, key, value);
    }

    public Optional<V> get(K key) {
        Node node = root;
        while (node != null && !key.equals(node.key)) {
            node = key.compareTo(node.key) < 0 ? node.left : node.right;
        }
        return node == null ? Optional.empty() : Optional.of(node.value);
    }

    /** Does nothing to an empty tree. */
    public void removeMin() {
        if (root != null) root = withoutMin(root);
    }

    /** The nodes on the longest path from the root. */
    public int height() {
        return height(root);
    }

    /** Those from low to high, both included, in ascending order. */
    public List<K> keysBetween(K low, K high) {
        List<K> keys = new ArrayList<>();
        collect(root, low, high, keys);
        return keys;
    }

    private Node put(Node node, K key, V value) {
        if (node == null) {
            node = new Node();
            node.key = key;
        }
        int order = key.compareTo(node.key);
        if (order == 0) node.value = value;
        if (order < 0) node.left = put(node.left, key, value);
        if (order > 0) node.right = put(node.right, key, value);
        return node;
    }

    private Node withoutMin(Node node) {
        if (node.left == null) return node.right;
        node.left = withoutMin(node.left);
        return node;
    }

    private int height(Node node) {
        return node == null ? 0 : 1 + Math.max(height(node.left), height(node.right));
    }

    private void collect(Node node, K low, K high, List<K> keys) {
        if (node == null) return;
        collect(node.left, low, high, keys);
        if (low.compareTo(node.key) <= 0 && node.key.compareTo(high) <= 0) keys.add(node.key);
        collect(node.right, low, high, keys);
    }
}
