// expect-score: full

import java.util.ArrayDeque;
import java.util.Queue;

public class Line<E> {
    private final Queue<E> waiting = new ArrayDeque<>();
    private final int room;

    public Line(int room) {
        this.room = room;
    }

    public long size() {
        return waiting.size();
    }

    public boolean join(E item) {
        return waiting.size() < room && waiting.add(item);
    }

    public E serve() {
        return waiting.remove();
    }
}
