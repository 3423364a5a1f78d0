"""The linked-list example, whose checks compare a class with the reference, against a plain compile."""

from functools import partial

from synthetic_class import ROOT, write_copies
from timing import Bench

ASSIGNMENT = ROOT / "examples/linked_list"
ANSWER = ASSIGNMENT / "reference/int_list.cpp"


def measure(bench: Bench) -> None:
    bench.take_turns("a class against the reference / plain compile", ASSIGNMENT, partial(write_copies, ANSWER),
                     lambda one: bench.compile_plainly(one / ANSWER.name, ASSIGNMENT / "student_template"))
