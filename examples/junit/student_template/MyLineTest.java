import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

/** Add tests that would catch a faulty Line. */
class MyLineTest {
    @Test
    void startsEmpty() {
        assertEquals(0, new Line<String>(1).size());
    }
}
