"""Code that lacks, or declares differently, what the checks call."""

import re
import shutil

import pytest

from support import ROOT, check, check_answer, rest_slow, run, small_assignment, write

DECLARATIONS = """
struct Shape { virtual int sides(); };
int helper(int n);
int fRight(int n);
int fAbsent(int n);
int fCalls(int n);
int fReads(int n);
int fWrites(int n);
int fVirtual(int n);
"""
USERS = """int fRight(int n) { return n; }
int fCalls(int n) { return helper(n); }
namespace own { extern int counts[4]; }
int fReads(int n) { return own::counts[1] + n; }
int fWrites(int n) { return own::counts[2] = n; }
int fVirtual(int n) { Shape* shape = new Shape; return shape->sides() + n; }
"""
REST = """int helper(int n) { return n; }
int own::counts[4];
int Shape::sides() { return 0; }
int fAbsent(int n) { return n; }
"""


def test_an_undefined_symbol_costs_only_the_checks_that_reach_it(tmp_path):
    names = ["Right", "Absent", "Calls", "Reads", "Writes", "Virtual"]
    assignment = small_assignment(tmp_path, DECLARATIONS, USERS + REST, "".join(
        f"TEST(P, {name}) {{ expectEqual(student::f{name}(1), 1); }}\n" for name in names))
    found = check_answer(assignment, USERS)
    assert found.pop("Right")["status"] == "passed"
    for name, wanted, line in [("Absent", "fAbsent", None), ("Calls", "helper", 3), ("Reads", "counts", 5),
                               ("Writes", "counts", 6), ("Virtual", "Shape", 7)]:
        assert found[name]["kind"] == "interface" and wanted in found[name]["message"]
        assert found[name].get("location", {}).get("line") == line, name


# The reference and the answer share this binding, so `mode` picks what a student's header would.
SWITCHED = """#pragma once
#include <vector>
#include "assay/bind.hpp"
#include "p.hpp"
struct Point { int x, y; };
inline int f(Point point) { return point.x; }
#ifdef ASSAY_RUNNER
struct Wider { int x, y, z; };
struct Narrower { signed char x, y; };
struct Longer { long x, y; };
inline int declared(Point point) { return point.x; }
inline int wider(Wider point) { return point.x; }
inline int narrower(Narrower point) { return point.x; }
inline long longer(const Longer& point) { return point.x; }
inline long longer(double) { return 0; }
ASSAY_BIND(declared);
ASSAY_BIND(wider);
ASSAY_BIND(narrower);
ASSAY_BIND_OVERLOAD(longer, (const Longer& point));
ASSAY_BIND_MISSING(gone);
extern "C" void assay_bound_f(const char* bytes, std::size_t size) {
    void (*entries[])(const char*, std::size_t) = {
        assay_bound_declared, assay_bound_longer, assay_bound_wider, assay_bound_narrower, assay_bound_gone};
    entries[mode](bytes, size);
}
#else
ASSAY_BIND_OVERLOAD(f, (Point point));
#endif
"""


def test_a_signature_may_change_only_in_ways_that_travel_alike(tmp_path):
    assignment = small_assignment(tmp_path, "extern int mode;\n", "int mode = 0;\n",
                                  "TEST(P, One) { expectEqual(student::f({300, 2}), 300); }",
                                  **{"testcases/p/binding.hpp": SWITCHED})
    longer, wider, narrower = (check_answer(assignment, f"int mode = {mode};")["One"] for mode in range(1, 4))
    assert longer["status"] == "passed"
    for changed in (wider, narrower):
        assert (changed["kind"], changed["message"]) == (
            "interface", "the parameters of f, its result or one of their structs differ from what "
            "the assignment declares")
    write(assignment / "work", {"p.cpp": "int mode = 4;"})
    assert "does not define gone" in check("work", cwd=assignment)["problems"][0]["obstacle"]


@pytest.mark.parametrize("standard", ["c++17", "c++20"])
@pytest.mark.parametrize("compiler", rest_slow(["g++", "clang++"]))
def test_a_binding_compiles_in_each_standard(tmp_path, compiler, standard):
    if not shutil.which(compiler):
        pytest.skip(f"there is no {compiler}")
    write(tmp_path, {"more.cpp": """#include <algorithm>
#include "binding.hpp"
using namespace std;
struct Tree { optional<int> value; vector<Tree> children; };
struct Two { optional<Tree> tree; array<int, 2> pair; string name; };
static_assert(assay::shapes::fieldCount<Tree>() == 2 && assay::shapes::fieldCount<Two>() == 3);
Tree grow(Two& two) noexcept;
int count(const vector<int>& values, int n);
void count(int);
template <class T> T doubled(T value) { return value + value; }
ASSAY_BIND(grow);
ASSAY_BIND_OVERLOAD(count, (const std::vector<int>& values, int n));
ASSAY_BIND_OVERLOAD(doubled, (int value));
ASSAY_BIND_MISSING(gone);
"""})
    types = ROOT / "grader/tests/every_type"
    run([compiler, f"-std={standard}", "-pedantic-errors", "-fsyntax-only", "-DASSAY_RUNNER", f"-I{ROOT}/grader/sdk",
         f"-I{types}/student_template", f"-I{types}/testcases/types", tmp_path / "more.cpp"], 0)


@pytest.mark.parametrize("enum, file", [("Ending", "Stop"), ("Event", "Console"), ("Isolation", "Runner")])
def test_the_java_runner_has_the_protocols_numbers(enum, file):
    header = re.sub(r"//.*", "", (ROOT / "grader/sdk/assay/protocol.hpp").read_text())
    members = re.findall(r"(\w+)(?: = (\d+))?,", re.search(rf"enum (?:class )?{enum}\b.*?{{(.*?)}}", header, re.S)[1])
    numbers = {re.sub(r"(?<=.)(?=[A-Z])", "_", name).upper(): int(value or at)
               for at, (name, value) in enumerate(members)}
    java = (ROOT / f"grader/runner/java/assay/{file}.java").read_text()
    copies = {name: int(value) for name, value in re.findall(r"static final int (\w+) = (\d+);", java)}
    assert copies and copies.items() <= numbers.items()
