"""The line of progress that long calls show."""

import sys
import time


def is_watched() -> bool:
    """Whether standard error is a terminal or a notebook."""
    return "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())


class ProgressLine:
    """Rewrites one line of standard error a few times a second, after a delay."""

    _WIDTH, _INTERVAL = 60, 0.2

    def __init__(self, delay: float) -> None:
        self._due = time.monotonic() + delay
        self._shown = False

    def __call__(self, stage: str, fraction: float) -> None:
        if time.monotonic() >= self._due:
            self._due, self._shown = time.monotonic() + self._INTERVAL, True
            self._write(f"{fraction:4.0%} {stage}")

    def clear(self) -> None:
        if self._shown:
            self._write("")

    def _write(self, text: str) -> None:
        print(f"\r{text:{self._WIDTH}}", end="" if text else "\r", file=sys.stderr, flush=True)
