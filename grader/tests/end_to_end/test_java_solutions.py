"""A Java solution with no tests: importing it, and comparing answers with it."""

import json
import shlex
import subprocess

import pytest

from support import ROOT, assay, check, contents, edit, grade_all, grades, own_criteria, run, write
from test_junit import lost, only_a_jdk

SOLUTIONS = ROOT / "examples/java_solutions"

TALLY = {
    "add": "public void add(String word) { counts.merge(word, 1, Integer::sum); }",
    "remove": "public void remove(String word) { if (counts.remove(word) == null)"
              ' throw new IllegalArgumentException("no " + word); }',
    "count": "public int count(String word) { return counts.getOrDefault(word, 0); }",
    "words": "public List<String> words() { return new ArrayList<>(counts.keySet()); }",
    "commonest": "public String commonest() {"
                 " return Collections.max(counts.entrySet(), Map.Entry.comparingByValue()).getKey(); }",
    "share": "public double share(String word) { int all = 0; for (int n : counts.values()) all += n;"
             " return count(word) * (100.0 / all); }",
    "tenths": "public static int tenths(int n) { assert n >= 0 && n < 50; return (int) (n * 0.1 * 30); }",
    "power": "public static int power(int n) { int p = 1; while (n-- > 0) p *= 7; return p; }"}


def tally(table="HashMap", **members):
    return {"Tally.java": "import java.util.*;\npublic class Tally {\n"
                          f"private final Map<String, Integer> counts = new {table}<>();\n"
                          + "".join(f"{text}\n" for text in {**TALLY, **members}.values() if text) + "}\n"}


def assignment_of(folder, reference, names, settings="true", hidden=()):
    owner = next(iter(reference)).split(".")[0]
    return write(folder / "hw", {
        "rubric.yaml": f"format: 1\nlimits: {{cases: 40}}\nproblems:\n- id: p\n  files: [{', '.join(reference)}]\n"
                       f"  like_reference: {settings}\n  criteria:\n" + "".join(
                           f"  - {{id: {name}, points: 1, checks: {owner}.{name},"
                           f" visibility: {'hidden' if name in hidden else 'visible'}}}\n" for name in names),
        **{f"reference/{name}": text for name, text in reference.items()}})


def test_a_right_answer_may_differ_where_nothing_is_specified_and_a_fault_costs_its_own_check(tmp_path):
    found = grade_all(assignment_of(tmp_path, tally(), TALLY), {
        "right": tally(
            "TreeMap",
            remove="public void remove(String word) { if (counts.remove(word) == null)"
                   " throw new NumberFormatException(); }",
            words="public List<String> words() { var all = new LinkedList<String>();"
                  " counts.keySet().forEach(all::addFirst); return all; }",
            commonest='public String commonest() { String best = ""; for (String word : counts.keySet())'
                      " if (count(word) >= count(best)) best = word; return best; }",
            share="public double share(String word) {"
                  " return 100.0 * count(word) / counts.values().stream().mapToInt(n -> n).sum(); }",
            tenths="public static int tenths(int n) { return 3 * n; }",
            power="public static int power(int n) { return (int) Math.pow(7, Math.max(n, 0)); }"),
        "faulty": tally(
            remove="public void remove(String word) { if (count(word) == 0) throw new IllegalArgumentException(); }",
            words=None, commonest="public String commonest() { return 1; }",
            power="public static int power(int n) { while (n > 2) {} return n < 1 ? 1 : n < 2 ? 7 : 49; }")})
    assert lost(found["right"]) == {}
    assert lost(found["faulty"]) == {
        "remove": "wrong-answer", "words": "interface", "commonest": "interface", "power": "step-limit"}
    statements = found["faulty"]["remove"]["counterexample"].splitlines()
    assert statements[0] == "var tally1 = new Tally();" and len(statements) == 4


@pytest.mark.slow
def test_a_recursion_keeps_its_checks_and_only_what_is_public_is_asked_for_or_shown(tmp_path):
    base = "public abstract class Base { final int n; protected Base(int n) { this.n = n; } }"
    pet = """public class Pet extends Base implements Comparable<Pet>, Runnable {
        public Pet(int years) { super(years * 12 + 5); }
        public void run() {}
        public int compareTo(Pet other) { return Integer.compare(n, other.n); }
        public int age() { return twice(n) / 2; }
        int twice(int a) { return 2 * a; }
        /** @param n a positive integer
          * @param k a positive integer */
        public static int choose(int n, int k) {
            return k == 0 || k == n ? 1 : k > n ? 0 : choose(n - 1, k - 1) + choose(n - 1, k); } }"""
    write(tmp_path / "solution", {"Base.java": base, "Pet.java": pet})
    assay("import", "solution", "-o", "hw", cwd=tmp_path, status=0)
    assert "* 12" not in (tmp_path / "hw/student_template/Pet.java").read_text()
    for name, text in {"right": pet.replace("twice", "doubled"),
                       "private": pet.replace("public int age", "private int age"),
                       "wrong": pet.replace("choose(n - 1, k - 1) + choose(n - 1, k)", "0")}.items():
        write(tmp_path / "class" / name, {"Base.java": base, "Pet.java": text})
    assay("grade", "class", "-o", "out", "--rubric", "hw", cwd=tmp_path, status=0)
    assert {key for key, row in grades(tmp_path / "out").items() if row["total"] == row["out_of"]} == {"right"}


@pytest.mark.slow
def test_a_long_failure_shrinks_and_can_be_debugged(tmp_path):
    queue = (SOLUTIONS / "queue/RingQueue.java").read_text()
    assignment = assignment_of(tmp_path, {"RingQueue.java": queue}, ["size"])
    write(assignment / "work", {"RingQueue.java": queue.replace("return count;", "return 0 / (count - 9) + count;")})
    failure = own_criteria(check("work", cwd=assignment))["size"]
    statements = failure["counterexample"].splitlines()
    assert len(statements) == 11 and len(set(statements)) == 3 and failure["location"]["line"] == 33
    debugger = shlex.split(assay("debug", "p.size", "work", cwd=assignment, status=0).stdout)
    done = subprocess.run(["java", *debugger[3:]], cwd=assignment, capture_output=True, text=True)
    assert "RingQueue.size(RingQueue.java:33)" in done.stderr


@pytest.mark.slow
def test_shared_state_identity_and_an_empty_body_are_caught(tmp_path):
    queue = (SOLUTIONS / "queue/RingQueue.java").read_text()
    names = ["add", "remove", "contains", "size", "iterator"]
    found = grade_all(assignment_of(tmp_path, {"RingQueue.java": queue}, names), {
        name: {"RingQueue.java": queue.replace(*change)} for name, change in {
            "static": ("private int count", "private static int count"),
            "identity": ("other.equals(item)", "other == item"),
            "exits": ("return count;", "System.exit(0); return count;"),
            "no-add": ("void add(", "void append("),
            "package": ("import java.util.Iterator;", "package hw1; import java.util.Iterator;")}.items()})
    assert lost(found["static"]) and lost(found["package"]) == {}
    assert lost(found["identity"]) == {"contains": "wrong-answer"} and lost(found["exits"]) == {"size": "exit"}
    assert lost(found["no-add"]) == dict.fromkeys(names, "interface")
    assert "until RingQueue.add works" in found["no-add"]["size"]["message"]


@pytest.mark.slow
def test_changed_arguments_output_and_the_solutions_private_classes_count(tmp_path):
    sorter = """import java.util.*;
        public class Sorter {
            private static int sorts;
            public static void sort(int[] values) { sorts++; Arrays.sort(values); }
            public static int least(int[] values) { Arrays.sort(values); return values[0]; }
            public static void show(List<String> words) { for (String word : words) System.out.println(word); }
            public interface Sized { int width(); int height(); }
            public static Sized square(int side) { return new Sized() {
                public int width() { return side; } public int height() { return side; } }; } }"""
    found = grade_all(assignment_of(tmp_path, {"Sorter.java": sorter}, ["sort", "least", "show", "square"]), {
        "right": {"Sorter.java": sorter.replace("Arrays.sort(values); return values[0];",
                                                "return Arrays.stream(values).min().orElse(0);")
                  .replace("println(word)", 'println(word + " ")')},
        "wrong": {"Sorter.java": sorter.replace("sorts++; Arrays.sort(values);", "").replace("println", "print")
                  .replace("height() { return side;", "height() { return height();")}})
    assert lost(found["right"]) == {}
    assert lost(found["wrong"]) == {"sort": "wrong-answer", "show": "wrong-answer", "square": "stack-overflow"}


@pytest.mark.slow
def test_the_rubric_states_ranges_and_a_mistake_in_them_is_named(tmp_path):
    def days(month, numeral, order):
        return {"Days.java": f"class Days {{ static int days(int month) {{ return month == 2 ? 28 : {month}; }}\n"
                             f"static int value(String numeral) {{ return {numeral}; }}\n"
                             f"static int[] ends(int n) {{ return new int[] {{{order}}}; }} }}"}
    assignment = assignment_of(tmp_path, days("30", "numeral.length()", "n, -n"), ["days", "value", "ends"],
                               "{values: {month: 1..12, Days.value.numeral: [I, III]}, any_order: Days.ends}")
    found = grade_all(assignment, {
        "right": days("month < 1 || month > 12 ? 0 : 30", 'numeral.equals("I") ? 1 : 3', "-n, n"),
        "wrong": days("month > 11 ? 0 : 30", "1", "n, n")})
    assert lost(found["right"]) == {} and len(lost(found["wrong"])) == 3
    edit(assignment / "rubric.yaml", "month: 1..12", "month: May, mnth: 1")
    said = assay("verify", cwd=assignment, status=2).stderr
    assert "rubric.yaml:6" in said and "'mnth' names no" in said and "cannot be 'May'" in said


@pytest.mark.slow
def test_import_says_what_it_cannot_check_and_a_kit_holds_nothing_hidden(tmp_path):
    solution = write(tmp_path / "solution", {
        "Main.java": "public class Main { public static void main(String[] words) { Dice.roll(); } }",
        "Dice.java": """public class Dice {
            /** @param sides must be positive */
            public static int best(int sides) { return 3 * sides + helper(); }
            public static String motto(int n) { return "alea" + "iacta".repeat(n & 1); }
            public static int roll() { return new java.util.Random().nextInt(6); }
            public static void run(Runnable action) { action.run(); }
            public static int helper() { return 0; }
            public String toString() { return "dice"; } }"""})
    starter = write(tmp_path / "starter", {"Dice.java": "// Write best, motto, roll, run and toString.\nclass Dice {}"})
    assignment = tmp_path / "hw"
    said = assay("import", solution, "--starter", starter, "-o", assignment, status=0).stdout
    for part in ("Dice.roll: it uses random numbers", "Dice.run: Assay cannot make a Runnable", "only where sides > 0",
                 "Dice.helper: the starter never names it", "Dice.toString: no comment or handout"):
        assert part in said
    assert "sound" in assay("verify", cwd=assignment, status=0).stdout

    rubric = assignment / "rubric.yaml"
    rubric.write_text(rubric.read_text().split("criteria:")[0] + "criteria: [{id: dice, points: 2, checks: Dice.best},"
                      " {id: motto, points: 1, checks: Dice.motto, visibility: hidden}]\n")
    kit = tmp_path / "kit"
    assay("handout", kit, cwd=assignment, status=0)
    secrets = [b"alea", b"alea".hex().encode()]
    assert [name for name, text in contents(kit).items() if any(secret in text for secret in secrets)] == []
    environment = only_a_jdk(tmp_path)

    def in_kit(body):
        write(kit, {"Dice.java": f"class Dice {{ static int best(int n) {{ return {body}; }} }}"})
        done = run(["./assay", "check", "--format", "json"], cwd=kit, env=environment)
        return own_criteria(json.loads(done.stdout))["dice"]
    assert in_kit("3 * Math.abs(n)")["score"] == 2
    assert in_kit("3")["counterexample"] in [f"Dice.best({sides});" for sides in range(2, 10)]


@pytest.mark.slow
def test_records_enums_and_packages_import_and_verify(tmp_path):
    assay("import", SOLUTIONS / "library", "-o", tmp_path / "hw", status=0)
    assert "sound" in assay("verify", cwd=tmp_path / "hw", status=0).stdout
