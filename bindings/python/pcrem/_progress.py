"""What hears of a long call's progress."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeAlias

Listener: TypeAlias = Callable[[str, float], object]


def _is_watched() -> bool:
    """Whether standard error is a terminal or a notebook."""
    return "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())


class _ProgressLine:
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


@contextmanager
def listening(progress: object) -> Iterator[Listener]:
    """The listener that the keyword progress asks for."""
    if callable(progress):
        yield progress
    elif _is_watched() if progress is None else progress:
        line = _ProgressLine(delay=0 if progress else 0.5)
        try:
            yield line
        finally:
            line.clear()
    else:
        yield lambda *_: None
