"""Long calls, which report their progress and stop on Ctrl-C.

The library runs on a thread of its own while the caller waits in Python. On the caller's thread a
KeyboardInterrupt would be raised inside the progress callback, where ctypes discards it.
"""

import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from queue import SimpleQueue
from typing import TypeAlias

from . import _raw as raw
from ._collective import raise_failure
from ._handles import Reference, create
from ._library import library
from ._options import make_options
from ._progress import ProgressLine, is_watched
from .errors import check

#: A function of the stage and the fraction done; True or False to show a line or not; or None to
#: show it in a terminal or a notebook.
Progress: TypeAlias = Callable[[str, float], object] | bool | None

_blas_lock = threading.Lock()
_blas_counts: list[int] = []  # one for each running call; the first is the host's


@contextmanager
def _one_blas_thread() -> Iterator[None]:
    """Hold OpenBLAS to one thread, as the tool does: the library's own already fill the cores."""
    if not hasattr(library, "openblas_set_num_threads"):
        yield
        return
    with _blas_lock:
        _blas_counts.append(library.openblas_get_num_threads())
        library.openblas_set_num_threads(1)
    try:
        yield
    finally:
        with _blas_lock:
            library.openblas_set_num_threads(_blas_counts.pop())


def _supervise(
    call: Callable[[], Reference], options: Reference, listen: Callable[[str, float], object]
) -> Reference:
    events: SimpleQueue[tuple[str, float] | Reference | BaseException] = SimpleQueue()
    stop = threading.Event()

    def report(_: object, stage: bytes, fraction: float) -> bool:
        events.put((stage.decode(errors="replace"), fraction))
        return stop.is_set()

    def work() -> None:
        callback = raw.pcrem_progress_fn(report)
        try:
            check(raw.pcrem_options_set_progress(options, callback, None))
            with _one_blas_thread():
                outcome: Reference | BaseException = call()
        except BaseException as error:
            outcome = error
        events.put(outcome)

    worker = threading.Thread(target=work, name="pcrem")
    try:
        worker.start()
        while isinstance(event := events.get(), tuple):
            listen(*event)
    finally:
        stop.set()
        if worker.is_alive():
            worker.join()
    if isinstance(event, BaseException):
        raise event
    return event


def run(
    kind: str,
    function: Callable[..., int],
    *arguments: object,
    options: Mapping[str, object],
    progress: Progress,
) -> Reference:
    """Call function(*arguments, options, &result) for a new pcrem_<kind>."""
    settings = make_options(options)

    def call() -> Reference:
        try:
            return create(kind, function, *arguments, settings)
        finally:
            raise_failure(settings)

    if callable(progress):
        return _supervise(call, settings, progress)
    if not (is_watched() if progress is None else progress):
        return _supervise(call, settings, lambda *_: None)
    line = ProgressLine(delay=0 if progress else 0.5)
    try:
        return _supervise(call, settings, line)
    finally:
        line.clear()
