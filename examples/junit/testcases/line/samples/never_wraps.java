// expect-score: 6
// expect-fails: reuse

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.NoSuchElementException;

/** Items that wait their turn, in a line with room for a fixed number. */
public class Line<T> {
    private final List<T> places;
    private int front;
    private int size;

    public Line(int room) {
        places = new ArrayList<>(Collections.nCopies(room, null));
    }

    public int size() {
        return size;
    }

    /** Adds the item at the back. Returns false if there is no room. */
    public boolean join(T item) {
        if (size == places.size()) {
            return false;
        }
        places.set(front + size, item);
        size++;
        return true;
    }

    /** Removes the item at the front. Throws NoSuchElementException if there is none. */
    public T serve() {
        if (size == 0) {
            throw new NoSuchElementException("the line is empty");
        }
        T item = places.get(front);
        front = front + 1;
        size--;
        return item;
    }
}
