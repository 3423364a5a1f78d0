import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import org.junit.jupiter.api.Test;

class MyLineTest {
    private final Line<Integer> line = new Line<>(1);

    @Test
    void refusesTheSecond() {
        line.join(1);
        assertFalse(line.join(2));
    }

    @Test
    void usesAPlaceAgain() {
        for (int item = 0; item < 3; item++) {
            line.join(item);
            assertEquals(item, line.serve());
        }
    }
}
