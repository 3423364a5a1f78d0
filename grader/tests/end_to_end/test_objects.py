"""Checks that use a student's class as if it were local, and the arguments of first courses."""

import json

import pytest

from support import assay, check, criteria, run, write

HEADER = """#pragma once
#include <initializer_list>
#include <ostream>
#include <stdexcept>
#include <string>
#include <vector>
namespace course {
template <class T>
class Bag {
public:
    Bag() = default;
    Bag(std::size_t count, const T& value) : items_(count, value) {}
    Bag(std::initializer_list<T> items) : items_(items) {}
    void add(const T& item) { items_.push_back(item); }
    void add(const T& item, int times) { for (; times > 0; --times) items_.push_back(item); }
    void addAll(const std::vector<T>& items) { for (const T& item : items) add(item); }
    T take() { if (items_.empty()) throw std::out_of_range("empty");
               T last = items_.back(); items_.pop_back(); return last; }
    std::size_t size() const { return items_.size(); }
    T& operator[](std::size_t at) { return items_[at]; }
    Bag operator+(const Bag& other) const { Bag both = *this; both.addAll(other.items_); return both; }
    bool operator==(const Bag& other) const { return items_ == other.items_; }
    auto begin() const { return items_.begin(); }
    auto end() const { return items_.end(); }
    friend std::ostream& operator<<(std::ostream& out, const Bag& bag) { return out << bag.size() << " items"; }
private:
    std::vector<T> items_;
};
inline Bag<int> doubled(const Bag<int>& bag) { return bag + bag; }
}
"""
BINDING = """#pragma once
#include "assay/bind.hpp"
#include "bag.hpp"
using IntBag = course::Bag<int>;
ASSAY_BIND_CLASS(IntBag, add, addAll, take, size);
ASSAY_BIND(course::doubled);
"""
CHECKS = """#include <rapidcheck/state.h>
#include "assay/check.hpp"
#include "binding.hpp"
using namespace assay;
using Bag = student::IntBag;
TEST(P, Take) { Bag a; a.add(1); a.add(2); expectEqual(a.take(), 2); }
TEST(P, Throws) { Bag a; EXPECT_THROW(a.take(), std::out_of_range); a.add(3); EXPECT_EQ(a.size(), 1); }
TEST(P, Overloads) { Bag a(2, 7); a.add(1, 3); a.addAll({4, 5}); EXPECT_EQ(a.size(), 7); }
TEST(P, Index) { Bag a{4, 5}; a[0] = 9; expectEqual(a[0], 9); EXPECT_EQ(a[1], 5); }
TEST(P, Operators) {
    const Bag a{1}, b{2};
    EXPECT_TRUE(a + b == Bag({1, 2}));
    EXPECT_TRUE(a != b);
    std::ostringstream out;
    out << student::doubled(a);
    expectEqual(out.str(), "2 items");
}
TEST(P, Copies) {
    Bag a{1, 2}, b = a;
    b.add(3);
    Bag c = std::move(b);
    b = a;
    expectEqual(std::vector<int>(c.begin(), c.end()), {1, 2, 3});
    expectEqual(b.size(), 2);
}
struct Add : rc::state::Command<std::size_t, Bag> {
    void apply(std::size_t& size) const override { ++size; }
    void run(const std::size_t& size, Bag& bag) const override { bag.add(0); RC_ASSERT(bag.size() == size + 1); }
};
RC_GTEST_PROP(P, State, ()) {
    Bag bag;
    rc::state::check(std::size_t{0}, bag, rc::state::gen::execOneOfWithArgs<Add>());
}
TEST(P, Like) { expectLikeReference<Bag>(); }
TEST(P, Growth) {
    measureGrowth(64, [](int n) {
        Bag bag;
        withoutCounting([&] { bag.add(0, n); });
        bag.size();
    });
}
"""


def assignment_with(folder, files, solution, checks, binding, stubs):
    names = [line.split("(P, ")[1].split(")")[0].split(",")[0] for line in checks.splitlines() if "(P, " in line]
    tiers = {"Growth": ", tiers: {1: 1}"}
    return write(folder, {
        "rubric.yaml": f"format: 1\nproblems:\n- id: p\n  files: {files}\n  criteria:\n" + "".join(
            f"  - {{id: {name}, points: 1, checks: P.{name}{tiers.get(name, '')}}}\n" for name in names),
        **{f"reference/{name}": text for name, text in solution.items()},
        **{f"student_template/{name}": text for name, text in stubs.items()},
        "testcases/p/binding.hpp": binding, "testcases/p/checks.cpp": checks})


def failures(assignment, folder, files, **options):
    found = criteria(check(write(folder, files), "--rubric", assignment, **options))
    assert "error" not in {each["status"] for each in found.values()}, found
    return {name[2:]: each for name, each in found.items() if each["status"] != "passed"}


def changed(text, *pairs):
    for old, new in pairs:
        assert old in text
        text = text.replace(old, new)
    return text


@pytest.fixture(scope="module")
def bag(tmp_path_factory):
    return assignment_with(tmp_path_factory.mktemp("bag"), "[bag.hpp]", {"bag.hpp": HEADER}, CHECKS, BINDING,
                           {"bag.hpp": "#pragma once\n"})


@pytest.mark.slow
def test_a_right_class_may_differ_in_its_declarations(tmp_path, bag):
    own = changed(HEADER, ("void add(const T& item) {", "void add(T item) {"), ("std::size_t size()", "int size()"),
                  ("private:", "private:\n    int spare_ = 0;"))
    assert failures(bag, tmp_path, {"bag.hpp": own}) == {}


@pytest.mark.slow
def test_a_failure_is_a_short_program(tmp_path, bag):
    wrong = {"bag.hpp": changed(HEADER, ("T last = items_.back()", "T last = items_.front()"))}
    found = failures(bag, tmp_path, wrong)
    assert set(found) == {"Take", "Like"}
    assert found["Take"]["counterexample"] == "IntBag a; a.add(1); a.add(2); a.take();"
    assert found["Take"]["message"] == "expected 2, got 1"
    assert found["Like"]["counterexample"].count(";") <= 4 and "static" not in json.dumps(found)
    assay("debug", "p.Like", tmp_path, "--rubric", bag, cwd=tmp_path, status=0)
    run([tmp_path / "debug/failing_call"], 0)


@pytest.mark.slow
def test_a_missing_member_costs_only_its_checks(tmp_path, bag):
    found = failures(bag, tmp_path, {"bag.hpp": changed(HEADER, ("T take()", "T taken()"))})
    assert set(found) == {"Take", "Throws", "Like"} and "needs take" in found["Take"]["message"]


@pytest.mark.slow
def test_growth_is_measured_for_one_operation(tmp_path, bag):
    slow = changed(HEADER, ("{ return items_.size(); }", "{ std::size_t n = 0; for (T x : items_) ++n; return n; }"))
    assert set(failures(bag, tmp_path, {"bag.hpp": slow})) == {"Growth"}


DECLARATIONS = """#pragma once
#include <stddef.h>
typedef struct Node { int value; struct Node* next; } Node;
typedef struct Tree { int key; struct Tree *left, *right; } Tree;
int sum(const int* values, int count);
void negate(int* values, size_t count);
void divide(int a, int b, int* quotient, int* rest);
void shout(char* text);
const char* firstSpace(const char* text);
Node* reversed(Node* head);
void dropFirst(Node** head);
int height(const Tree* root);
"""
C_CODE = """#include "basics.h"
#include <assert.h>
#include <stdlib.h>
#include <string.h>
int sum(const int* values, int count) { int all = 0; for (int i = 0; i < count; ++i) all += values[i]; return all; }
void negate(int* values, size_t count) { for (size_t i = 0; i < count; ++i) values[i] = -values[i]; }
void divide(int a, int b, int* quotient, int* rest) { assert(b > 0); *quotient = a / b; *rest = a % b; }
void shout(char* text) { for (; *text; ++text) if (*text >= 'a' && *text <= 'z') *text -= 32; }
const char* firstSpace(const char* text) { return strchr(text, ' '); }
Node* reversed(Node* head) { Node* done = NULL;
    while (head) { Node* n = head->next; head->next = done; done = head; head = n; } return done; }
void dropFirst(Node** head) { Node* old = *head; *head = old->next; free(old); }
int height(const Tree* t) { if (!t) return 0;
    int l = height(t->left), r = height(t->right); return 1 + (l > r ? l : r); }
"""
FUNCTIONS = ["sum", "negate", "divide", "shout", "firstSpace", "reversed", "dropFirst", "height"]
C_BINDING = ('#pragma once\n#include "assay/bind.hpp"\n#include "basics.h"\n'
             "ASSAY_BIND_LIST(Node, value, next);\nASSAY_BIND_TREE(Tree, key, left, right);\n"
             + "".join(f"ASSAY_BIND({name});\n" for name in FUNCTIONS))
C_CHECKS = '#include "assay/check.hpp"\n#include "binding.hpp"\n' + "".join(
    f"TEST(P, {name}) {{ assay::expectLikeReference(student::{name}); }}\n" for name in FUNCTIONS) + """
TEST(P, Local) {
    int quotient = 0, rest = 0, values[] = {1, 2};
    char text[] = "ab";
    student::divide(7, 2, &quotient, &rest);
    student::negate(values, 2);
    student::shout(text);
    assay::expectEqual(std::tuple(quotient, rest, values[1], std::string(text)), {3, 1, -2, "AB"});
    assay::expectEqual(student::height({2, 1, {}, 0}), 3);
}
TEST(P, Frees) { student::dropFirst({1, 2}); assay::expectNoLeak(); }
TEST(P, Judged) {
    const auto isAsOdd = assay::like_reference::judgedBy([](int got, int wanted) { return got % 2 == wanted % 2; });
    assay::expectLikeReference(isAsOdd, student::sum, std::vector{2, 3}, 2);
}
"""
C_SLIPS = changed(C_CODE, ("int i = 0; i < count; ++i) all", "int i = 1; i < count; ++i) all"),
                  ("size_t i = 0; i < count", "size_t i = 0; i <= count"), ("*text <= 'z'", "*text < 'z'"),
                  (" free(old);", ""), ("l > r ? l : r", "l"), ("return done;", "return done ? done->next : 0;"))


@pytest.fixture(scope="module")
def basics(tmp_path_factory):
    return assignment_with(tmp_path_factory.mktemp("basics"), "[basics.c]", {"basics.c": C_CODE}, C_CHECKS, C_BINDING,
                           {"basics.h": DECLARATIONS, "basics.c": ""})


def test_pointers_and_nodes_need_no_adapter_and_the_reference_is_the_oracle(tmp_path, basics):
    # What it does where the reference fails an assertion does not matter.
    assert failures(basics, tmp_path, {"basics.c": changed(C_CODE, ("assert(b > 0);", "if (b < 1) abort();"))}) == {}
    found = failures(basics, tmp_path, {"basics.c": C_SLIPS})
    assert set(found) == {"sum", "negate", "shout", "reversed", "height", "Local", "Frees"}
    assert found["sum"]["counterexample"] == "int argument1[] = {1}; sum(argument1, 1)"
    assert found["shout"]["message"] == 'expected "Z", got "z", in argument 1 after the call'
    assert found["reversed"]["counterexample"] == "reversed(assay::newNodesOf<Node>({0}))"


@pytest.mark.slow
def test_a_kit_compares_with_a_reference_that_it_does_not_hold(tmp_path, basics):
    kit = tmp_path / "kit"
    assay("handout", kit, "--rubric", basics, status=0)
    assert not [path for path in kit.rglob("*") if path.is_file() and b"head->next = done" in path.read_bytes()]
    options = {"program": kit / "assay", "cwd": kit}
    assert failures(kit / ".assay/assignment", kit, {"basics.c": C_CODE}, **options) == {}
    found = failures(kit / ".assay/assignment", kit, {"basics.c": C_SLIPS}, **options)
    assert "height" in found and found["sum"]["counterexample"].endswith("sum(argument1, 1)")


@pytest.mark.slow
def test_streams_programs_and_too_many_invalid_inputs(tmp_path):
    code = """#include <cassert>
#include "io.hpp"
void echo(std::istream& in, std::ostream& out) { for (int n; in >> n;) out << n << ';'; }
void say(int n) { std::cout << n << '\\n'; }
int picky(int n) { assert(n == 12345); return n; }
int main() { echo(std::cin, std::cout); }
"""
    assignment = assignment_with(
        tmp_path / "a", "[io.cpp]\n  program: true", {"io.cpp": code},
        """#include "assay/check.hpp"
#include "binding.hpp"
using namespace assay;
TEST(P, Echo) { expectLikeReference(student::echo); }
TEST(P, Say) { expectLikeReference({.printed = true}, student::say); }
TEST(P, Picky) { expectLikeReference(student::picky); }
TEST(P, Main) { expectLikeReference(student::io, program_run::Input{.input = "1 2"}); }
""", '#include "assay/bind.hpp"\n#include "io.hpp"\nASSAY_BIND(echo);\nASSAY_BIND(say);\nASSAY_BIND(picky);\n'
        "ASSAY_BIND_PROGRAM(io);\n",
        {"io.hpp": "#include <iostream>\nvoid echo(std::istream&, std::ostream&);\nvoid say(int);\nint picky(int);\n",
         "io.cpp": ""})
    wrong = changed(code, ("<< ';'", "<< ','"), ("cout << n", "cout << (n < 0 ? 0 : n)"))
    found = criteria(check(write(tmp_path / "work", {"io.cpp": wrong}), "--rubric", assignment))
    assert [each["status"] for each in found.values()] == ["failed", "failed", "error", "failed"]
    assert found["p.Say"]["counterexample"] == "say(-1)" and "generator" in found["p.Picky"]["message"]
