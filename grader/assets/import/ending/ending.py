"""Usage: ending.py TEST.py. Runs a test, so that an answer which calls sys.exit(0) does not pass it.

It imports only what Python starts with, as any other module would hide the student's of that name.
"""

import _ast
import os
import sys


def places_of(ending: SystemExit) -> list[tuple[str, int]]:
    """The files and lines that led to it, from the test inwards, outside the standard library."""
    library = (os.path.dirname(os.__file__), "<frozen")
    places = []
    trace = ending.__traceback__
    while trace:
        places.append((trace.tb_frame.f_code.co_filename, trace.tb_lineno))
        trace = trace.tb_next
    return [place for place in places[1:] if not place[0].startswith(library)]


def is_literal(node: object) -> bool:
    if isinstance(node, (_ast.List, _ast.Tuple, _ast.Set)):
        return all(map(is_literal, node.elts))
    if isinstance(node, _ast.Dict):
        return all(map(is_literal, [*node.keys, *node.values]))
    return is_literal(node.operand) if isinstance(node, _ast.UnaryOp) else isinstance(node, _ast.Constant)


def is_plain(node: _ast.AST) -> bool:
    """Whether it is a chain such as `game.Board(3).play()`. With other arguments, as in `check(f())`, it may assert."""
    if isinstance(node, _ast.Call):
        return is_plain(node.func) and all(map(is_literal, node.args + [each.value for each in node.keywords]))
    return is_plain(node.value) if isinstance(node, _ast.Attribute) else isinstance(node, _ast.Name)


def final_calls(body: list[_ast.stmt], lines: list[bytes]) -> set[int]:
    """The lines that hold only a plain call, after which their function or file ends."""
    found = set().union(*(final_calls(each.body, lines) for each in body if isinstance(each, _ast.FunctionDef)))
    for last in body[-1:]:
        if isinstance(last, _ast.If):
            found |= final_calls(last.body, lines) | final_calls(last.orelse, lines)
        elif (isinstance(last, _ast.Expr) and is_plain(last.value)
              and not lines[last.lineno - 1][:last.col_offset].strip()):
            found.update(range(last.lineno, (last.end_lineno or last.lineno) + 1))
    return found


def is_final_call(file: str, line: int) -> bool:
    if not os.path.isfile(file):
        return False
    with open(file, "rb") as opened:
        source = opened.read()
    tree = compile(source, file, "exec", _ast.PyCF_ONLY_AST)
    return isinstance(tree, _ast.Module) and line in final_calls(tree.body, source.splitlines())


def skips_nothing(places: list[tuple[str, int]], test: str) -> bool:
    """Whether the test exited itself, or only final calls led to the file that did."""
    exiter = places[-1][0]
    return exiter == test or all(file == exiter or is_final_call(file, line) for file, line in places)


def main() -> None:
    sys.argv = sys.argv[1:]
    test, process = os.path.abspath(sys.argv[0]), os.getpid()
    sys.path[0] = os.path.dirname(test)
    module = sys.modules["__main__"] = type(sys)("__main__")
    module.__file__ = test
    with open(test, "rb") as opened:
        source = opened.read()
    try:
        exec(compile(source, test, "exec"), vars(module))
    except SystemExit as ending:
        places = places_of(ending)
        if not ending.code and os.getpid() == process and not skips_nothing(places, test):
            file, line = places[-1]
            sys.exit(f"{os.path.relpath(file)}:{line}: exited before the test had finished")
        raise


if __name__ == "__main__":
    main()
