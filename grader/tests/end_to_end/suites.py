"""One small assignment, whose suite can be written in any of the three frameworks."""

from support import write

HEADER = """#pragma once
#include <string>
struct Box {
    int wrong();
    int crash();
    int hang();
    int leak();
    int quit();
    int raise();
    int count();
    int absent();
    int undefined();
    bool isFirstToWrite();
};
"""
SOURCE = """#include "box.hpp"
#include <iostream>
#include <fstream>
#include <stdexcept>
int Box::wrong() { return 1; }
int Box::crash() { return 1; }
int Box::hang() { return 1; }
int Box::leak() { static int* kept = new int(1); return *kept; }
int Box::quit() { return 1; }
int Box::raise() { return 1; }
int Box::count() { static int calls = 0; return ++calls; }
int Box::absent() { return 1; }
int Box::undefined() { return 1; }
bool Box::isFirstToWrite() { return !std::ifstream("mark") && (std::ofstream("mark") << 1); }
"""
RIGHT = {"box.hpp": HEADER, "box.cpp": SOURCE}
CALLS = {"Wrong": "wrong", "Crash": "crash", "Hang": "hang", "Leak": "leak", "Quit": "quit", "Raise": "raise",
         "Count": "count", "CountAgain": "count", "Absent": "absent", "Undefined": "undefined",
         "Write": "isFirstToWrite", "WriteAgain": "isFirstToWrite"}

# Debian 12 has version 2, and Debian 13 version 3.
INCLUDE_CATCH = ("#if __has_include(<catch2/catch.hpp>)\n#include <catch2/catch.hpp>\n"
                 "#else\n#include <catch2/catch_test_macros.hpp>\n#endif\n")

# The include, the head of a test, and an assertion of equality.
FRAMEWORKS = {
    "googletest": ("#include <gtest/gtest.h>\n", "TEST(Box, {})", "EXPECT_EQ({}, {});"),
    "catch2": ("#define CATCH_CONFIG_MAIN\n" + INCLUDE_CATCH, 'TEST_CASE("Box.{}")', "CHECK({} == {});"),
    "doctest": ("#define DOCTEST_CONFIG_IMPLEMENT_WITH_MAIN\n#include <doctest/doctest.h>\n",
                'TEST_CASE("Box.{}")', "CHECK({} == {});")}


def suite_in(framework):
    include, head, equal = FRAMEWORKS[framework]
    return include + '#include "box.hpp"\n' + "".join(
        f"{head.format(name)} {{\n    Box box;\n    {equal.format(f'box.{call}()', 1)}\n}}\n"
        for name, call in CALLS.items())


def box_assignment(folder, suite, criteria=None, files="[box.hpp, box.cpp]", **more):
    """`criteria` gives each criterion's checks, or all of its keys but id and points."""
    criteria = criteria or {name.lower(): f"checks: Box.{name}" for name in CALLS}
    return write(folder, {
        "rubric.yaml": f"format: 1\nproblems:\n- id: box\n  files: {files}\n  suite: [box_test.cpp]\n  criteria:\n"
                       + "".join(f"  - {{id: {name}, points: 1, {keys}}}\n" for name, keys in criteria.items()),
        "student_template/box.hpp": HEADER, "student_template/box.cpp": "",
        **{f"reference/{name}": text for name, text in RIGHT.items() if name in files},
        "testcases/box/box_test.cpp": suite, **more})


def with_bodies(files=RIGHT, **bodies):
    lines = files["box.cpp"].splitlines()
    for name, body in bodies.items():
        [at] = [index for index, line in enumerate(lines) if f"Box::{name}()" in line]
        lines[at] = "" if body is None else f"{lines[at].split(' {')[0]} {{ {body} }}"
    return {**files, "box.cpp": "\n".join(lines) + "\n"}
