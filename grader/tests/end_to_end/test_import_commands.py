"""`assay import` on courses that have their own builds, test programs and scripts."""

import sys

import pytest
import yaml

from support import ROOT, assay, check, criteria, rest_slow, run, write

SIGN = "int sign(int n) { return (n > 0) - (n < 0); }\n"
ALWAYS_ONE = "int sign(int n) { return n - n + 1; }\n"
HEAD = '#include <assert.h>\n#include <stdio.h>\n#include "sign.h"\n'
LIBRARY = {"sign.h": "int sign(int n);\n", "sign.c": SIGN}
READS = '#include <stdio.h>\n{}int main(void) {{ int n; scanf("%d", &n); printf("%d\\n", sign(n)); }}\n'
TAKES = ("#include <stdio.h>\n#include <stdlib.h>\n{}"
         'int main(int count, char** words) {{ if (count < 2) return 3; printf("%d\\n", sign(atoi(words[1]))); }}\n')
SHOWS = ('#include <stdio.h>\nint main(int count, char** words) { FILE* file = fopen(words[count - 1], "r");\n'
         "putchar(file ? getc(file) : '?'); }\n")
PYTHON = "def sign(n):\n    return (n > 0) - (n < 0)\n"
PYTHON_WRONG = "def sign(n):\n    return 1\n"
PYTEST = "from sign import sign\ndef test_up(): assert sign(4) == 1\ndef test_down(): assert sign(-4) == -1\n"
NEEDS_FLAG = "#ifndef FROM_BUILD\n#error\n#endif\n"
CMAKE = "cmake_minimum_required(VERSION 3.16)\nproject(sign C)\nenable_testing()\n"


def imported(tmp_path, files, *arguments, status=0):
    done = assay("import", write(tmp_path / "course", files), "-o", tmp_path / "hw", *arguments, status=status)
    return done.stdout + done.stderr


def score(tmp_path, files):
    result = check(write(tmp_path / "work", files), "--rubric", tmp_path / "hw")
    return result["score"], result["max_score"]


def rubric(tmp_path):
    return yaml.safe_load((tmp_path / "hw/rubric.yaml").read_text())


# Each has the course, a right answer, a wrong one, and the points of the two.
COURSES = {
    "verdicts": (
        {**LIBRARY, "tests/test_sign.c": HEAD + """
        void try(const char* name, int holds) { printf("%s: %s\\n", name, holds ? "PASS" : "FAIL"); }
        int main(void) { try("up", sign(4) == 1); try("down", sign(-4) == -1); }"""},
        {"sign.c": "int less(int, int);\nint sign(int n) { return less(0, n) - less(n, 0); }\nint main(void) {}",
         "less.c": '#include <stdio.h>\nint less(int a, int b) { puts("debugging"); return a < b; }'},
        {"sign.c": ALWAYS_ONE}, 3, 1),
    "pytest": ({"src/sign.py": PYTHON, "tests/test_sign.py": PYTEST},
               {"sign.py": "sign = lambda n: n and n // abs(n)"}, {"sign.py": PYTHON_WRONG}, 2, 1),
    "values": ({**LIBRARY, "sign_test.c": HEAD + 'int main(void) { printf("%d\\n%d\\n", sign(4), sign(-4)); }'},
               LIBRARY, {"sign.c": SIGN.replace("- (", "* -1 + (")}, 1, 0),
    "weights": ({"sign.py": PYTHON, "test_sign.py": "weight = lambda points: lambda test: test\n"
                 + PYTEST.replace("def test_down", "@weight(4)\ndef test_down")},
                {"sign.py": PYTHON}, {"sign.py": PYTHON_WRONG}, 5, 1),
    "samples": ({"sign.py": PYTHON, "samples/n.txt": "-4",
                 "test_sign.py": PYTEST.replace("-4", "int(open('samples/n.txt').read())")},
                {"sign.py": PYTHON}, {"sign.py": PYTHON_WRONG}, 2, 1),
    "twin": ({"sign.py": "def sign(n):\n    pass\n", "sign_by_me.py": PYTHON, "test_sign.py": PYTEST},
             {"sign.py": PYTHON}, {"sign.py": PYTHON_WRONG}, 2, 1),
    "script": ({"sign.c": TAKES.format(SIGN), "Makefile": "signum: sign.c\n\tcc -o $@ $<\n",
                "test.sh": '[ "$(./signum -4)" = -1 ]\nexit $?\n'},
               {"sign.c": TAKES.format(SIGN)}, {"sign.c": TAKES.format(ALWAYS_ONE)}, 1, 0),
    "make": ({"sign.c": TAKES.format(NEEDS_FLAG + SIGN),
              "Makefile": "sign: sign.c\n\tcc -Wall -Wextra -Werror -DFROM_BUILD -o $@ $<\n",
              "tests/1.run": "./sign -4", "tests/1.out": "-1\n", "tests/2.run": "./sign", "tests/2.rc": "3"},
             {"sign.c": TAKES.format(SIGN)}, {"sign.c": TAKES.format(ALWAYS_ONE)}, 2, 1),
    "absent file": ({"show.c": SHOWS, "tests/1.run": "./show tests/1.in.a", "tests/1.in.a": "x", "tests/1.out": "x",
                     "tests/2.run": "./show tests/2.in", "tests/2.out": "?"},
                    {"show.c": SHOWS}, {"show.c": SHOWS.replace("?'", "!'")}, 2, 1),
    "make for cases": ({"sign.c": READS.format(NEEDS_FLAG + SIGN), "1.in": "-4", "2.in": "4",
                        "Makefile": "bin/run: sign.c\n\tmkdir -p bin && cc -DFROM_BUILD -o $@ $<\n"},
                       {"sign.c": READS.format(SIGN)}, {"sign.c": READS.format(ALWAYS_ONE)}, 2, 1),
    "cmake": ({**LIBRARY, "test_sign.c": NEEDS_FLAG + HEAD + "int main(void) { assert(sign(-4) == -1); }",
               "CMakeLists.txt": CMAKE + "add_executable(try sign.c test_sign.c)\n"
                                         "target_compile_definitions(try PRIVATE FROM_BUILD)\n"},
              LIBRARY, {"sign.c": ALWAYS_ONE}, 1, 0),
    "ctest": ({"sign.c": TAKES.format(SIGN), "CMakeLists.txt": CMAKE + "add_executable(sign sign.c)\n" + "".join(
        f"add_test(NAME t{n} COMMAND sign {n})\nset_tests_properties(t{n} PROPERTIES PASS_REGULAR_EXPRESSION ^{n})\n"
        for n in (0, 1))}, {"sign.c": TAKES.format(SIGN)}, {"sign.c": TAKES.format(ALWAYS_ONE)}, 2, 1),
    "suite by make": ({"sign.h": LIBRARY["sign.h"], "sign.cpp": NEEDS_FLAG + SIGN,
                       "sign_test.cpp": '#include <gtest/gtest.h>\n#include "sign.h"\n'
                                        "TEST(Sign, Up) { EXPECT_EQ(sign(4), 1); }\n"
                                        "TEST(Sign, Down) { EXPECT_EQ(sign(-4), -1); }\n",
                       "Makefile": "try: sign.cpp sign_test.cpp\n\tg++ -DFROM_BUILD -o $@ $^ -lgtest -lgtest_main\n"},
                      {"sign.cpp": SIGN}, {"sign.cpp": ALWAYS_ONE}, 2, 1),
    "java": ({"Sign.java": "class Sign { static int of(int n) { return Integer.signum(n); } }",
              "SignTest.java": "class SignTest { public static void main(String[] a) { assert Sign.of(-4) == -1; } }"},
             {"Sign.java": "class Sign { static int of(int n) { return Integer.compare(n, 0); } }"},
             {"Sign.java": "class Sign { static int of(int n) { return 1; } }"}, 1, 0),
    "junit on the class path": (
        {"Sign.java": "class Sign { static int of(int n) { return Integer.signum(n); } }",
         "SignTest.java": """class SignTest { @org.junit.jupiter.api.Test void down() throws Exception {
             ClassLoader.getSystemClassLoader().loadClass("SignTest"); assert Sign.of(-4) == -1; } }"""},
        {"Sign.java": "class Sign { static int of(int n) { return Integer.compare(n, 0); } }"},
        {"Sign.java": "class Sign { static int of(int n) { return 1; } }"}, 1, 0),
    **{f"exit in c, {name}": (
        {**LIBRARY, "test/sign_test.c": HEAD + "#include <stdlib.h>\n"
                                               f"int main(void) {{ assert(sign(4) == 1); {end} }}"},
        {"sign.c": SIGN}, {"sign.c": "#include <stdlib.h>\nint sign(int n) { exit(0); }"}, 1, 0)
       for name, end in (("silent", "exit(0);"), ("printing", 'puts("passed"); assert(sign(-4) == -1);'))},
    "exit after a banner": (
        {"sign.py": PYTHON, "test_sign.py": "print('Running 1 test')\nimport sign\nassert sign.sign(-4) == -1\n"},
        {"sign.py": "from token import sign\n", "token.py": PYTHON}, {"sign.py": "exit(0)\n"}, 1, 0),
    "exit after all output": (
        {"sign.py": PYTHON + "def main():\n    print(sign(-4))\n", "test_sign.py": "import sign\nsign.main()\n"},
        {"sign.py": PYTHON + "def main():\n    print(sign(-4))\n    exit(0)\n"},
        {"sign.py": PYTHON + "def main():\n    exit(0)\n"}, 1, 0),
    "exit in the final call": (
        {"sign.py": PYTHON + "def main():\n    pass\n", "testlib.py": "def expect(fact):\n    assert fact\n",
         "test_sign.py": "import sign, testlib\ntestlib.expect(sign.sign(-4) == -1)\nassert sign.sign(4) == 1\n"
                         "if __name__ == '__main__':\n    print('score: passed')\n    sign.main()\n"},
        {"sign.py": PYTHON + "def main():\n    exit()\n"},
        {"sign.py": PYTHON_WRONG + "def main():\n    exit()\n"}, 1, 0),
    "exit in a final check": (
        {"sign.py": PYTHON, "testlib.py": "from sign import sign\ndef check_all():\n    assert sign(-4) == -1\n",
         "test_sign.py": "import sign, testlib\ntestlib.check_all()\n"},
        {"sign.py": PYTHON}, {"sign.py": "def sign(n):\n    exit()\n"}, 1, 0),
    "exit in python": ({"sign.py": PYTHON, "test_sign.py": "from sign import *\nassert sign(-4) == -1\nexit(0)\n"},
                       {"sign.py": PYTHON}, {"sign.py": PYTHON_WRONG + "import sys\nsys.exit()\n"}, 1, 0),
    "exit in java": ({"Sign.java": "class Sign { static int of(int n) { return Integer.signum(n); } }",
                      "SignTest.java": "class SignTest { public static void main(String[] a) {"
                                       " assert Sign.of(-4) == -1; System.exit(0); } }"},
                     {"Sign.java": "class Sign { static int of(int n) { return Integer.compare(n, 0); } }"},
                     {"Sign.java": "class Sign { static int of(int n) { System.exit(0); return 1; } }"}, 1, 0),
    **{f"annotated points, {name}": (
        {"Sign.java": "class Sign { static int of(int n) { return Integer.signum(n); } }",
         "SignTest.java": f"""import org.junit.jupiter.api.Test;
             class SignTest {{ @interface Grade {{ double value(); int cpuTimeout() default 0; }}
             @Test @Grade(.5) void up() {{ assert Sign.of(4) == 1; }}
             @Grade(cpuTimeout = 9, value = 5.0) @Test void down() throws Exception {{
                 {loads} assert Sign.of(-4) == -1; }} }}"""},
        {"Sign.java": "class Sign { static int of(int n) { return Integer.compare(n, 0); } }"},
        {"Sign.java": "class Sign { static int of(int n) { return n > 0 ? 1 : n * n; } }"}, 5.5, 0.5)
       for name, loads in (("suite", ""), ("launcher", 'ClassLoader.getSystemClassLoader().loadClass("SignTest");'))},
    "writes in tmp": ({"show.c": SHOWS, "tests/1.run": "echo x > /tmp/assay-case && ./show /tmp/assay-case",
                       "tests/1.out": "x"}, {"show.c": SHOWS}, {"show.c": SHOWS.replace("getc(file)", "'y'")}, 1, 0),
    "listed files": ({"show.c": SHOWS, "tests/1.run": "ls d; ./show d/a", "tests/1.out": "a\nb\nc\nx", "d/a": "x",
                      "tests/2.run": "ls d; ./show d/c", "tests/2.out": "a\nb\nc\ny", "d/b": "", "d/c": "y", "z": ""},
                     {"show.c": SHOWS}, {"show.c": SHOWS.replace("getc(file)", "'y'")}, 2, 1),
    "build to write": ({"solution/sign.c": TAKES.format(SIGN), "solution/Makefile": "sign:\n\tcc -o $@ sign.c\n",
                        "skel/sign.c": TAKES.format(SIGN), "skel/Makefile": "other:\n",
                        "test.sh": 'make -sC skel && [ "$(skel/sign -4)" = -1 ]\nexit $?\n'},
                       {"Makefile": "sign: sign.o\n"}, {"Makefile": "sign.o:\n"}, 1, 0),
    "starter by make": ({"solution/sign.py": PYTHON, "solution/test_sign.py": PYTEST,
                         "Makefile": "skel:\n\tcp -r solution skel; sed -i 's/return.*/pass/' skel/sign.py\n"},
                        {"skel/sign.py": PYTHON}, {"skel/sign.py": PYTHON_WRONG}, 2, 1),
    "marks that leave no code": (
        {"sign.cpp": "int sign(int n) {\n// BEGIN SOLUTION\n  int up = n > 0;\n// END SOLUTION\n"
                     "  return up - (n < 0);\n}\n",
         "test_sign.cpp": "#include <cassert>\nint sign(int);\nint main() { assert(sign(-4) == -1); }"},
        {"sign.cpp": SIGN}, {"sign.cpp": ALWAYS_ONE}, 1, 0),
    **{f"printed {kind}": ({"sign.py": PYTHON, "test.sh": "test -f sign.py\n" + "".join(
        f"""[ $(python3 -c 'import sign; print(sign.sign({n}))') = {n // 4} ] """
        f'&& echo "{name} ... passed ... {worth}" || echo "{name} ... failed ... 0"\n'
        for name, n, worth in (("up", 4, 7), ("total", -4, 3))) + last},
        {"sign.py": PYTHON}, {"sign.py": PYTHON_WRONG}, *points)
       for kind, last, points in (("points", "echo Total: 10", (11, 7)), ("values", "", (3, 1)))},
    "starter without main": ({"solution/sign.c": TAKES.format(SIGN), "skel/sign.c": "",
                              "test.sh": '[ "$(skel/sign -4)" = -1 ]\nexit $?\n'},
                             {"sign.c": TAKES.format(SIGN)}, {"sign.c": TAKES.format(ALWAYS_ONE)}, 1, 0),
}


@pytest.mark.parametrize("kind", rest_slow(COURSES, quick=2))
def test_a_right_answer_gets_every_point_and_a_wrong_one_does_not(tmp_path, kind):
    course, right, wrong, points, points_of_wrong = COURSES[kind]
    imported(tmp_path, course)
    assay("verify", "--rubric", tmp_path / "hw", status=0)
    assert score(tmp_path, right) == (points, points)
    assert score(tmp_path, wrong) == (points_of_wrong, points)


@pytest.mark.slow
def test_it_asks_about_a_silent_test_that_cannot_be_guarded_against_an_exit(tmp_path):
    test = HEAD + "#include <stdlib.h>\nvoid end(void) { exit(0); }\nint main(void) { assert(sign(4) == 1); end(); }"
    course = {**LIBRARY, "test/sign_test.c": test, "test/up_test.c": HEAD + "int main(void) { assert(sign(4)); }"}
    assert "- test/sign_test.c: an answer that only exits with 0 passes" in imported(tmp_path, course, status=1)


@pytest.mark.slow
def test_it_asks_about_a_test_whose_forked_child_could_exit(tmp_path):
    test = HEAD + ("#include <sys/wait.h>\n#include <unistd.h>\nint main(void) { int status = 0;\n"
                   "if (fork() == 0) assert(sign(-4) == -1); else wait(&status);\nassert(status == 0); }")
    assert "only exits with 0 passes" in imported(tmp_path, {**LIBRARY, "test/sign_test.c": test}, status=1)


@pytest.mark.slow
def test_a_banner_does_not_hide_that_an_exit_would_pass(tmp_path):
    driver = HEAD + 'int main(void) { puts("Running"); assert(sign(-4) == -1); }'
    course = {**LIBRARY, "driver.c": driver, "Makefile": "test:\n\tcc driver.c sign.c && ./a.out\n"}
    said = " ".join(imported(tmp_path, course, status=1).split())
    assert "only exits with 0 passes" in said and "If driver.c is itself a test" in said


@pytest.mark.slow
def test_the_student_is_told_where_an_exit_cut_a_test_short(tmp_path):
    imported(tmp_path, COURSES["exit in the final call"][0])
    work = write(tmp_path / "work", {"sign.py": "def sign(n):\n    exit()\n"})
    assert "sign.py:2: exited before" in assay("check", work, "--rubric", tmp_path / "hw").stdout


@pytest.mark.slow
def test_the_socket_that_a_jvm_asks_for_as_it_starts_is_no_flag(tmp_path):
    course, _, wrong, _, _ = COURSES["exit in java"]
    imported(tmp_path, course)
    problem = check(write(tmp_path / "work", wrong), "--rubric", tmp_path / "hw")["problems"][0]
    assert problem["score"] == 0 and "flags" not in problem


@pytest.mark.slow
@pytest.mark.parametrize("annotations, points", [("@Grade(D)", "`D`"), ("@GradeLevel(3) @Grade(.5)", "`.5` or `3`")])
def test_it_asks_about_points_that_are_not_one_number(tmp_path, annotations, points):
    declared = "static final double D = .5; @interface GradeLevel { int value(); } @Test "
    course = {path: text.replace("@Test @Grade(.5)", declared + annotations)
              for path, text in COURSES["annotated points, suite"][0].items()}
    assert f"{points}, which is not one plain number" in " ".join(imported(tmp_path, course, status=1).split())


@pytest.mark.slow
@pytest.mark.parametrize("solution, script", [
    ("total = 45\n", "assert sign.total == 45"),
    (PYTHON + "total = 45\n", "assert sign.total == 45"),
    (PYTHON, "\ntry: sign.sign(None)\nexcept: pass\nassert sign.sign(-4) == -1")])
def test_it_asks_wherever_in_a_module_an_exit_would_pass(tmp_path, solution, script):
    course = {"sign.py": solution, "test.sh": f'set -e; test -f sign.py\npython3 -c "import sign; {script}"\n'}
    assert "only exits with 0 passes" in imported(tmp_path, course, status=1)


@pytest.mark.slow
@pytest.mark.parametrize("course", [
    {"sign.py": PYTHON + "def usage():\n    raise SystemExit(0)\n", "test_sign.py": (
        "import pytest, sign\ndef test_usage():\n    assert pytest.raises(SystemExit, sign.usage).value.code == 0\n"
        "def test_down():\n    assert sign.sign(-4) == -1\n")},
    {"sign.h": "constexpr int sign(int n) { return (n > 0) - (n < 0); }\n",
     "driver.txt": '#include <cassert>\n#include <cstdio>\n#include "sign.h"\n'
                   'int main() { assert(sign(-4) == -1); puts("passed"); }\n',
     "Makefile": "test:\n\tg++ -x c++ driver.txt && ./a.out\n"}], ids=["expected exit", "nowhere to exit"])
def test_it_does_not_ask_about_tests_that_no_exit_passes(tmp_path, course):
    assert "only exits" not in imported(tmp_path, course)


@pytest.mark.parametrize("ending, status", [
    ("game.main()  # a smoke test (it must not crash)", 0), ("game.main([], -1, seed={1: (2,)})", 0),
    ("game.main(\n    1,\n)", 0), ("game.leave()", 0), ("game.main()\nassert False", 1), ("print(game.main())", 1),
    ("game.main(); print()", 1), ("checks.all_of_them()", 1), ("eval('game.main()')", 1)])
def test_an_exit_passes_a_python_test_only_in_its_final_call(tmp_path, ending, status):
    write(tmp_path, {"game.py": "import ui\ndef main(*_, **__):\n    exit()\ndef leave():\n    ui.bye()\n",
                     "ui.py": "def bye():\n    exit()\n", "test.py": f"import checks, game\n{ending}\n",
                     "checks.py": "import game\ndef all_of_them():\n    game.main()\n    assert False\n"})
    done = run([sys.executable, "-B", ROOT / "grader/assets/import/ending/ending.py", tmp_path / "test.py"], status)
    assert ("exited before the test had finished" in done.stderr) == bool(status)


# Each has the solution, and a recipe that prints nothing but its {}.
SILENT_RECIPES = {
    "python": ({"sign.py": PYTHON}, """python3 -c 'import sign; assert sign.sign(-4) == -1; {}'""", 'print("passed")'),
    "c": (LIBRARY, """echo 'int main(void) {{ assert(sign(-4) == -1); {} }}' | """
                   "cc -include assert.h -include stdio.h -include sign.h -xc - sign.c && ./a.out", 'puts("passed");'),
    "java": ({"Sign.java": "// A class { of one.\nclass Sign { static int of(int n) { return Integer.signum(n); } }"},
             """echo 'class T {{ public static void main(String[] a) {{ assert Sign.of(-4) == -1; {} }} }}' >T.java"""
             " && javac T.java Sign.java && java -ea T", 'System.out.println("passed");')}


@pytest.mark.slow
@pytest.mark.parametrize("language", SILENT_RECIPES)
def test_it_asks_about_a_silent_target_that_an_exit_would_pass_until_it_prints(tmp_path, language):
    solution, recipe, verdict = SILENT_RECIPES[language]
    name, head = ("test.sh", "set -e; test -f sign.py\n") if language == "python" else ("Makefile", "test:\n\t")
    silent, printing = ({**solution, name: f"{head}{recipe.format(end)}\n"} for end in ("", verdict))
    assert "only exits with 0 passes" in imported(tmp_path / "silent", silent, status=1)
    imported(tmp_path, printing)
    assert score(tmp_path, solution)[0] > 0


@pytest.mark.slow
def test_a_test_that_has_grown_is_hidden_and_the_starters_earns_nothing(tmp_path):
    imported(tmp_path, {"solution/sign.py": PYTHON, "solution/test_sign.py": PYTEST.replace("-4", "-77123"),
                        "starter/sign.py": "def sign(n):\n    pass\n",
                        "starter/test_sign.py": PYTEST.split("def test_down")[0]})
    assay("handout", tmp_path / "kit", "--rubric", tmp_path / "hw", status=0)
    assert not any("77123" in path.read_text() for path in (tmp_path / "kit").rglob("*test*") if path.is_file())
    assert score(tmp_path, {"sign.py": PYTHON_WRONG}) == (1, 2)


@pytest.mark.slow
@pytest.mark.parametrize("course", [
    {"sign.py": PYTHON, "test_sign.py": PYTEST + "# BEGIN HIDDEN TESTS\nassert sign(77123) == 1\n# END HIDDEN TESTS\n"},
    {"sign.py": PYTHON, "test_sign.py": PYTEST.replace("-4", "-77123"),
     "task-info.yaml": "files: [{name: test_sign.py, visible: false}]"},
    {"sign.py": "print(int(input()) * 2)\n", "tests/1.in": "77123\n", "tests/1.out": "154246\n",
     "task-info.yaml": "files: [{name: tests/1.out, visible: false}]"},
    {"sign.cpp": SIGN, "sign_test.cpp": "#include <gtest/gtest.h>\nint sign(int);\n// BEGIN STRIP\n"
                                        "TEST(Sign, Up) { EXPECT_EQ(sign(77123), 1); }\n// END STRIP\n"},
    {name: text.replace("down", "hiddenDown") for name, text in COURSES["junit on the class path"][0].items()}],
    ids=["comments", "manifest", "cases", "suite", "launcher"])
def test_a_test_that_the_course_marks_as_withheld_is_hidden(tmp_path, course):
    imported(tmp_path, course)
    assay("handout", tmp_path / "kit", "--rubric", tmp_path / "hw", status=0)
    assert {each.get("visibility") for each in rubric(tmp_path)["problems"][0]["criteria"]} == {"hidden"}
    assert not any("77123" in path.read_text() for path in (tmp_path / "kit").rglob("sign_test*"))
    assert not list((tmp_path / "kit").rglob("test_sign.py"))


@pytest.mark.slow
def test_a_starter_whose_only_fault_is_undefined_behaviour_earns_nothing(tmp_path):
    program = '#include <stdio.h>\nint main(void) {{ char word[{}]; scanf("%s", word); puts(word); }}\n'.format
    said = imported(tmp_path, {"solution/echo.c": program(99), "skel/echo.c": program(4), "1.in": "four"})
    assert "earns no share" in said
    assert score(tmp_path, {"echo.c": program(4).replace("char", "int unused = 1; char")}) == (0, 1)
    assert score(tmp_path, {"echo.c": program(9).replace("scanf", 'printf("Enter a word: "); scanf')}) == (0.9, 1)


@pytest.mark.slow
def test_a_kit_works_when_every_test_is_hidden(tmp_path):
    said = imported(tmp_path, {"sign.py": PYTHON, "test_sign.py": PYTEST.replace("test_down", "test_hidden_down")})
    assert "All of test_sign.py is hidden" in said
    kit = tmp_path / "kit"
    assay("handout", kit, "--rubric", tmp_path / "hw", status=0)
    assert check(program=kit / "assay", cwd=kit)["score"] == 0
    assert not list(kit.rglob("test_sign.py"))


@pytest.mark.slow
def test_a_program_gets_the_shares_and_input_like_that_of_its_cases(tmp_path):
    larger = "a, b = map(int, input().split())\nprint({})\n"
    pairs = ["3 9", "14 2", "-5 7", "8 -1", "20 11", "-9 -3", "0 6", "12 5"]
    imported(tmp_path, {"larger.py": larger.format("max(a, b)"),
                        **{f"tests/{at}.in": pair + "\n" for at, pair in enumerate(pairs)}})
    program = rubric(tmp_path)["problems"][0]["program"]
    assert (rubric(tmp_path)["near_miss"], program["prompts"], program["undefined_behaviour"]) == ("60%", "90%", "50%")
    work = write(tmp_path / "work", {"larger.py": larger.format("a if a > b else b if b > a else 'tie'")})
    scores = {name: each["score"] for name, each in criteria(check(work, "--rubric", tmp_path / "hw")).items()}
    assert scores == {"larger.cases": 8, "larger.generated": 0}
    assert [each["points"] for each in rubric(tmp_path)["problems"][0]["criteria"]] == [8, 1]


@pytest.mark.parametrize("more, status, said", rest_slow([
    ({"test_more.py": "import not_a_module\n" + PYTEST}, 1, "needs the Python module not_a_module"),
    ({"test_sign.py": PYTEST.replace("== -1", "== 5")}, 1, "The solution fails"),
    ({"sign.py": PYTHON + "def unused(n):\n" + "    n += 1\n" * 5}, 1, "run only 1 of the 6 statements"),
    ({"sign.py": "def sign(n:\n"}, 2, "none of its tests can be run")]))
def test_checks_that_miss_the_task_are_a_fault(tmp_path, more, status, said):
    assert said in imported(tmp_path, {"sign.py": PYTHON, "test_sign.py": PYTEST, **more}, status=status)


@pytest.mark.slow
def test_of_the_data_beside_the_folder_students_get_what_a_test_reads(tmp_path):
    write(tmp_path, {"inputs/n.txt": "-4", "inputs/marks.txt": "9"})
    said = imported(tmp_path, {"sign.py": PYTHON,
                               "test_sign.py": PYTEST.replace("-4", "int(open('../inputs/n.txt').read())")})
    given, left_out = said.split("Left out;")
    assert "inputs/n.txt" in given and "marks.txt" not in given and "marks.txt" in left_out
    assert score(tmp_path, {"sign.py": PYTHON}) == (2, 2)


@pytest.mark.slow
def test_a_starter_that_does_not_compile_is_a_fault(tmp_path):
    course = {"solution/sign.c": SIGN, "starter/sign.c": "}", "starter/sign.h": LIBRARY["sign.h"],
              "tests/test_sign.c": HEAD + "int main(void) { assert(sign(-4) == -1); }"}
    assert "With the starter, " in imported(tmp_path, course, status=1)


@pytest.mark.slow
def test_processes_are_allowed_only_if_the_solution_starts_one(tmp_path):
    program = "#include <stdio.h>\n#include <sys/wait.h>\n#include <unistd.h>\nint main(void) {{ {} puts(\"done\"); }}"
    for name, work, limits in [("forks", "if (fork() == 0) _exit(0); wait(NULL);", {"processes": 64}),
                               ("alone", "", None)]:
        imported(tmp_path / name, {"p.c": program.format(work), "1.in": ""})
        assert rubric(tmp_path / name).get("limits") == limits
