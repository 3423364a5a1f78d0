import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.NoSuchElementException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LineTest {
    private static final int ROUNDS = 1000;

    @Nested
    class Order {
        private final Line<String> line = new Line<>(3);

        @BeforeEach
        void joinTwo() {
            line.join("first");
            line.join("second");
        }

        @Test
        void countsThoseWaiting() {
            assertEquals(2, line.size());
        }

        @Test
        void servesTheFirstFirst() {
            assertEquals("first", line.serve());
            assertEquals("second", line.serve());
        }

        @Test
        void servingShortensIt() {
            line.serve();
            assertEquals(1, line.size());
        }
    }

    @Nested
    class Limits {
        @ParameterizedTest
        @ValueSource(ints = {1, 4})
        void takesNoMoreThanItsRoom(int room) {
            Line<Integer> line = new Line<>(room);
            for (int item = 0; item < room; item++) {
                assertTrue(line.join(item));
            }
            assertFalse(line.join(room));
        }

        @Test
        void anEmptyOneCannotServe() {
            assertThrows(NoSuchElementException.class, new Line<String>(2)::serve);
        }
    }

    @Test
    @Tag("reuse")
    void placesAreUsedAgain() {
        Line<Integer> line = new Line<>(3);
        line.join(0);
        for (int item = 1; item < ROUNDS; item++) {
            assertTrue(line.join(item));
            assertEquals(item - 1, line.serve());
        }
    }
}
