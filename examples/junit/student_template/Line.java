/** Items that wait their turn, in a line with room for a fixed number. */
public class Line<T> {
    public Line(int room) {
    }

    public int size() {
        throw new UnsupportedOperationException("size is not written yet");
    }

    /** Adds the item at the back. Returns false if there is no room. */
    public boolean join(T item) {
        throw new UnsupportedOperationException("join is not written yet");
    }

    /** Removes the item at the front. Throws NoSuchElementException if there is none. */
    public T serve() {
        throw new UnsupportedOperationException("serve is not written yet");
    }
}
