"""`verify` and `import` see which lines of the reference the checks run."""

import pytest

from support import assay, rest_slow, write

SIGN = """int sign(int n) {
    if (n < 0)
        return -1;
    return n > 0;
}
"""
UNUSED = "int unused(int n) {\n" + "    n += 2;\n" * 6 + "    return n;\n}\n"
MAIN = '#include <stdio.h>\nint main(void) { int n; scanf("%d", &n); printf("%d\\n", sign(n)); }\n'
JAVA = """public class Sign { static int sign(int n) {
    if (n < 0)
        return -1;
    return n > 0 ? 1 : 0; }
public static void main(String[] args) { System.out.println(sign(new java.util.Scanner(System.in).nextInt())); } }
"""
SUITE = '#include <doctest/doctest.h>\nint sign(int n);\nTEST_CASE("one") { CHECK(sign(5) == 1); }\n'
COURSES = {
    "cases": {"sign.c": SIGN + MAIN, "1.in": "5"},
    "suite": {"sign.cpp": SIGN, "sign_test.cpp": SUITE},
    "java": {"Sign.java": JAVA, "1.in": "5"},
    "generated": {"sign.c": SIGN.replace("n < 0", "n * 7LL == 3")},
}


@pytest.mark.parametrize("shape", rest_slow(COURSES))
def test_verify_names_the_lines_that_no_check_runs(tmp_path, shape):
    assay("import", write(tmp_path / "solution", COURSES[shape]), "-o", tmp_path / "hw", status=0)
    assert ": no check runs the code on line 3\n" in assay("verify", "--rubric", tmp_path / "hw", status=0).stdout


def test_checks_that_miss_most_of_the_code_are_a_fault(tmp_path):
    solution = write(tmp_path / "solution", {"sign.c": SIGN + UNUSED + MAIN, "1.in": "5"})
    for words in (["import", solution, "-o"], ["verify", "--rubric"]):
        said = assay(*words, tmp_path / "hw", status=1).stdout
        assert "run only 4 of the 12 statements" in said and "lines 3, 7-13" in said


def test_a_test_that_was_left_out_is_a_fault_until_it_is_deleted(tmp_path):
    solution = write(tmp_path / "solution", {**COURSES["cases"], "tests/test_sign.exp": "spawn ./sign\n"})
    assay("import", solution, "-o", tmp_path / "hw", status=1)
    assert "test_sign.exp: nothing runs" in assay("verify", "--rubric", tmp_path / "hw", status=1).stdout
    (tmp_path / "hw/tests_left_out/tests/test_sign.exp").unlink()
    assay("verify", "--rubric", tmp_path / "hw", status=0)
