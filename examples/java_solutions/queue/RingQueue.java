import java.util.Iterator;
import java.util.NoSuchElementException;

/** A first-in, first-out queue in an array that grows. */
public class RingQueue<T> implements Iterable<T> {
    private Object[] items = new Object[4];
    private int first;
    private int count;

    public void add(T item) {
        if (count == items.length) grow();
        items[(first + count) % items.length] = item;
        count++;
    }

    /** @throws NoSuchElementException if the queue is empty */
    public T remove() {
        if (isEmpty()) throw new NoSuchElementException("the queue is empty");
        T item = at(0);
        first = (first + 1) % items.length;
        count--;
        return item;
    }

    public boolean contains(T item) {
        for (T other : this) {
            if (other.equals(item)) return true;
        }
        return false;
    }

    public int size() {
        return count;
    }

    public boolean isEmpty() {
        return count == 0;
    }

    /** From the front to the back. */
    @Override
    public Iterator<T> iterator() {
        return new Iterator<>() {
            private int index;

            @Override
            public boolean hasNext() {
                return index < count;
            }

            @Override
            public T next() {
                return at(index++);
            }
        };
    }

    @SuppressWarnings("unchecked")
    private T at(int index) {
        return (T) items[(first + index) % items.length];
    }

    private void grow() {
        Object[] larger = new Object[2 * items.length];
        for (int index = 0; index < count; index++) larger[index] = at(index);
        items = larger;
        first = 0;
    }
}
