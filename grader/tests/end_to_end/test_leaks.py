"""A leak is shown with the line that allocated it."""

import pytest

from support import check_answer, small_assignment


@pytest.fixture(scope="module")
def leaky(tmp_path_factory):
    return small_assignment(tmp_path_factory.mktemp("leaks"), "int f(int n);", "int f(int n) { return n; }",
                            "RC_GTEST_PROP(P, One, ()) { student::f(*rc::gen::inRange(0, 50)); expectNoLeak(); }")


@pytest.mark.parametrize("leak", ["malloc(12)", 'strdup("eleven long")', "new int[3]", "new std::vector<int>(9)"])
def test_the_line_is_that_of_the_block_that_stayed(leaky, leak):
    one = check_answer(leaky, f"""#include <cstring>
        #include <vector>
        #include <cstdlib>
        int f(int n) {{
            std::vector<int> freed(n + 1);
            if (n > 6) {leak};
            free(malloc(12));
            return n;
        }}""")["One"]
    assert (one["kind"], one["counterexample"], one["location"]["line"]) == ("leak", "f(7)", 7)
    assert one["message"].endswith("bytes: memory from new or malloc was never freed")
