"""The linked-list example, whose checks compare a class with the reference, against a plain compile."""

from functools import partial

from synthetic_class import ROOT, write_copies
from timing import Bench, report

ASSIGNMENT = ROOT / "examples/linked_list"
ANSWER = ASSIGNMENT / "reference/int_list.cpp"


def measure(bench: Bench) -> None:
    write_copies(ANSWER, bench.work / "earlier-lists", 8)
    bench.grade(ASSIGNMENT, bench.work / "earlier-lists")
    students = write_copies(ANSWER, bench.work / "lists", bench.students)
    ours, peak = bench.grade(ASSIGNMENT, bench.work / "lists")
    plain = bench.each(lambda one: bench.compile_plainly(one / ANSWER.name, ASSIGNMENT / "student_template"),
                       students) / len(students)
    report("a class against the reference / plain compile", ours / plain, f"{ours:.2f} s / {plain:.2f} s")
    bench.ten_times("a class against the reference", ASSIGNMENT, partial(write_copies, ANSWER), (ours, peak))
