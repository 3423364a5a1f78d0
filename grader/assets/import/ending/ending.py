"""Usage: ending.py TEST.py. Runs a test, so that an answer which calls sys.exit(0) does not pass it."""

import os
import runpy
import sys
import sysconfig
import traceback


def main() -> None:
    sys.argv = sys.argv[1:]
    test, process = os.path.abspath(sys.argv[0]), os.getpid()
    sys.path[0] = os.path.dirname(test)
    try:
        runpy.run_path(test, run_name="__main__")
    except SystemExit as ending:
        library = (sysconfig.get_path("stdlib"), "<frozen")
        caller = [frame for frame in traceback.extract_tb(ending.__traceback__)
                  if not frame.filename.startswith(library)][-1]
        if not ending.code and os.getpid() == process and caller.filename != test:
            sys.exit(f"{os.path.relpath(caller.filename)}:{caller.lineno}: exited before the test had finished")
        raise


if __name__ == "__main__":
    main()
