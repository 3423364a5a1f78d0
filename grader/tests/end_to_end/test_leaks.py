"""A leak is shown with the line that allocated it."""

from support import IDENTITY, LEAK_CHECK, grade_all, small_assignment

LEAKS = ["malloc(12)", 'strdup("eleven long")', "new int[3]", "new std::vector<int>(9)"]


def test_the_line_is_that_of_the_block_that_stayed(tmp_path):
    found = grade_all(small_assignment(tmp_path / "hw", *IDENTITY, LEAK_CHECK), {
        f"s{at}": {"p.cpp": f"""#include <cstring>
            #include <vector>
            #include <cstdlib>
            int f(int n) {{
                std::vector<int> freed(n + 1);
                if (n > 6) {leak};
                free(malloc(12));
                return n;
            }}"""} for at, leak in enumerate(LEAKS)})
    for one in (own["One"] for own in found.values()):
        assert (one["kind"], one["counterexample"], one["location"]["line"]) == ("leak", "f(7)", 6)
        assert one["message"].endswith("bytes: memory from new or malloc was never freed")
