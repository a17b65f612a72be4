"""The `crossflip` command, which is the binary's own code."""

import signal
import sys

from . import _native


def main() -> int:
    # Python's handler would only note a Ctrl-C until the command had ended.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.command(["crossflip", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
