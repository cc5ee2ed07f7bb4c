"""The `cosweep` command, for as long as its standard input stays open.

A load test runs its own server this way, so that even `kill -9` leaves none behind.
"""

import os
import threading

from cosweep.cli import main


def _end_with_input() -> None:
    os.read(0, 1)
    os._exit(0)


if __name__ == "__main__":
    threading.Thread(target=_end_with_input, daemon=True).start()
    main()
