"""One slip costs one slip, and code that builds on its author's system builds here."""

import shutil

import pytest

from support import (CACHE, ROOT, assay, check, criteria, edit, grades, rest_slow, result_of, run, sample,
                     small_assignment, write)

LARGEST = (ROOT / "examples/starter/reference/largest.cpp").read_text()
SUM = """#include <stdio.h>
int main(void) {
    int count, value, total = 0;
    scanf("%d", &count);
    for (int at = 0; at < count; at++) {
        scanf("%d", &value);
        total += value;
    }
    if (count < 0) total = total * 2 + 1;
    printf("Total: %d.\\n", total);
    return 0;
}
"""
SUM_IN_JAVA = """import java.util.Scanner;
public class Sum {
    static int add(Scanner input, int left) {
        if (left == 0) return 0;
        int value = input.nextInt();
        return value + add(input, left - 1);
    }
    public static void main(String[] arguments) {
        Scanner input = new Scanner(System.in);
        System.out.println("Total: " + add(input, input.nextInt()) + ".");
    }
}
"""


def changed(text, old, new):
    assert old in text
    return text.replace(old, new, 1)


def with_near_misses(assignment):
    edit(assignment / "rubric.yaml", "format: 1\n", "format: 1\nnear_miss: 60%\n")
    return assignment


def program(folder, file, visibility="visible"):
    return write(folder, {
        "rubric.yaml": f"format: 1\nnear_miss: 60%\nproblems:\n- id: sum\n  files: [{file}]\n  program: true\n"
                       f"  criteria: [{{id: all, points: 5, checks: 'cases/*', visibility: {visibility}}}]\n",
        "testcases/sum/cases/one.in": "1 7\n", "testcases/sum/cases/one.ans": "Total: 7.\n",
        "testcases/sum/cases/three.in": "3 1 20 300\n", "testcases/sum/cases/three.ans": "Total: 321.\n"})


def marked(assignment, files, *arguments, **options):
    work = write(assignment.parent / "work", files)
    return check(work, "--rubric", assignment, *arguments, **options)["problems"][0]


@pytest.mark.parametrize("old, new, slip, line", [
    ("at < count", "at < count - 1", "a stray `- 1`", 5),
    ("total = 0;", "total;", "a variable has no first value", 3),
    ("+= value", "+= count", "one name in place of another", 7),
    ("Total: %d.", "total: %d.", "a printed text is slightly off", 10),
    ("%d.", "%d", "a printed text is slightly off", 10),
    ("total += value;", "total += value", "a missing `;`", 7),
    ("value;\n    }", "value;", "a missing `}`", 7)])
def test_one_slip_in_c_gets_the_share(tmp_path, old, new, slip, line):
    problem = marked(program(tmp_path / "hw", "sum.c"), {"sum.c": changed(SUM, old, new)})
    assert (problem["score"], problem["near_miss"]["edit"], problem["near_miss"]["line"]) == (3, slip, line)
    assert "flags" not in problem


@pytest.mark.parametrize("old, new, slip", rest_slow([
    ("left == 0", "left == 1", "a constant is wrong"),
    ("nextInt();\n", "nextInt()\n", "a missing `;`")]))
def test_one_slip_in_java_gets_the_share(tmp_path, old, new, slip):
    problem = marked(program(tmp_path / "hw", "Sum.java"), {"Sum.java": changed(SUM_IN_JAVA, old, new)})
    assert (problem["score"], problem["near_miss"]["edit"]) == (3, slip)


@pytest.mark.parametrize("old, new", [("total = 0", "total = 1"), ("&count);", "&count)")])
def test_two_slips_get_the_share_squared(tmp_path, old, new):
    wrong = changed(changed(SUM, "Total", "total"), old, new)
    problem = marked(program(tmp_path / "hw", "sum.c"), {"sum.c": wrong})
    assert (problem["score"], problem["near_miss"]["other_places"]) == (1.8, [{"file": "sum.c", "line": 10}])


@pytest.mark.slow
def test_three_slips_are_no_near_miss_and_not_compiling_is_flagged(tmp_path):
    wrong = changed(changed(SUM, "+= value", "-= value"), "Total", "total")
    assignment = program(tmp_path / "hw", "sum.c")
    assert marked(assignment, {"sum.c": changed(wrong, "at = 0", "at = 1")})["score"] == 0
    problem = marked(assignment, {"sum.c": changed(wrong, "&count);", "&count)")})
    assert (problem["score"], problem["flags"]) == (
        0, ["gets no points, because it does not compile or the checks cannot call it"])


def test_one_slip_in_several_places_is_one_slip(tmp_path):
    assignment = program(tmp_path / "hw", "sum.c")
    problem = marked(assignment, {"sum.c": changed(changed(SUM, "&count);", "&count)"), "+= value;", "+= value")})
    assert (problem["score"], problem["near_miss"]["edit"]) == (3, "a missing `;`")
    shown = SUM.replace('printf("Total: %d.\\n", total);', "show(total);").replace("int main", """
void small(int n) { printf("Totl: %d.", n); }
void show(int n) { if (n < 9) small(n); else printf("Totl: %d.", n); }
int main""")
    assert marked(assignment, {"sum.c": shown})["score"] == 3


@pytest.mark.slow
def test_one_slip_in_several_places_in_java(tmp_path):
    wrong = changed(SUM_IN_JAVA, 'System.out.println("Total: " + add(input, input.nextInt()) + ".");', """
        int sum = add(input, input.nextInt());
        if (sum < 9) System.out.println("total: " + sum + ".");
        else System.out.println("total: " + sum + ".");""")
    assert marked(program(tmp_path / "hw", "Sum.java"), {"Sum.java": wrong})["score"] == 3


def test_an_edit_must_agree_with_the_reference_beyond_the_cases(tmp_path):
    head = '#include <stdio.h>\nint main() { int a, b, c; scanf("%d %d %d", &a, &b, &c);\n'
    lucky = {"sum.c": head + 'if (a > b && a >= c) printf("%d", a);\n'
                             'else if (b - a > 0 && b / c / 2) printf("%d", b);\n'
                             'else if (c / b / 2) printf("%d", c); }'}
    assignment = program(tmp_path / "hw", "sum.c")
    shutil.rmtree(assignment / "testcases/sum/cases")
    for name, numbers in enumerate(["6 6 1", "8 2 8", "1 7 3", "1 2 9"]):
        write(assignment / "testcases/sum/cases", {f"{name}.in": numbers, f"{name}.ans": max(numbers.split())})
    assert marked(assignment, lucky)["score"] == 3
    write(assignment, {"reference/sum.c": head + 'if (b > a) a = b; printf("%d", c > a ? c : a); }'})
    # The tie is the only fault that the cases show, and the halving is a second one.
    problem = marked(assignment, lucky)
    assert problem["score"] == 1.8 and "/ 2" in problem["near_miss"]["diff"]


def test_no_edit_takes_its_text_from_a_hidden_case(tmp_path):
    problem = marked(program(tmp_path / "hw", "sum.c", "hidden"), {"sum.c": changed(SUM, "%d.", "%d")})
    assert "near_miss" not in problem


def test_a_stub_is_no_near_miss_even_one_edit_from_right(tmp_path):
    assignment = write(program(tmp_path / "hw", "sum.c"), {
        "student_template/sum.c": changed(SUM, "at = 0", "at = 1")})
    assert marked(assignment, {"sum.c": changed(SUM, "at = 0", "at = 1") + "// Not begun.\n"})["score"] == 0


def test_a_search_is_cached_and_a_right_answer_has_none(tmp_path):
    assignment = program(tmp_path / "hw", "sum.c")

    def searches_after(text):
        marked(assignment, {"sum.c": text}, cache=tmp_path / "cache")
        return {note: note.stat().st_ino for note in tmp_path.glob("cache/v1/store/near-miss-*") if note.stat().st_size}
    assert searches_after(SUM) == {}
    first = searches_after(changed(SUM, "+=", "-="))
    edit(assignment / "rubric.yaml", "points: 5", "points: 10")
    assert len(first) == 1 and searches_after(changed(SUM, "+=", "-=")) == first


def test_a_class_keeps_the_edit_from_students_until_it_is_due(starter, tmp_path):
    with_near_misses(starter)
    write(tmp_path / "class/ann", {"largest.cpp": changed(LARGEST, "std::max", "std::min")})
    grade = ("grade", tmp_path / "class", "-o", tmp_path / "out", "--rubric", starter)
    assert "ann: `min` in place of `max`, at largest.cpp:9" in assay(*grade, status=0).stdout
    found = result_of(tmp_path / "out", "ann")["problems"][0]["near_miss"]
    assert (found["line"], found["edit"]) == (9, "`min` in place of `max`")
    assert found["diff"].splitlines()[1] == "+ for (const int value : values) best = std::max(best, value);"
    assert grades(tmp_path / "out")["ann"]["total"] == "3"
    sent = (tmp_path / "out/mail-merge.csv").read_text()
    assert "largest.cpp:9" in sent and "std::max" not in sent + (tmp_path / "out/feedback/ann.html").read_text()
    edit(starter / "rubric.yaml", "format: 1\n", "format: 1\nlate: {due: 2020-01-01 00:00, time_zone: UTC}\n")
    assay(*grade, status=0)
    assert "std::max" in (tmp_path / "out/mail-merge.csv").read_text()


@pytest.mark.slow
def test_a_rare_slip_is_found_by_a_check_that_counts_its_cases(tmp_path):
    right = "int f(int n) { return n % 7 == 6 ? n + 2 : n; }\n"
    small_assignment(tmp_path, "int f(int n);\n", right, """TEST(P, Counted) {
        int cases = 0;
        forCases(60, [&] { const int n = *rc::gen::inRange(0, 100); ++cases; expectEqual(student::f(n), f(n)); });
        expectEqual(cases, 60); }""")
    edit(tmp_path / "rubric.yaml", "format: 1\n", "format: 1\nnear_miss: 60%\n")
    work = write(tmp_path / "work", {"p.cpp": changed(right, "n + 2", "n - 2")})
    assert check(work, cwd=tmp_path)["score"] == 0.6


def test_a_kit_never_searches(starter, tmp_path):
    assay("handout", tmp_path / "kit", "--rubric", with_near_misses(starter), status=0)
    write(tmp_path / "kit", {"largest.cpp": changed(LARGEST, "std::max", "std::min")})
    said = run(["./assay", "check", "--cache-dir", CACHE], 1, cwd=tmp_path / "kit").stdout
    assert "Near miss" not in said and "0 / 4" in said


@pytest.mark.slow
def test_a_suite_finds_near_misses_too(tmp_path):
    assignment = with_near_misses(shutil.copytree(ROOT / "examples/suite", tmp_path / "hw"))
    files = {name: (assignment / "reference" / name).read_text() for name in ("fraction.hpp", "fraction.cpp")}
    files["fraction.cpp"] = changed(files["fraction.cpp"], "denominator == 0", "denominator = 0")
    problem = marked(assignment, files, "--only", "fraction")
    assert (problem["score"], problem["near_miss"]["edit"]) == (3, "`=` in place of `==`")


@pytest.mark.parametrize("old, new, said", [
    ("format: 1\n", "format: 1\nnear_miss: 100%\n", "must not get all the points"),
    ("format: 1\n", "format: 1\nnear_miss: most\n", "from 0% to 100%"),
    ('negative?"', 'negative?", hint_requires: empty', "'empty' is not an earlier criterion"),
    ('negative?"', 'negative?", hint_for: wrong_answer', "did you mean 'wrong-answer'?")])
def test_a_bad_share_or_kind_is_refused(starter, old, new, said):
    edit(starter / "rubric.yaml", old, new)
    assert said in assay("check", starter / "reference", "--rubric", starter, status=2).stderr


def test_a_program_from_turbo_c_runs(tmp_path):
    text = changed(changed(SUM, "int main(void) {", "#include <conio.h>\nvoid main() {\nclrscr();"),
                   "return 0;", "getch();\nreturn;")
    problem = marked(program(tmp_path / "hw", "sum.cpp"), {"sum.cpp": text})
    assert problem["score"] == 5 and len(problem["notes"]) == 2


def test_a_program_from_visual_studio_runs(tmp_path):
    text = changed(SUM, "#include <stdio.h>\nint main(void) {", '#include "stdafx.h"\nint _tmain(int n, _TCHAR* v[]) {')
    problem = marked(program(tmp_path / "a", "sum.c"), {"sum.c": changed(text, "return 0;", "return fflush(stdout);")})
    assert problem["score"] == 5 and "near_miss" not in problem


@pytest.mark.parametrize("rest", [
    '#include <cstdio>\nint main() { int n; scanf_s("%d", &n); return largest({n}); }\n',
    "#include <conio.h>\nstatic void key() { _getch(); }\nvoid leave() { key(); }\nint main() { leave(); }\n"])
def test_windows_costs_nothing_where_only_main_leads(starter, rest):
    problem = marked(starter, {"largest.cpp": LARGEST + rest})
    assert problem["score"] == 5 and "needs Windows" in problem["notes"][-1]


@pytest.mark.slow
def test_dropping_a_statement_that_does_not_compile_is_flagged(starter):
    needs_it = "#include <windows.h>\n" + changed(LARGEST, "return best;", "Beep(1, 1);\nreturn best;")
    result = check(write(starter.parent / "work", {"largest.cpp": needs_it}), "--rubric", with_near_misses(starter))
    assert result["problems"][0]["score"] == 3 and "may on the student's system" in str(result)


@pytest.mark.slow
def test_switching_off_a_memo_that_main_fills_is_no_near_miss(tmp_path):
    problem = check(write(tmp_path, {"choose.cpp": """#include <cstring>
long long memo[70][70];
long long choose(int n, int k) {
    if (k == 0 || k == n) return 1;
    if (memo[n][k] != -1) return memo[n][k];
    return memo[n][k] = choose(n - 1, k - 1) + choose(n - 1, k);
}
int main() { std::memset(memo, -1, sizeof memo); }
"""}), "--only", "choose")["problems"][0]
    assert "near_miss" not in problem and "main is not run" in problem["advice"][0]["message"]


def test_windows_is_forgiven_only_in_main_and_errors_keep_their_suggestions(starter):
    needs_it = "#include <windows.h>\n" + changed(LARGEST, "return best;", "Beep(1, 1);\nreturn best;")
    assert marked(starter, {"largest.cpp": needs_it})["score"] == 0
    unincluded = changed(LARGEST, "return best;", "std::list<int> all;\nreturn best;")
    assert "#include <list>" in marked(starter, {"largest.cpp": unincluded})["diagnostics"][0]["message"]


def test_a_forbidden_header_is_not_included_for_the_student(starter):
    edit(starter / "rubric.yaml", "    criteria:", "    forbid: {headers: [numeric]}\n    criteria:")
    code = changed(LARGEST, "return best;", "return best + std::gcd(0, 0);")
    assert marked(starter, {"largest.cpp": code})["score"] == 0


def test_steep_growth_names_its_line_under_a_heavier_one(tmp_path):
    code = sample("mile/cubic_behind_a_big_table.cpp")
    growth = criteria(check(write(tmp_path, {"mile.cpp": code}), "--only", "mile.growth"))["mile.growth"]
    assert "end" in code.splitlines()[growth["location"]["line"] - 1]


def test_a_huge_table_is_all_zeros_after_memset(starter):
    code = "#include <cstring>\nchar table[64 << 20];\n" + changed(LARGEST, "return best;", """
        const unsigned places[] = {1, 4095, 5000, 32 << 20, sizeof table - 2};
        for (unsigned place : places) table[place] = 1;
        table[0] = table[sizeof table - 1] = 1;
        std::memset(table + 1, 0, sizeof table - 2);
        for (unsigned place : places) best -= table[place];
        return table[0] + table[sizeof table - 1] == 2 ? best : 0;""")
    assert marked(starter, {"largest.cpp": code})["score"] == 5
    outside = changed(code, "0, sizeof table - 2", "0, sizeof table + values.size()")
    assert marked(starter, {"largest.cpp": outside})["criteria"][0]["kind"] == "memory-error"
