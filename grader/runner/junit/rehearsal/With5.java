import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class With5 {
    @BeforeEach
    void prepare() {}

    @Test
    @DisplayName("passes")
    void passes() {
        assertThrows(NumberFormatException.class, () -> Integer.parseInt(""));
    }

    @ParameterizedTest
    @CsvSource({"1, 1", "1, 2"})
    void failsOnce(int left, int right) {
        assertEquals(left, right);
    }
}
