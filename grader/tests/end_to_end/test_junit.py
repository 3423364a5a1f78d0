"""JUnit suites, Java programs, and importing a Java course."""

import json
import shlex
import shutil
import subprocess
import zipfile
from pathlib import Path

import pytest

from support import IS_ROOT, ROOT, assay, check, contents, edit, grade_all, own_criteria, rest_slow, run, write
from test_sandbox import LAYERS, require

BODIES = {"wrong": "return 1;", "crash": "return 1;", "hang": "return 1;", "quit": "return 1;", "raise": "return 1;",
          "count": "return ++calls;", "absent": "return 1;", "broken": "return 1;",
          "write": 'return new java.io.File("mark").mkdir() ? 1 : 0;'}
CALLS = {**{name: name for name in BODIES}, "countAgain": "count", "writeAgain": "write"}
IMPORTS = {4: "import org.junit.*;\nimport static org.junit.Assert.*;\n",
           5: "import org.junit.jupiter.api.*;\nimport static org.junit.jupiter.api.Assertions.*;\n"}


def box(**bodies):
    methods = "".join(f"    int {name}() {{ {body} }}\n" for name, body in {**BODIES, **bodies}.items() if body)
    return {"Box.java": f"class Box {{\n    static int calls;\n{methods}}}\n"}


def box_tests(version):
    return IMPORTS[version] + "public class BoxTest {\n" + "".join(
        f"    @Test public void {name}() {{ assertEquals(1, new Box().{call}()); }}\n"
        for name, call in CALLS.items()) + "}\n"


def java_assignment(folder, tests, criteria, reference=None, top="", **more):
    return write(folder / "hw", {
        "rubric.yaml": f"format: 1\n{top}\nproblems:\n- id: p\n  files: [Box.java]\n  suite: ['*.java']\n  criteria:\n"
                       + "".join(f"  - {{id: {name}, points: 1, checks: {keys}}}\n" for name, keys in criteria.items()),
        "reference/Box.java": (reference or box())["Box.java"], "testcases/p/BoxTest.java": tests, **more})


def box_assignment(folder, version):
    return java_assignment(folder, box_tests(version), {name: f"BoxTest.{name}" for name in CALLS})


def marks(assignment, files, *arguments):
    shutil.rmtree(assignment / "work", ignore_errors=True)
    return own_criteria(check(write(assignment / "work", files), *arguments, cwd=assignment))


def only_a_jdk(home):
    tools = home / "bin"
    tools.mkdir()
    for name in ("javac", "sh", "dirname", "chmod", "uname", "readlink", "bwrap"):
        (tools / name).symlink_to(shutil.which(name))
    return {"PATH": str(tools), "HOME": str(home)}


def lost(criteria):
    return {name: each.get("kind") for name, each in criteria.items() if each["score"] < each["max_score"]}


@pytest.mark.parametrize("version", rest_slow([5, 4]))
def test_each_fault_costs_its_own_test(tmp_path, version):
    answer = box(wrong="return 2;", crash="return (new int[0])[1];",
                 hang="while (calls >= 0) {} return 1;", quit="System.exit(0); return 1;",
                 absent=None, broken='return "1";', **{"raise": 'throw new IllegalStateException("no");'})
    found = marks(box_assignment(tmp_path, version), answer)
    assert lost(found) == {"wrong": "wrong-answer", "crash": "exception", "hang": "step-limit", "quit": "exit",
                           "raise": "exception", "absent": "interface", "broken": "interface"}
    assert "<1> but was" in found["wrong"]["difference"]
    assert [found[name]["location"]["line"] for name in ("crash", "hang", "quit", "raise", "broken")] == [4, 5, 6, 7, 9]


@pytest.mark.slow
def test_a_students_own_classes_do_not_replace_the_suites(tmp_path):
    tests = box_tests(4).replace("assertEquals", "Assert.assertEquals")
    assignment = java_assignment(tmp_path, tests, {"wrong": "BoxTest.wrong", "count": "BoxTest.count"})
    edit(assignment / "rubric.yaml", "[Box.java]", "['*.java']")
    lenient = "public class Assert { public static void assertEquals(long a, long b) {} }"
    wrong = box(wrong="return 2;")
    found = grade_all(assignment, {
        "namesakes": {**wrong, "Assert.java": lenient, "Test.java": "class Test {}"},
        "package": {**wrong, "Assert.java": "package org.junit;\n" + lenient},
        "own-package": {"Box.java": "package hw1;\n" + wrong["Box.java"]},
        "own-suite": {**wrong, "BoxTest.java": tests.replace("1,", "2,")},
        "same-class": {"Box.java": wrong["Box.java"] + "class BoxTest {}\n"}})
    assert {name: lost(each) for name, each in found.items()} == dict.fromkeys(found, {"wrong": "wrong-answer"})


HABITS = {4: """import com.gradescope.jh61b.grader.GradedTest;
import java.util.*;
import org.junit.rules.Timeout;
import org.junit.runner.RunWith;
import org.junit.runners.Parameterized;
import static org.hamcrest.Matchers.*;
@RunWith(Parameterized.class)
public class BoxTest {
    @Parameterized.Parameters(name = "{0}") public static List<Object> boxes() { return List.of(new Box(), new Box()); }
    @Parameterized.Parameter public Box box;
    @Rule public Timeout limit = Timeout.seconds(5);
    @Test @GradedTest(max_score = 2) public void matches() { assertThat(box.wrong(), greaterThan(0)); }
    @Test(timeout = 1) public void quick() { box.hang(); }
    @Test(expected = Throwable.class) public void raises() { box.absent(); throw new Error(); }
    @Ignore @Test public void off() { assert box.wrong() == 1; }
}
""", 5: """import java.time.Duration;
import java.util.stream.*;
import org.junit.jupiter.params.*;
import org.junit.jupiter.params.provider.*;
import static org.assertj.core.api.Assertions.assertThat;
class BoxTest {
    Box box = new Box();
    @Tag("max_score=2.0") @ParameterizedTest @CsvFileSource(resources = "/least.csv")
    void matches(int least) { assertThat(box.wrong()).isGreaterThan(least); }
    @TestFactory Stream<DynamicTest> quick() {
        return Stream.of(DynamicTest.dynamicTest("a",
            () -> assertTimeoutPreemptively(Duration.ofMillis(1), box::hang)));
    }
    @RepeatedTest(1) void raises() { assertThrows(Throwable.class, () -> { box.absent(); throw new Error(); }); }
    @Disabled @RepeatedTest(1) void off() { assert box.wrong() == 1; }
}
"""}


@pytest.mark.parametrize("version", rest_slow([4, 5], quick=0))
def test_the_habits_of_junit(tmp_path, version):
    assignment = java_assignment(
        tmp_path, IMPORTS[version] + HABITS[version],
        {"tagged": "'[max_score=2.0]'", "quick": "BoxTest.quick/0", "raises": "'*.raises*'", "off": "'[disabled]'"},
        **{"testcases/p/files/least.csv": "0\n-1\n"})
    assert lost(marks(assignment, box(hang="for (int i = 0; i < 100000; i++) calls++; return 1;"))) == {}
    slow = box(wrong="return 0;", hang="for (int i = 0; i < 9000000; i++) calls++; return 1;", absent="return x;")
    assert lost(marks(assignment, slow)) == {
        "tagged": "wrong-answer", "quick": "step-limit", "raises": "interface", "off": "wrong-answer"}


@pytest.mark.slow
def test_a_timeout_allows_a_slow_answer_and_an_added_case_counts(tmp_path):
    tests = IMPORTS[5] + """class BoxTest {
        @Test @Timeout(1) void slow() { new Box().hang(); }
        @TestFactory java.util.stream.Stream<DynamicTest> each() {
            return java.util.stream.IntStream.range(0, new Box().wrong())
                .mapToObj(n -> DynamicTest.dynamicTest("n", () -> assertEquals(0, n))); } }"""
    assignment = java_assignment(tmp_path, tests, {"slow": "BoxTest.slow", "each": "BoxTest.each/0"})
    answer = box(wrong="return 2;", hang="for (int i = 0; i < 90000000; i++) calls++; return 1;")
    assert lost(marks(assignment, answer)) == {"each": "wrong-answer"}


@pytest.mark.parametrize("layer", rest_slow(LAYERS[1:], quick=0))
def test_it_runs_under_every_layer_and_with_no_shortcuts(tmp_path, layer):
    require(layer)
    options = ["--sandbox", layer] + ["--no-shortcuts"] * (layer == "landlock")
    assert lost(marks(box_assignment(tmp_path, 5), box(absent=None), *options)) == {"absent": "interface"}


@pytest.mark.slow
def test_a_kit_needs_only_a_jdk_and_has_nothing_of_the_hidden_tests(tmp_path):
    kit = tmp_path / "kit"
    assay("handout", kit, "--rubric", ROOT / "examples/junit", status=0)
    assert [name for name, text in contents(kit).items() if b"ROUNDS" in text or b"placesAreUsed" in text] == []
    shutil.copy(ROOT / "examples/junit/reference/Line.java", kit)
    report = run(["./assay", "check"], 0, cwd=kit, env=only_a_jdk(tmp_path)).stdout
    assert " 6 / 6" in report


@pytest.mark.slow
def test_debug_builds_the_failing_test(tmp_path):
    assignment = box_assignment(tmp_path, 5)
    write(assignment / "work", box(wrong="return 2;", absent=None))
    debugger = shlex.split(assay("debug", "p.wrong", "work", cwd=assignment, status=0).stdout)
    done = subprocess.run(["java", *debugger[3:]], cwd=assignment, capture_output=True, text=True)
    assert "expected: <1> but was: <2>" in done.stderr


@pytest.mark.slow
def test_a_near_miss_and_mutants_are_found_under_junit(tmp_path):
    tests = IMPORTS[5] + "class BoxTest { @Test void sums() { assertEquals(6, Box.sum(3)); } }"
    right = ("class Box {\nstatic int sum(int n) {\nint all = 0;\n"
             "for (int i = 1; i <= n; i++) all += i;\nreturn all; } }\n")
    assignment = java_assignment(tmp_path, tests, {"sums": "BoxTest.sums"}, {"Box.java": right}, "near_miss: 60%")
    assert check(write(tmp_path / "work", {"Box.java": right.replace("<=", "<")}), cwd=assignment)["score"] == 0.6
    assert "+for (int i = 0;" in assay("verify", "--mutants", cwd=assignment, status=1).stdout


@pytest.mark.slow
def test_a_courses_own_jar_is_used_and_reaches_the_kit_and_gradescope(tmp_path, open_folder):
    library = write(tmp_path / "library", {"One.java": "package edu; public class One { public static int get() {"
                                                       " return more.Base.get(); } }",
                                           "Base.java": "package more; public class Base { public static int get() {"
                                                        " return 1; } }"})
    run(["javac", "--release", "11", "-d", ".", "One.java", "Base.java"], 0, cwd=library)
    run(["jar", "cf", "base.jar", "more"], 0, cwd=library)
    run(["jar", "cf", "course.jar", "edu"], 0, cwd=library)
    right = {"Box.java": "class Box { int wrong() { return edu.One.get(); } }"}
    solution = write(tmp_path / "solution", {
        **right, "BoxTest.java": IMPORTS[5] + "class BoxTest { @Test void one() {"
                                              " assertEquals(edu.One.get(), new Box().wrong()); } }"})
    for jar in ("course.jar", "base.jar"):
        shutil.copy(library / jar, solution)
    assignment, kit = tmp_path / "hw", tmp_path / "kit"
    assay("import", solution, "-o", assignment, status=0)
    assay("handout", kit, cwd=assignment, status=0)
    assert " 1 / 1" in run(["./assay", "check"], 0, cwd=write(kit, right), env=only_a_jdk(tmp_path)).stdout

    assay("export", "gradescope", "-o", tmp_path / "upload.zip", cwd=assignment, status=0)
    with zipfile.ZipFile(tmp_path / "upload.zip") as upload:
        assert {"course.jar", "junit-jupiter-engine.jar", "asm.jar"} <= {Path(name).name for name in upload.namelist()}
        upload.extractall(open_folder / "source")
    assert 'jdk="17"' in (open_folder / "source/setup.sh").read_text()
    if IS_ROOT:  # as Gradescope is
        shutil.copy(open_folder / "source/run_autograder", open_folder)
        run(["sh", "source/setup.sh"], 0, cwd=open_folder)
        write(open_folder, {"submission/Box.java": right["Box.java"], "submission_metadata.json": "{}"})
        run(["sh", "run_autograder"], 0, cwd=open_folder)
        assert json.loads((open_folder / "results/results.json").read_text())["score"] == 1


def program_assignment(folder):
    return write(folder / "hw", {
        "rubric.yaml": "format: 1\nproblems:\n- {id: p, files: [Sum.java], program: true,"
                       " criteria: [{id: a, points: 1, checks: 'cases/*'}]}\n",
        "testcases/p/cases/all.yaml": "- {name: a, input: \"1\\n2\\n\", output: 3}\n"
                                      "- {name: b, input: \"5\\n5\\n\", output: 10}\n"})


def test_a_program_runs_by_any_name_with_any_main_and_several_readers(tmp_path):
    number = "new java.util.Scanner(System.in).nextInt()"
    line = "Integer.parseInt(new java.io.BufferedReader(new java.io.InputStreamReader(System.in)).readLine())"
    static = "public static void main(String[] words) throws Exception"
    found = grade_all(program_assignment(tmp_path), {
        name: {file: f"public class {kind} {{ static int sum; {head} {{ {body} System.out.println(sum); }} }}"}
        for name, (file, kind, head, body) in {
            "other-name": ("Main.java", "Main", static, f"sum += {number} + {number};"),
            "like-name": ("sum_v2.java", "sum_v2", static, f"sum += {line} + {line};"),
            "instance": ("Sum.java", "Sum", "void main()", f"sum += {number} + {number};"),
            "property": ("Sum.java", "Sum", static,
                         f'if (System.setProperty("seen", "") == null) sum += {number} + {number};')}.items()})
    assert {name: lost(each) for name, each in found.items()} == dict.fromkeys(found, {})


def test_a_maven_course_imports_with_its_points_resources_and_hidden_tests(tmp_path):
    main, tests = "src/main/java/app/", "src/test/java/app/"
    shown = ("package app;\nimport com.gradescope.jh61b.grader.GradedTest;\n" + IMPORTS[4] + """public class TallyTest {
        @Test @GradedTest(max_score = 3) public void adds() throws Exception {
            assertEquals(getClass().getResourceAsStream("/five.txt").read() - '0', new Tally().add(2, 3)); }
        """)
    extra = "@Test @GradedTest(max_score = 2) public void negative() { assertEquals(-77, new Tally().add(-70, -7)); }\n"
    solution = write(tmp_path / "solution", {
        main + "Tally.java": "package app;\nclass Tally { public int add(int a, int b) { return Aid.of(a, b); } }",
        main + "Aid.java": "package app;\nclass Aid { static int of(int a, int b) { return a + b; } }",
        tests + "TallyTest.java": shown + extra + "}", "src/test/resources/five.txt": "5", "notes.txt": "last term"})
    starter = write(tmp_path / "starter", {
        main + "Tally.java": "package app;\npublic class Tally { public int add(int a, int b) { return 0; } }",
        tests + "TallyTest.java": shown + "}", "pom.xml": "<project/>"})
    said = assay("import", solution, "--starter", starter, "-o", tmp_path / "hw", status=0).stdout
    given = said.split("students get:")[1].split("Left out")[0]
    assert "five.txt" in given and "pom.xml" in given and "Aid" not in given and "notes" not in given
    flat = write(tmp_path / "flat", {"Tally.java": (starter / main / "Tally.java").read_text().replace("0", "a + b")})
    result = check(flat, cwd=tmp_path / "hw")
    assert sorted((each["score"], each["visibility"]) for each in own_criteria(result).values()) == [
        (2, "hidden"), (3, "visible")]
    assert check(starter, cwd=tmp_path / "hw")["score"] == 0


@pytest.mark.slow
def test_stubs_are_made_where_there_is_no_starter(tmp_path):
    example = ROOT / "examples/junit"
    solution = write(tmp_path / "solution", {"Line.java": (example / "reference/Line.java").read_text(),
                                             "LineTest.java": (example / "testcases/line/LineTest.java").read_text()})
    assay("import", solution, "-o", tmp_path / "hw", status=0)
    stub = (tmp_path / "hw/student_template/Line.java").read_text()
    assert "Adds the item at the back" in stub and "places" not in stub and "ArrayList" not in stub
    assert "sound" in assay("verify", cwd=tmp_path / "hw", status=0).stdout
    assert json.dumps(check("reference", cwd=tmp_path / "hw")["score"]) == "7"


@pytest.mark.slow
@pytest.mark.parametrize("more, status", [("", 0), ("@Test public void runs() { Box.main(null); }", 2)])
def test_a_main_that_no_test_runs_is_no_secret(tmp_path, more, status):
    trial = ("int[] values = {3, 5, 1, 4, 2}; java.util.Arrays.sort(values);\n"
             "System.out.println(new Box().first(values) + values[4]);")
    reference = ("class Box { int first(int[] all) { return all[0]; }\n"
                 f"public static void main(String[] words) {{ {trial} }} }}\n")
    tests = IMPORTS[5] + f"public class BoxTest {{ @Test public void first() {{ {trial} }} {more} }}\n"
    assignment = java_assignment(tmp_path, tests, {"all": "'*'"}, {"Box.java": reference},
                                 **{"student_template/Box.java": "class Box {}\n"})
    said = assay("handout", tmp_path / "kit", "--rubric", assignment, status=status).stderr
    assert ("Box.java (main)" in said) == bool(status)
