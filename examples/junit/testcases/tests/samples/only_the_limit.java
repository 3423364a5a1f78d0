// expect-score: 1
// expect-fails: bugs
// expect-text: use a place twice

import static org.junit.jupiter.api.Assertions.assertFalse;

import org.junit.jupiter.api.Test;

class MyLineTest {
    private final Line<Integer> line = new Line<>(1);

    @Test
    void refusesTheSecond() {
        line.join(1);
        assertFalse(line.join(2));
    }
}
