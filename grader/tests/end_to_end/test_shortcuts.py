"""No shortcut changes a count, and so none changes a mark."""

import shutil

import pytest

from support import (HEAD, IDENTITY, JAVA_FILES, PASCAL, ROOT, assay, cache_without_evidence, check, check_answer,
                     criteria, edit, grade_all, grades, handed_in_as, java_choose, result_of,
                     small_assignment, write)


def graded_both_ways(scratch, assignment, problem, samples):
    """Each sample's name, and its results with and without shortcuts."""
    for path in samples:
        write(scratch / "class", {f"{path.stem}-{path.suffix[1:]}/{handed_in_as(path)}": path.read_text()})
    grade = ["grade", scratch / "class", "--rubric", assignment, "--only", problem, "-o"]
    assay(*grade, scratch / "quick", status=0)
    assay(*grade, scratch / "plain", "--no-shortcuts", status=0)
    return [(student, result_of(scratch / "quick", student), result_of(scratch / "plain", student))
            for student in grades(scratch / "quick")]


@pytest.mark.slow
@pytest.mark.parametrize("problem", JAVA_FILES)
def test_every_sample_gets_the_same_counts_and_report_without_shortcuts(tmp_path, assignment, problem):
    samples = (ROOT / "testcases" / problem / "samples").iterdir()
    for student, quick, plain in graded_both_ways(tmp_path, assignment, problem, samples):
        assert criteria(quick) == criteria(plain), student
        assert "obstacle" in quick["problems"][0] or any("steps" in each for each in criteria(quick).values()), student


@pytest.mark.slow
@pytest.mark.parametrize("problem, name", [("nqueens", "base_case_too_early"), ("maze", "rows_for_columns")])
def test_a_search_finds_the_same_edit_without_shortcuts(tmp_path, problem, name):
    samples = [ROOT / "testcases" / problem / "samples" / (name + suffix) for suffix in (".cpp", ".java")]
    for student, quick, plain in graded_both_ways(tmp_path, ROOT, problem, samples):
        assert quick["problems"][0]["near_miss"] == plain["problems"][0]["near_miss"], student


LIBRARY_USERS = {
    "vectors": """std::vector<std::vector<int>> rows(n, std::vector<int>(n));
                  for (auto& row : rows) row.push_back(row.at(0) + std::max<size_t>(row.size(), 1));""",
    "sets": "std::set<int> seen; for (int at = 0; at < n; ++at) seen.insert(at * 7 % n);",
    "sets-renamed": "std::set<int> less; for (int at = 0; at < n; ++at) less.insert(at * 7 % n);",
    # Whether g++ knows that these cannot throw depends on when it instantiated them.
    "strings": """std::string text(n, 'a');
                  const auto start = [](std::string& any) { return std::addressof(any[0]); };
                  for (int at = 0; at < n; ++at) text += *start(text);""",
    "addresses": """struct Node { long value; }; std::unordered_set<Node*> all; std::set<Node*> ordered;
                    for (int at = 0; at < 9 * n; ++at) ordered.insert(*all.insert(new Node).first);
                    for (Node* node : all) delete node;"""}


@pytest.mark.slow
def test_library_code_is_counted_alike_with_and_without_a_precompiled_header(tmp_path):
    assignment = small_assignment(tmp_path / "hw", "int f(int n);\n", "int f(int n) { return n; }\n", """
        TEST(P, Plain) { for (int n = 1; n < 30; ++n) expectEqual(student::f(n), n); }
        TEST(P, Measured) { measureGrowth(32, [](int n) { student::f(n); }); }""")
    cache = cache_without_evidence(tmp_path / "cache")
    check_answer(assignment, "", cache=cache)
    for folder in cache.glob("v1/store/header-*"):
        shutil.rmtree(folder)
    includes = "".join(f"#include <{name}>\n" for name in "unordered_set set algorithm vector iostream".split())

    def counts(body, *arguments):
        found = check_answer(assignment, f"{includes}int f(int n) {{ {body}\nreturn n; }}\n", *arguments, cache=cache)
        return [(each.get("steps"), each.get("growth")) for each in found.values()]

    before = counts(LIBRARY_USERS["strings"] + "// first")
    assert not list(cache.glob("v1/store/header-*"))
    for turn in range(4):
        counts(f"// {turn}")
    assert list(cache.glob("v1/store/header-*"))
    quick = {name: counts(body) for name, body in LIBRARY_USERS.items()}
    assert quick == {name: counts(body, "--no-shortcuts") for name, body in LIBRARY_USERS.items()}
    assert quick["strings"] == before and quick["sets"] == quick["sets-renamed"]
    assert all(steps for each in quick.values() for steps, _ in each)
    assert counts("std::map<int, int> notIncluded;") == [(None, None)] * 2


@pytest.mark.slow
def test_a_compiler_that_chokes_on_shortcuts_still_grades(tmp_path, starter):
    """This g++ crashes on anything precompiled, as g++ 14 does on what the plugin makes."""
    write(tmp_path, {"bin/g++": f"""#!/bin/sh
        case "$*" in *-fplugin=*) touch {tmp_path}/plugin-used ;; esac
        case "$*" in *-include*common.hpp*) echo "cc1plus: internal compiler error" >&2; exit 4 ;; esac
        case "$*" in *c++-header*) set -- -fsyntax-only "$@" ;; esac
        exec {shutil.which("g++")} "$@"
        """})
    (tmp_path / "bin/g++").chmod(0o755)
    (starter / "testcases/largest/hidden.cpp").unlink()
    edit(starter / "rubric.yaml", "Largest.Long", "Largest.Examples")
    options = ["--cxx", tmp_path / "bin/g++"]
    assert check("reference", *options, "--no-shortcuts", cwd=starter, cache=tmp_path / "cache")["score"] == 5
    assert not (tmp_path / "plugin-used").exists()
    assert check("reference", *options, cwd=starter, cache=tmp_path / "cache")["score"] == 5


@pytest.mark.parametrize("megabytes", [1, 48])
def test_a_large_table_is_zero_at_each_fresh_call_and_kept_for_a_second(tmp_path, megabytes):
    code = HEAD + f"""char table[{megabytes} << 20];
int preset[100000] = {{7}};
long long pascal(int n, int k) {{ {PASCAL.replace("choose", "pascal")} }}
long long choose(int n, int k) {{
    int dirt = preset[0]++ - 7 + preset[99999]++ + table[sizeof table - 1]++;
    for (unsigned at = 0; at < (n == 1 ? sizeof table - 1 : 9000); at += 4001) dirt += table[at]++;
    return pascal(n, k) + (dirt != 0);
}}
"""
    found = criteria(check(write(tmp_path, {"choose.cpp": code}), "--only", "choose"))
    assert [found[f"choose.{name}"]["status"] for name in ("edges", "table", "again")] == ["passed", "passed", "failed"]


@pytest.mark.slow
@pytest.mark.parametrize("loading", ["", "static final int first = new Cell().hashCode();"])
def test_java_objects_hash_alike_whatever_ran_before(tmp_path, loading):
    """The steps follow the order of a set of objects that have no hashCode of their own."""
    write(tmp_path, {"Choose.java": java_choose("""
        java.util.Set<Cell> cells = new java.util.HashSet<>();
        Cell last = new Cell();
        for (int at = 0; at < 50; at++) cells.add(last = last.copy());
        for (Cell cell : cells) if (cell == last) break;
        boolean sound = cells.contains(last) && last.hashCode() > 0 && last.hashCode() != last.copy().hashCode();
        return sound ? pascal(n, k) : -1;""", """
        static class Cell implements Cloneable {
            Cell copy() { try { return (Cell) clone(); } catch (CloneNotSupportedException never) { return null; } }
        }
        static long pascal(int n, int k) { """ + PASCAL.replace("choose", "pascal") + " }" + loading)})

    def table(*arguments):
        return criteria(check(tmp_path, *arguments, status=0))["choose.table"]

    assert table("--only", "choose") == table("--only", "choose.table", "--no-shortcuts")


@pytest.mark.slow
def test_students_share_nothing_but_the_java_compiler(tmp_path):
    helped = java_choose(PASCAL.replace("k == 0", "Helper.isZero(k)"))
    deep = java_choose(PASCAL.replace("k == 0", "(" * 3000 + "k == 0" + ")" * 3000))
    write(tmp_path / "class", {
        "1-helped/Choose.java": helped,
        "1-helped/Helper.java": "class Helper { static boolean isZero(int k) { return k == 0; } }",
        "2-forgot-the-helper/Choose.java": helped,
        "3-too-deep-for-the-server/Choose.java": deep,
        "4-plain/Choose.java": java_choose(PASCAL)})
    assay("grade", tmp_path / "class", "-o", tmp_path / "out", "--only", "choose", "--jobs", "1", status=0)
    assert [row["total"] for row in grades(tmp_path / "out").values()] == ["4", "0", "4", "4"]
    assert "does not compile" in criteria(result_of(tmp_path / "out", "2-forgot-the-helper"))["choose.edges"]["message"]


BATCHED = {
    "right": "return n;",
    "wrong-late": "return n == 77 ? 0 : n;",
    "keeps-state": "static int calls = 0; return n + calls++;",
    "prints": 'if (n == 40) puts("debug"); return n;',
    "reads": "if (n == 40) getchar(); return n;",
    "writes": 'if (fopen("mark", "r")) return -1; if (n == 40) fclose(fopen("mark", "w")); return n;',
    "writes-and-removes": 'if (remove("mark") == 0) return -1; if (n == 40) fclose(fopen("mark", "w")); return n;',
    "slow-once": "for (volatile int turn = 0; n == 40 && turn < 15000000; turn = turn + 1) {} return n;",
    "crashes": "return n == 40 ? *(volatile int*)16 : n;"}


def test_batches_change_nothing(tmp_path):
    assignment = small_assignment(tmp_path / "hw", *IDENTITY, """RC_GTEST_PROP(P, Sizes, ()) {
        const int n = *rc::gen::withSize([](int size) { return rc::gen::just(size); });
        expectEqual(student::f(n), n); }""")
    students = {name: {"p.cpp": f"#include <cstdio>\nint f(int n) {{ {body} }}\n"} for name, body in BATCHED.items()}
    quick = grade_all(assignment, students)
    assert quick == grade_all(assignment, students, "--no-shortcuts")
    assert [name for name, own in quick.items() if own["Sizes"]["score"] == 0] == ["wrong-late", "crashes"]


@pytest.mark.slow
def test_a_huge_global_table_is_guarded_like_any_other(tmp_path):
    bodies = {"right": "table[2999][999] = n; table[2998] = Row(); return table[2999][999] + table[2997][0];",
              "after": "return table[2999].data()[1000];", "before": "return table[2999].data()[-1];",
              "freed": "long* row = table[2999].data(); table.pop_back(); return *row;"}
    assignment = small_assignment(tmp_path / "hw", *IDENTITY, "TEST(P, One) { expectEqual(student::f(1), 1); }")
    found = grade_all(assignment, {f"{name}-{row}": {"p.cpp": (
        "#include <vector>\nusing Row = std::vector<long>;\nstd::vector<Row> table(3000, Row(1000));\n"
        f"int f(int n) {{ {body} }}\n").replace("3000", str(row + 1)).replace("299", str(row // 10))}
        for name, body in bodies.items() for row in (19, 2999)})
    said = {name: own["One"]["message"] for name, own in found.items()}
    assert [said[f"{name}-2999"] for name in bodies] == [said[f"{name}-19"] for name in bodies]
    assert [bool(said[f"{name}-2999"]) for name in bodies] == [False, True, True, True]


def test_blocks_that_are_freed_while_a_huge_table_loads_do_not_add_up(tmp_path):
    assignment = small_assignment(tmp_path / "hw", *IDENTITY, "TEST(P, One) { expectEqual(student::f(1), 1); }")
    edit(assignment / "rubric.yaml", "problems:", "limits: {memory_mb: 64, stack_mb: 16}\nproblems:")
    assert check_answer(assignment, """#include <vector>
        std::vector<char> table(20 << 20);
        int churn() { for (int turn = 0; turn < 100000; ++turn) std::vector<int>().reserve(1024); return 0; }
        int zero = churn();
        int f(int n) { return n + zero; }""")["One"]["status"] == "passed"


def test_an_answer_may_use_a_vector_in_a_constant_expression(tmp_path):
    assignment = small_assignment(tmp_path / "hw", *IDENTITY, "TEST(P, One) { expectEqual(student::f(1), 1); }")
    assert check_answer(assignment, """#include <vector>
        #if __cpp_lib_constexpr_vector
        static_assert(std::vector<int>(3, 1).size() == 3);
        #endif
        int f(int n) { return std::vector<int>(3, n)[2]; }""")["One"]["status"] == "passed"
