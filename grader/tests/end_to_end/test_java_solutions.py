"""A Java solution with no tests: importing it, and comparing answers with it."""

import json
import re
import shlex
import subprocess

import pytest

from support import ROOT, assay, contents, edit, flag_kinds, grade_all, grades, own_criteria, result_of, run, write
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
        public static int pairs(int n) { return choose(n, 2); }
        /** @param n a positive integer
          * @param k a positive integer */
        public static int choose(int n, int k) {
            return k == 0 ? 1 : k > n ? 0 : choose(n - 1, k - 1) * n / k; } }"""
    write(tmp_path / "solution", {"Base.java": base, "Pet.java": pet})
    assay("import", "solution", "-o", "hw", cwd=tmp_path, status=0)
    assert "* 12" not in (tmp_path / "hw/student_template/Pet.java").read_text()
    for name, text in {"right": pet.replace("twice", "doubled").replace("choose(n, 2)", "n < 1 ? -1 : n * (n - 1) / 2"),
                       "private": pet.replace("public int age", "private int age"),
                       "wrong": pet.replace("choose(n - 1, k - 1) * n / k", "0")}.items():
        write(tmp_path / "class" / name, {"Base.java": base, "Pet.java": text})
    assay("grade", "class", "-o", "out", "--rubric", "hw", cwd=tmp_path, status=0)
    assert {key for key, row in grades(tmp_path / "out").items() if row["total"] == row["out_of"]} == {"right"}


@pytest.mark.slow
def test_shared_state_identity_and_an_empty_body_are_caught_and_a_long_failure_shrinks(tmp_path):
    queue = (SOLUTIONS / "queue/RingQueue.java").read_text()
    names = ["add", "remove", "contains", "size", "iterator"]
    assignment = assignment_of(tmp_path, {"RingQueue.java": queue}, names)
    found = grade_all(assignment, {
        name: {"RingQueue.java": queue.replace(*change)} for name, change in {
            "static": ("private int count", "private static int count"),
            "identity": ("other.equals(item)", "other == item"),
            "exits": ("return count;", "System.exit(0); return count;"),
            "no-add": ("void add(", "void append("),
            "ninth": ("return count;", "return 0 / (count - 9) + count;"),
            "package": ("import java.util.Iterator;", "package hw1; import java.util.Iterator;")}.items()})
    assert lost(found["static"]) and lost(found["package"]) == {}
    assert lost(found["identity"]) == {"contains": "wrong-answer"} and lost(found["exits"]) == {"size": "exit"}
    assert lost(found["no-add"]) == dict.fromkeys(names, "interface")
    assert "until RingQueue.add works" in found["no-add"]["size"]["message"]
    failure = found["ninth"]["size"]
    statements = failure["counterexample"].splitlines()
    assert len(statements) == 11 and len(set(statements)) == 3 and failure["location"]["line"] == 33
    debugger = shlex.split(assay("debug", "p.size", tmp_path / "class/ninth", cwd=assignment, status=0).stdout)
    done = subprocess.run(["java", *debugger[3:]], cwd=assignment, capture_output=True, text=True)
    assert "RingQueue.size(RingQueue.java:33)" in done.stderr


# For each method: its head, the solution's body, another that is right, and a wrong one.
SORTER = {
    "sort": ("void sort(int[] a)", "sorts++; Arrays.sort(a);", "Arrays.sort(a);", ""),
    "least": ("int least(int[] a)", "Arrays.sort(a); return a[0];", "return Arrays.stream(a).min().orElse(0);",
              "return a[0];"),
    "show": ("void show(List<String> a)", "for (String s : a) System.out.println(s);",
             'for (String s : a) System.out.println(s + " ");', "for (String s : a) System.out.print(s);"),
    "square": ("Sized square(int side)", *(
        f"return new Sized() {{ public int width() {{ return side; }} public int height() {{ return {height}; }} }};"
        for height in ("side", "width()", "height()"))),
    "fib": ("long fib(int n)", "assert n >= 0; long a = 0, b = 1; while (n-- > 0) a = (b += a) - a; return a;",
            "return n < 2 ? n : fib(n - 1) + fib(n - 2);", "return n < 2 ? n : fib(n - 1) + fib(n - 2) + n / 12;"),
    "search": ("/** Where it is in the sorted array. */ int search(int[] a, int key)",
               "return Math.max(-1, Arrays.binarySearch(a, key));",
               "for (int i = 0; i < a.length && a[i] <= key; i++) if (a[i] == key) return i; return -1;",
               "return Math.max(-1, Arrays.binarySearch(a, 0, Math.max(0, a.length - 1), key));"),
    "longest": ("String longest(List<String> a)", *(
        f"String b = a.get(0); for (String s : a) if (s.length() {test} b.length()) b = s; return b;"
        for test in (">", ">=", "!="))),
    "longestWord": ("String longestWord(String a)", *(
        f'String b = ""; for (String s : a.split(" ")) if (s.length() {test} b.length()) b = s; return b;'
        for test in (">", ">=", "!="))),
    "peak": ("/** The index of the first maximum. */ int peak(int[] a)", *(
        f"int b = 0; for (int i = 0; i < a.length; i++) if ({test}) b = i; return b;"
        for test in ("a[i] > a[b]", "a[b] < a[i]", "a[i] >= a[b]"))),
    "byLength": ("void byLength(List<String> a)", "a.sort(Comparator.comparing(String::length));",
                 "Collections.reverse(a); a.sort(Comparator.comparing(String::length));", "a.sort(null);"),
    "merge": ("/** A stable sort. */ <T> void merge(List<T> a, Comparator<T> c)", "a.sort(c);",
              "Collections.sort(a, c);", "Collections.reverse(a); a.sort(c);"),
    "same": ("boolean same(List<Integer> a, List<Integer> b)", "return a.equals(b);", "return b.equals(a);",
             "for (int i = 0; a.size() == b.size() && i < a.size(); i++) if (a.get(i) != b.get(i)) return false;"
             " return a.size() == b.size();"),
    "odd": ("/** Removes the even ones. */ boolean odd(List<Integer> a)", "return a.removeIf(n -> n % 2 == 0);",
            "return a.removeIf(n -> (n & 1) == 0);", "return a.stream().anyMatch(n -> n % 2 == 0);"),
    "twin": ("/** A copy. */ int[] twin(int[] a)", "return a.clone();", "return Arrays.copyOf(a, a.length);",
             "return a;"),
    "each": ("Iterator<Integer> each(int n)", "return List.of(n).iterator();", "return Set.of(n).iterator();",
             "return new Iterator<>() { int i; public boolean hasNext() { return i == 0; }"
             " public Integer next() { return n + i++; } };")}
SHELF = {
    "new": ("/** Copies them. */ Shelf(List<String> a)", "all = new ArrayList<>(a);", "all = new LinkedList<>(a);",
            "all = a;"),
    "all": ("/** A copy. */ List<String> all()", "return new ArrayList<>(all);", "return List.copyOf(all);",
            "return all;")}
TEAM = """import java.util.*;
    public class Team { private final List<Player> all = new ArrayList<>();
        public record Player(String name, int goals) {}
        public void hire(Player p) { all.add(p); }
        public void fire(Player p) { all.remove(p); }
        public Player best() {
            Player b = null; for (Player p : all) if (b == null || p.goals %s b.goals) b = p; return b; } }"""


def sorter(version, shelf):
    def members(table, modifiers, column):
        return "".join(re.sub(r"^(/.*/)?", rf"\1 {modifiers} ", row[0]) + f" {{ {row[column]} }}\n"
                       for row in table.values())
    return {"Sorter.java": "import java.util.*;\npublic class Sorter { private static int sorts;\n"
                           "public interface Sized { int width(); int height(); }\n"
                           + members(SORTER, "public static", version) + "}",
            "Shelf.java": "import java.util.*;\npublic class Shelf { private final List<String> all;\n"
                          "public int size() { return all.size(); }\n"
                          + members({"new": SHELF["new"]}, "public", shelf)
                          + members({"all": SHELF["all"]}, "public", version) + "}",
            "Team.java": TEAM % [">", ">=", "<"][version - 1]}


@pytest.mark.slow
def test_what_a_comment_promises_counts_and_a_tie_or_a_slow_method_costs_nothing(tmp_path):
    assignment = assignment_of(tmp_path, sorter(1, 1), [*SORTER, *SHELF, "size", "best"])
    for name, checks in {"new": "Shelf.new", "all": "Shelf.all", "size": "Shelf.size", "best": "Team.*"}.items():
        edit(assignment / "rubric.yaml", f"Sorter.{name},", f"{checks},")
    edit(assignment / "rubric.yaml", "cases: 40", "cases: 60, step_floor: 1000000")
    found = grade_all(assignment, {"right": sorter(2, 2), "wrong": sorter(3, 1), "keeps": sorter(1, 3)})
    assert lost(found["right"]) == {}
    assert set(flag_kinds(tmp_path / "out", "right")) == {"costly-calls", "takes-leeway"}
    assert lost(found["wrong"]) == {
        **dict.fromkeys([*SORTER, "all", "best"], "wrong-answer"), "square": "stack-overflow"}
    assert lost(found["keeps"]) == {"new": "wrong-answer"}
    assert found["keeps"]["new"]["message"].startswith("it must make a copy, but the object changes")


@pytest.mark.slow
def test_a_result_that_fails_only_for_its_order_is_flagged(tmp_path):
    def lists(place, start, comparator):
        return {"Lists.java": f"""import java.util.*;
            public class Lists {{ public static List<Integer> evens(int[] a) {{ List<Integer> all = new ArrayList<>();
                for (int i = {start}; i < a.length; i++) if (a[i] % 2 == 0) all.add({place}, a[i]); return all; }}
            public static List<Integer> ranked(List<Integer> a) {{
                return a.stream().sorted(Comparator.{comparator}Order()).toList(); }} }}"""}
    assignment = assignment_of(tmp_path, lists("all.size()", 0, "natural"), ["evens", "ranked"])
    found = grade_all(assignment, {"backwards": lists(0, 0, "natural"), "wrong": lists(0, 1, "reverse")})
    assert set(lost(found["backwards"])) == {"evens"} and set(lost(found["wrong"])) == {"evens", "ranked"}
    assert flag_kinds(tmp_path / "out", "backwards") == ["only-order-differs"]
    assert flag_kinds(tmp_path / "out", "wrong") == []


@pytest.mark.slow
def test_an_answer_that_passes_only_by_a_lenient_reading_is_flagged_until_a_comment_settles_it(tmp_path):
    def box(kept="new ArrayList<>(a)", given="new ArrayList<>(all)", test=">", sort="a = a.clone();", said="",
            least="Arrays.sort(a); return a[0];"):
        return {"Box.java": f"""import java.util.*;
            public class Box {{ private final List<Integer> all;
            /** Hands off the caller's list. {said and "It need not copy."} */
            public Box(List<Integer> a) {{ all = {kept}; }}
            /** For your eyes only. {said and "It need not copy."} */
            public List<Integer> all() {{ return {given}; }}
            public int size() {{ return all.size(); }}
            /** Where the top lies, as seen from the west. {said} */
            public static int peak(int[] a) {{
                int b = 0; for (int i = 0; i < a.length; i++) if (a[i] {test} a[b]) b = i; return b; }}
            /** The middle one; look, but do not touch. {said and "It may change its argument."} */
            public static int median(int[] a) {{ {sort} Arrays.sort(a); return a[a.length / 2]; }}
            public static int least(int[] a) {{ {least} }}
            public static List<Integer> same(List<Integer> a) {{ return a; }} }}"""}

    def flagged(reference):
        assignment = assignment_of(tmp_path, reference, ["new", "all", "size", "peak", "median", "least", "same"])
        found = grade_all(assignment, {
            "alike": box("new LinkedList<>(a)", "List.copyOf(all)", least="return Arrays.stream(a).min().getAsInt();"),
            "loose": box("a", "all", ">=", "")})
        assert lost(found["alike"]) == lost(found["loose"]) == {} and flag_kinds(tmp_path / "out", "alike") == []
        return {flag["subject"][0]: flag["details"][0].split()[0]
                for flag in result_of(tmp_path / "out", "loose")["problems"][0].get("flags_typed", [])}

    assert flagged(box()) == {"Box.new": "makes", "Box.all": "makes", "Box.peak": "breaks", "Box.median": "leaves"}
    assert flagged(box(said="Ties may be broken in any way.")) == {}


@pytest.mark.slow
def test_import_observes_or_asks_where_a_comment_leaves_doubt(tmp_path):
    def line(taken, middle):
        return {"Line.java": f"""import java.util.*;
            public class Line {{ private final List<Integer> all = new ArrayList<>();
            public void join(int n) {{ all.add(n); }}
            /** Removes the oldest. */
            public int serve() {{ return all.remove({taken}); }}
            /** The middle value in the sorted array. */
            public static int median(int[] a) {{ {middle} return a[a.length / 2]; }}
            /** The index of the largest. Mind the ties. */
            public static int peak(int[] a) {{
                int b = 0; for (int i = 0; i < a.length; i++) if (a[i] > a[b]) b = i; return b; }}
            public static String longestWord(List<String> words) {{
                String b = ""; for (String w : words) if (w.length() > b.length()) b = w; return b; }}
            public static String shortestWord(List<String> words) {{ return words.stream().sorted()
                .min(Comparator.comparing(String::length)).orElse(""); }} }}"""}
    write(tmp_path / "solution", line("0", "Arrays.sort(a);"))
    said, asked = assay("import", "solution", "-o", "made", cwd=tmp_path, status=1).stdout.split("Mend before grading")
    assert "Line.median is also given unsorted input" in said
    assert re.findall(r"Line\.(\w+):", asked) == ["peak", "shortestWord"]
    assignment = assignment_of(tmp_path, line("0", "Arrays.sort(a);"), ["serve", "median"])
    assert set(lost(grade_all(assignment, {"wrong": line("all.size() - 1", "")})["wrong"])) == {"serve", "median"}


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
    coin = "public enum Coin { PENNY(1), DIME(10);\n Coin(int cents) {} }"
    write(solution, {"Coin.java": coin.replace("{}", "{ assert cents > 0; }")})
    starter = write(tmp_path / "starter", {"Dice.java": "// Write best, motto, roll, run and toString.\nclass Dice {}",
                                           "Coin.java": coin.replace("{ P", "{\nP")})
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
