"""Whatever else a course's folder holds, `import` and `handout` give students none of it."""

import random

import pytest

from support import assay, check, contents, edit, rest_slow, write

STRAYS = ["solutions.pdf", "README.md", "notes/marking.txt", "marks.csv", "old/twice.c.txt", "data/unused.txt",
          "Makefile", "grader/scores.json", "slides.html"]
LABELS = ["hidden", "secret", "Private", "tests_hidden"]


class Course:
    """A solution's folder, with a new number wherever students must not look."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.secrets = []
        self.files = {name: f"{self.secret()}\n" for name in self.random.sample(STRAYS, 5)}
        self.hidden = self.random.choice(LABELS)

    def secret(self):
        self.secrets.append(str(self.random.randrange(10**8, 5 * 10**8)))
        return self.secrets[-1]

    def twice(self):
        helper = f"helper{self.secret()}"
        return (f"// plan {self.secret()}\n#include <stdio.h>\n#define TRICK {self.secret()}\n"
                f"{self.random.choice(['static ', ''])}int {helper}(int n) {{ return n + 0 * TRICK; }}\n\n"
                f"int twice(int n) {{\n    /* step {self.secret()} */\n    return n + {helper}(n);\n}}\n")


def program_course(seed):
    course = Course(seed)
    course.files.update({
        "twice.c": course.twice() + 'int main(void) { int n, more = 0; FILE* f = fopen("more.txt", "r");\n'
                                    'scanf("%d", &n); fscanf(f, "%d", &more); printf("%d\\n", twice(n) + more); }\n',
        "more.txt": "1", "tests/1.in": "4", f"{course.hidden}/deep/2.in": course.secret(),
        f"{course.hidden}/deep/2.files/more.txt": course.secret()})
    return course


def suite_course(seed):
    course = Course(seed)
    head = '#include <doctest/doctest.h>\n#include <fstream>\n#include "twice.h"\n'
    course.files.update({
        "twice.h": "/// Doubles n.\nint twice(int n);\n", "twice.cpp": '#include "twice.h"\n' + course.twice(),
        "main.cpp": f'#include "twice.h"\nint main() {{ return twice({course.secret()}); }}\n',
        "tests/data/open.txt": "7", "data/table.txt": course.secret(),
        "tests/open.cpp": head + f"""#define LARGE {course.secret()}
            struct Numbers {{ int small = 2; int large = {course.secret()}; }};
            TEST_CASE_FIXTURE(Numbers, "open") {{
                int n = 0; std::ifstream("../tests/data/open.txt") >> n; CHECK(twice(n + small) == 18);
            }}
            // TEST_CASE("old") {{ CHECK(twice({course.secret()})); }}
            TEST_CASE_FIXTURE(Numbers, "more" * doctest::test_suite("hidden")) {{
                CHECK(twice(large) + LARGE);
            }}\n""",
        f"{course.hidden}/table.cpp":
            head + 'TEST_CASE("table") { int n = 0; std::ifstream("../data/table.txt") >> n;\n'
            f"CHECK(twice(n) > {course.secret()} / 1000); }}\n"})
    return course


def pytest_course(seed):
    course = Course(seed)
    helper, tests = f"helper{course.secret()}", course.random.choice(["", "tests/"])
    twice = (f"# plan {course.secret()}\nfrom tricks import TRICK\n\n\ndef {helper}(n):\n    return n + 0 * TRICK\n\n\n"
             f'def twice(n):\n    """Doubles n."""\n    # step {course.secret()}\n    return n + {helper}(n)\n')
    head = "from twice import twice\n"
    course.files.update({
        "twice.py": twice, "tricks.py": f"TRICK = {course.secret()}\n", "old/twice_2019.py": twice,
        "twice_reference.py": f"def model(n):\n    return 2 * n  # {course.secret()}\n",
        "data/open.txt": "7", "data/table.txt": course.secret(),
        f"{tests}test_open.py": head + "def test_open(): assert twice(int(open('data/open.txt').read())) == 14\n",
        f"{tests}test_model.py": head + "from twice_reference import model\n"
                                        "def test_m(): assert twice(3) == model(3)\n",
        f"{tests}test_marked.py": head + f"def test_hidden_large(): assert twice({course.secret()})\n",
        f"{tests}test_values.py": f"SMALL = 2\nLARGE = {course.secret()}\n",
        f"{tests}test_small.py": head + "from test_values import SMALL\ndef test_s(): assert twice(SMALL) == 4\n",
        f"{tests}test_{course.hidden}.py": head + "from test_values import LARGE\n"
        f"def test_t(): assert twice(int(open('data/table.txt').read())) > LARGE - {course.secret()} - 10**9\n"})
    return course


def own_main_course(seed):
    course = Course(seed)
    head = '#include <stdio.h>\n#include "../twice.h"\n#include "../tests/expect.h"\n'
    course.files.update({
        "twice.h": "/// Doubles n.\nint twice(int n);\n", "twice.c": '#include "twice.h"\n' + course.twice(),
        "main.c": f'#include "twice.h"\nint main(void) {{ return twice({course.secret()}); }}\n',
        "table.txt": course.secret(),
        "tests/expect.h": '#define EXPECT(name, holds) printf("%s %s\\n", name, holds ? "passed" : "failed")\n',
        "tests/test_open.c": head + 'int main(void) { EXPECT("one", twice(1) == 2); EXPECT("two", twice(2) == 4); }',
        f"{course.hidden}/test_table.c":
            head + 'int main(void) { int n = 0; fscanf(fopen("table.txt", "r"), "%d", &n);\n'
            f'EXPECT("n{course.secret()}", twice(n) == 2 * n); EXPECT("zero", twice(0) == 0); }}'})
    return course


def command_line_course(seed):
    course = Course(seed)
    large = course.secret()
    course.files.update({
        "twice.c": course.twice() + 'int main(int count, char** words) { int n = count;\n'
                                    'fscanf(fopen(words[1], "r"), "%d", &n); printf("%d\\n", twice(n)); }\n',
        "tests/1.run": "./twice tests/1.in | cat", "tests/1.in": "4", "tests/1.out": "8\n", "tests/1.rc": "0",
        "tests/1.desc": course.secret(), "tests-out/1.out": course.secret(),
        "tests/2.run": f"./twice {course.hidden}/large.txt", f"{course.hidden}/large.txt": large,
        "tests/2.out": f"{2 * int(large)}\n", f"{course.hidden}/3.run": f"./twice tests/1.in # {course.secret()}"})
    course.secrets.append(str(2 * int(large)))
    return course


def python_program_course(seed):
    course = Course(seed)
    course.files.update({
        "twice.py": f'"""Plan {course.secret()}."""\nprint(2 * int(input()) + int(open("more.txt").read()))\n',
        "make_cases.py": f"print({course.secret()})\n", "more.txt": "1",
        **{f"tests/{n}.in": f"{n * 7 % 23}\n" for n in range(8)}, f"{course.hidden}/9.in": course.secret() + "\n"})
    return course


KINDS = (program_course, pytest_course, suite_course, own_main_course, command_line_course, python_program_course)


@pytest.mark.parametrize("make, seed", rest_slow([(make, seed) for seed in range(3) for make in KINDS]))
def test_no_planted_secret_is_in_the_kit(tmp_path, make, seed):
    course = make(seed)
    solution, assignment, kit = write(tmp_path / "solution", course.files), tmp_path / "hw", tmp_path / "kit"
    said = assay("import", solution, "-o", assignment, status=0).stdout
    assert all(name in said.split("Left out;")[1] for name in STRAYS if name in course.files)
    listed = assay("handout", kit, "--rubric", assignment, status=0).stdout
    given = contents(kit)
    assert all(name in listed for name in given if name.startswith(".assay/assignment/testcases"))
    assert [(name, secret) for name, data in given.items()
            for secret in course.secrets if secret.encode() in data] == []
    result = check(solution, "--rubric", assignment)
    assert result["score"] == result["max_score"]
    assay("check", solution, program=kit / "assay", cwd=kit, status=0)


def test_a_file_that_the_solution_misses_is_a_fault_until_it_is_meant(tmp_path):
    solution = write(tmp_path / "solution", {
        "p.c": '#include <stdio.h>\nint main(void) { puts(fopen("words.txt", "r") ? "some" : "none"); }', "1.in": ""})
    assert "looks for words.txt" in assay("import", solution, "-o", tmp_path / "hw", status=1).stdout
    assert "looks for words.txt" in assay("verify", "--rubric", tmp_path / "hw", status=1).stdout
    edit(tmp_path / "hw/rubric.yaml", "    program:", "    absent_files: [words.txt]\n    program:")
    assay("verify", "--rubric", tmp_path / "hw", status=0)


def test_no_points_go_to_a_helper_or_to_a_module_with_a_state(tmp_path):
    courses = {"own helper": "#include <stdio.h>\nint up(int c) { return c - 32; }\n"
                             "int main(void) { putchar(up(getchar())); }",
               "state in total": "static int total;\nint step(int n) { return n; }\n"
                                 "int add(int n) { return total += step(n); }\nint sum(void) { return total; }"}
    for said, code in courses.items():
        solution = write(tmp_path / "solution", {"p.c": code})
        assert said in assay("import", solution, "-o", tmp_path / "hw", status=2).stderr
