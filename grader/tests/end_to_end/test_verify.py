"""The assignments that ship are sound, and `verify` finds what is wrong with one that is not."""

import shutil

import pytest

from support import ROOT, assay, check, criteria, edit, handed_in_as, rest_slow, write


@pytest.mark.parametrize("folder", rest_slow(["examples/starter", ".", "examples/linked_list", "examples/python",
                                              "examples/shell", "examples/junit"]))
def test_shipped_assignments_are_sound(tmp_path, folder):
    assert "The assignment is sound." in assay("verify", "--rubric", folder, status=0).stdout
    for java in (ROOT / folder).glob("testcases/*/samples/*.java"):
        if java.with_suffix(".cpp").exists():
            assert_twins_agree(java, tmp_path)


def assert_twins_agree(java, scratch):
    """The same mistake in either language gets the same marks and smallest counterexample."""
    problem = java.parts[-3]
    seen = []
    for path in (java, java.with_suffix(".cpp")):
        work = write(scratch / path.suffix[1:] / problem, {handed_in_as(path): path.read_text()})
        found = criteria(check(work, "--only", problem)).values()
        calls = [each.get("call_in_checks", each["counterexample"]) for each in found
                 if each.get("counterexample") and each["kind"] != "step-limit"
                 or "recursion never" in each["message"]]
        seen.append(([each["score"] for each in found], min(calls, key=len, default=None)))
    assert seen[0] == seen[1], java


def test_all_faults_are_reported_at_once(starter):
    checks = starter / "testcases/largest/checks.cpp"
    checks.write_text(checks.read_text() + "TEST(Largest, Stray) { student::largest({1}); }\n")
    edit(starter / "rubric.yaml", ", visibility: hidden", "")
    edit(starter / "rubric.yaml", "seed:", "limits: {step_factor: 1, step_floor: 1000}\nseed:")
    edit(starter / "student_template/largest.cpp", "return 0", "return 1")
    edit(starter / "testcases/largest/samples/starts_at_zero.cpp", "score: 2", "score: 3")
    (starter / "testcases/largest/samples/first_value.cpp").unlink()
    said = assay("verify", cwd=starter, status=1).stdout
    for fault in ("Largest.Stray belongs to no criterion", "a visible check uses the reference",
                  "largest.cpp: earns 1 for largest.long", "starts_at_zero.cpp: declares 3, but gets",
                  "no sample fails largest.examples", "of a step, memory or depth limit"):
        assert fault in said


def test_an_assertion_that_forgot_the_student_is_a_fault(starter):
    edit(starter / "testcases/largest/hidden.cpp", "largest(values));",
         "largest(values));\n    assay::expectEqual(largest({-5, -2}), -2);")
    said = assay("verify", cwd=starter, status=1).stdout
    assert "testcases/largest/hidden.cpp:11: this asserts on the reference's largest" in said
    assert "1 fault found" in said


@pytest.mark.slow
def test_the_starter_is_sound_on_a_seed_whose_long_lists_are_never_all_negative(starter):
    edit(starter / "rubric.yaml", "seed: 4815162342", "seed: 506249510011")
    assay("verify", cwd=starter, status=0)


def test_a_wrong_reference_is_a_fault(starter):
    edit(starter / "reference/largest.cpp", "values.front()", "0")
    assert "the reference fails check Largest.Random on largest({-1})" in assay(
        "verify", cwd=starter, status=1).stdout


def test_survivors_are_shown_as_diffs_until_their_reason_is_recorded(starter):
    assert " 0 others survive" in assay("verify", "--mutants", cwd=starter, status=0).stdout
    edit(starter / "reference/largest.cpp", "best = std::max(best, value);",
         "{\n        if (value > best) best = value;\n    }")
    said = assay("verify", "--mutants", cwd=starter, status=1).stdout
    assert "-if (value > best) best = value;\n      +if (value >= best) best = value;" in said
    write(starter, {"testcases/equivalent_mutants.yaml": (
        "mutants:\n- {file: largest.cpp, from: if (value > best) best = value;,\n"
        "   to: if (value >= best) best = value;, reason: Equal values are alike.}\n")})
    assert "1 recorded as equivalent" in assay("verify", "--mutants", cwd=starter, status=0).stdout


@pytest.fixture
def every_type(tmp_path):
    return shutil.copytree(ROOT / "grader/tests/every_type", tmp_path / "every_type")


@pytest.mark.slow
def test_calls_carry_every_type_in_both_languages(every_type):
    assay("verify", cwd=every_type, status=0)
    found = criteria(check("student_template", cwd=every_type))
    shown = {name.split(".")[1]: (each["counterexample"], each["message"]) for name, each in found.items()}
    assert shown == {
        "floating": ("mean({0.1, 0.2})", "expected 0.15, got 0.0"),
        "structs": ('regroup({{"a\\n", Colour::Green, 3}, {"b", Colour::Red, std::nullopt}})',
                    'expected {{Colour::Red, {"b"}}, {Colour::Green, {"a\\n"}}}, got {}'),
        "tuples": ("turn({1, 'x'}, {true, false})", "expected {'x', 1, true}, got {'\\000', 0, false}"),
        "changed": ("std::vector<int> argument1 = {1, 0}; sortInPlace(argument1)",
                    "expected {0, 1}, got {1, 0}"),
        "printed": ('greet("you")', 'expected "Hello, you\\n", got ""'),
        "throws": ("mean({})", "expected it to throw std::invalid_argument, but it returned"),
        "rapidcheck": ("twice(1)", "expected 2, got 0"),
        "googletest": ("twice(4)", "expected 8, got 0")}
    java = shutil.copytree(every_type / "reference/java", every_type.parent / "java")
    edit(java / "Types.java", "orElseThrow(IllegalArgumentException::new)", "orElse(0)")
    in_java = criteria(check(java, cwd=every_type))["types.throws"]
    assert in_java["message"] == "expected it to throw IllegalArgumentException, but it returned"


@pytest.mark.slow
def test_an_unsupported_type_gives_a_readable_error(starter):
    edit(starter / "testcases/largest/binding.hpp", "ASSAY_BIND(largest);",
         "ASSAY_BIND(largest);\nclass Own {};\ninline int at(Own) { return 1; }\nASSAY_BIND(at);")
    assert "Assay cannot carry this type in a call" in assay("check", "reference", cwd=starter,
                                                             status=3).stdout
