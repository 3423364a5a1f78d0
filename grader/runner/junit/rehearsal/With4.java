import static org.hamcrest.CoreMatchers.is;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.junit.Assert.assertEquals;

import org.junit.Before;
import org.junit.Test;

public class With4 {
    @Before
    public void prepare() {}

    @Test(expected = ArithmeticException.class)
    public void passes() {
        assertThat(1, is(1));
        throw new ArithmeticException();
    }

    @Test
    public void fails() {
        assertEquals("one", "two");
    }
}
