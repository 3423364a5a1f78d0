"""No shortcut changes a mark."""

import shutil

import pytest

from support import (HEAD, PASCAL, assay, cache_without_evidence, check, criteria, grades, java_choose, result_of,
                     sample, write)


def test_the_plain_compile_gives_every_sample_the_same_marks():
    """Samples declare their marks, so passing both ways means the same marks both ways."""
    assay("verify", "--no-shortcuts", status=0)


def test_a_precompiled_header_changes_neither_steps_nor_what_compiles(tmp_path):
    cache = cache_without_evidence(tmp_path / "cache")
    for folder in cache.glob("v1/store/header-*"):
        shutil.rmtree(folder)

    def steps_of(code):
        result = check(write(tmp_path / "work", {"mile.cpp": code}), "--only", "mile", cache=cache)
        return [each.get("steps") for each in criteria(result).values()]

    code = "#include <iostream>\n" + sample("mile/map_memo.cpp")
    plain = steps_of(code)
    assert all(plain) and not list(cache.glob("v1/store/header-*"))
    assert [steps_of(code + f"// {number}\n") for number in range(3)] == 3 * [plain]
    assert list(cache.glob("v1/store/header-*")) and not list(cache.glob("v1/store/header-*/unsettled.txt"))
    assert not any(steps_of(code + "std::set<int> notIncluded;\n"))


def test_a_prebuilt_table_gives_way_to_the_students_own_order(tmp_path):
    code = HEAD + """#include <set>
template <> struct std::less<int> { bool operator()(int a, int b) const { return a > b; } };
long long choose(int n, int k) {
    std::set<int> both;
    both.insert(0), both.insert(k);
    return both.count(0) && *both.begin() == k ? 1 : -1;
}
"""
    assert criteria(check(write(tmp_path, {"choose.cpp": code}), "--only", "choose"))["choose.edges"]["score"] == 0.5


def test_a_prebuilt_table_does_not_stand_in_for_its_header(tmp_path):
    code = HEAD + f"std::set<int> seen;\nlong long choose(int n, int k) {{ {PASCAL} }}\n"
    edges = criteria(check(write(tmp_path, {"choose.cpp": code}), "--only", "choose"))["choose.edges"]
    assert "does not compile" in edges["message"]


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
