import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import java.util.List;

/** No test, as AssertJ goes with either version of JUnit. */
public final class WithAssertJ {
    private WithAssertJ() {}

    public static void rehearse() {
        assertThat(1).isEqualTo(1);
        assertThat(1L).isEqualTo(1L);
        assertThat(true).isTrue();
        assertThat("a").isEqualTo("a");
        assertThat(List.of(1)).containsExactly(1);
        assertThatExceptionOfType(AssertionError.class).isThrownBy(() -> assertThat(1.0).isEqualTo(2.0));
    }
}
