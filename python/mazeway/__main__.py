"""The `mazeway` command."""

import signal
import sys

from ._native import command


def main() -> int:
    # Python's handler would only take note of Ctrl-C until the command returned.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return command(["mazeway", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
