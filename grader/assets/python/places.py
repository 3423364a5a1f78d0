"""Usage: places.py ANSWER STUB. Prints, as JSON, where `verify` may watch or mutate a Python file.

Offsets count bytes. Nothing of the two files is run.
"""

import ast
import itertools
import json
import re
import sys
from pathlib import Path
from typing import Iterator, Union

SWAPS = {"<": ["<="], "<=": ["<"], ">": [">="], ">=": [">"], "==": ["!="], "!=": ["=="],
         "+": ["-"], "-": ["+"], "*": ["+"], "/": ["//", "*"], "//": ["/", "*"], "%": ["//"],
         "+=": ["-="], "-=": ["+="], "*=": ["+="], "and": ["or"], "or": ["and"],
         "in": ["not in"], "not in": ["in"], "is": ["is not"], "is not": ["is"]}
FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
Placed = Union[ast.stmt, ast.expr]


class Source:
    def __init__(self, text: bytes):
        self.text = text
        self.starts = [0, *itertools.accumulate(map(len, text.splitlines(keepends=True)))]

    def begin(self, node: Placed) -> int:
        return self.starts[node.lineno - 1] + node.col_offset

    def end(self, node: Placed) -> int:
        return self.starts[(node.end_lineno or 0) - 1] + (node.end_col_offset or 0)


def is_idle(statement: ast.stmt) -> bool:
    is_text = isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
    return is_text or isinstance(statement, (ast.Import, ast.ImportFrom, ast.Pass, ast.Global, ast.Nonlocal))


def is_main(node: ast.AST) -> bool:
    if isinstance(node, FUNCTIONS):
        return node.name == "main"
    return isinstance(node, ast.If) and "__name__" in ast.dump(node.test)


def written(node: ast.AST, given: set[str], in_main: bool = False) -> Iterator[tuple[ast.AST, bool]]:
    """The nodes outside the functions that the stub has too, and whether each belongs to a main."""
    for child in ast.iter_child_nodes(node):
        # The parts of an f-string have no places of their own before Python 3.12.
        if isinstance(child, ast.JoinedStr) or isinstance(child, FUNCTIONS) and ast.dump(child) in given:
            continue
        yield child, in_main
        yield from written(child, given, in_main or is_main(child))


def operands_of(node: ast.AST) -> list[ast.expr]:
    if isinstance(node, ast.Compare):
        return [node.left, *node.comparators]
    if isinstance(node, ast.BinOp):
        return [node.left, node.right]
    if isinstance(node, ast.AugAssign):
        return [node.target, node.value]
    return node.values if isinstance(node, ast.BoolOp) else []


def mutations_of(node: ast.AST, source: Source) -> Iterator[tuple[int, int, str]]:
    if isinstance(node, ast.Constant) and isinstance(node.value, int):
        changed = not node.value if isinstance(node.value, bool) else node.value + 1
        yield source.begin(node), source.end(node), str(changed)
    operands = operands_of(node)
    for left, right in zip(operands, operands[1:]):
        start = source.end(left)
        found = re.fullmatch(rb"[\s)]*(.*?)[\s(]*", source.text[start:source.begin(right)])
        if found is None:
            continue
        for swapped in SWAPS.get(found[1].decode(), []):
            yield start + found.start(1), start + found.end(1), swapped


def main() -> None:
    source = Source(Path(sys.argv[1]).read_bytes())
    module = ast.parse(source.text.decode())
    stub = ast.parse(Path(sys.argv[2]).read_bytes())
    nodes = list(written(module, {ast.dump(node) for node in ast.walk(stub) if isinstance(node, FUNCTIONS)}))
    # A class's own body declares its fields, as in a dataclass or an enum.
    fields = [field for node, _ in nodes if isinstance(node, ast.ClassDef) for field in node.body]
    # Only a docstring and imports from __future__ must come before a definition of ours.
    idle = list(itertools.takewhile(is_idle, module.body))
    opening = source.starts[idle[-1].end_lineno or 0] if idle else 0
    statements = sorted((source.begin(node), node.lineno, in_main) for node, in_main in nodes
                        if isinstance(node, ast.stmt) and not is_idle(node) and node not in fields
                        and not hasattr(node, "body") and not hasattr(node, "cases"))
    json.dump({
        "opening": opening,
        "statements": [{"position": position, "line": line, "in_main": in_main}
                       for position, line, in_main in statements if position >= opening],
        "mutations": [{"begin": begin, "end": end, "replacement": text}
                      for node, _ in nodes if not (isinstance(node, ast.Compare) and "__name__" in ast.dump(node))
                      for begin, end, text in mutations_of(node, source)],
    }, sys.stdout)


if __name__ == "__main__":
    main()
