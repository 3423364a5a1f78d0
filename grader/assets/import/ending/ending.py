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


def final_calls(body: list[_ast.stmt], lines: list[bytes]) -> set[int]:
    """The lines that hold only a call such as `game.main()`, after which their function or file ends."""
    found = set().union(*(final_calls(each.body, lines) for each in body if isinstance(each, _ast.FunctionDef)))
    for last in body[-1:]:
        line = lines[last.lineno - 1]
        if isinstance(last, _ast.If):
            found |= final_calls(last.body, lines) | final_calls(last.orelse, lines)
        elif (isinstance(last, _ast.Expr) and isinstance(call := last.value, _ast.Call) and not call.keywords
              and all(isinstance(argument, _ast.Constant) for argument in call.args)
              and line.count(b"(") == 1 and not line[:last.col_offset].strip()):
            found.add(last.lineno)
    return found


def skips_nothing(places: list[tuple[str, int]], test: str, source: bytes) -> bool:
    """Whether the test exited itself, or its final call did. A module between the two may have had more to check."""
    tree = compile(source, test, "exec", _ast.PyCF_ONLY_AST)
    final = final_calls(tree.body, source.splitlines())  # type: ignore[attr-defined]
    exiter = places[-1][0]
    return exiter == test or all(file == exiter or (file == test and line in final) for file, line in places)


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
        if not ending.code and os.getpid() == process and not skips_nothing(places, test, source):
            file, line = places[-1]
            sys.exit(f"{os.path.relpath(file)}:{line}: exited before the test had finished")
        raise


if __name__ == "__main__":
    main()
