"""The start of the packaged program."""

import contextlib
import multiprocessing
import os
import sys

if __name__ == "__main__":
    multiprocessing.freeze_support()
    # The browser must load the system's libraries and not ours. A copy of this program that we
    # start is told to set its own up again.
    if sys.platform == "linux":
        os.environ["LD_LIBRARY_PATH"] = os.environ.pop("LD_LIBRARY_PATH_ORIG", "")
        if not os.environ["LD_LIBRARY_PATH"]:
            del os.environ["LD_LIBRARY_PATH"]
        os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"

    from shuffleup.cli import main

    try:
        main(prog_name="shuffleup")
    except SystemExit as ending:
        # After a double click, the window would close before its message could be read.
        if ending.code and not sys.argv[1:] and sys.stdin and sys.stdin.isatty():
            with contextlib.suppress(EOFError, KeyboardInterrupt):
                input("Press Enter to close this window. ")
        raise
