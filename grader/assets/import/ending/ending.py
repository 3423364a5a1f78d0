"""Usage: ending.py TEST.py. Runs a test, so that an answer which calls sys.exit(0) does not pass it.

It imports only what Python starts with, as any other module would hide the student's of that name.
"""

import os
import sys


def caller_of(ending: SystemExit) -> tuple[str, int]:
    """The last file and line outside the standard library."""
    library = (os.path.dirname(os.__file__), "<frozen")
    places = []
    trace = ending.__traceback__
    while trace:
        places.append((trace.tb_frame.f_code.co_filename, trace.tb_lineno))
        trace = trace.tb_next
    return [place for place in places if not place[0].startswith(library)][-1]


def main() -> None:
    sys.argv = sys.argv[1:]
    test, process = os.path.abspath(sys.argv[0]), os.getpid()
    sys.path[0] = os.path.dirname(test)
    module = sys.modules["__main__"] = type(sys)("__main__")
    module.__file__ = test
    with open(test, "rb") as source:
        code = compile(source.read(), test, "exec")
    try:
        exec(code, vars(module))
    except SystemExit as ending:
        file, line = caller_of(ending)
        if not ending.code and os.getpid() == process and file != test:
            sys.exit(f"{os.path.relpath(file)}:{line}: exited before the test had finished")
        raise


if __name__ == "__main__":
    main()
