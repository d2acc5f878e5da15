"""Long calls, which report their progress and stop on Ctrl-C.

The library runs on a thread of its own while the caller waits in Python. On the caller's thread a
KeyboardInterrupt would be raised inside the progress callback, where ctypes discards it.
"""

import threading
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import Future
from contextlib import contextmanager
from queue import SimpleQueue
from typing import TypeVar

from . import _raw as raw
from ._collective import raise_failure
from ._handles import Reference, create
from ._library import library
from ._options import make_options
from ._progress import Listener, listening
from .errors import check

Result = TypeVar("Result")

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


def _supervise(call: Callable[[Reference], Result], options: Reference, listen: Listener) -> Result:
    events: SimpleQueue[tuple[str, float] | None] = SimpleQueue()
    outcome: Future[Result] = Future()
    stop = threading.Event()

    def report(_: object, stage: bytes, fraction: float) -> bool:
        events.put((stage.decode(errors="replace"), fraction))
        return stop.is_set()

    def work() -> None:
        callback = raw.pcrem_progress_fn(report)
        try:
            check(raw.pcrem_options_set_progress(options, callback, None))
            with _one_blas_thread():
                outcome.set_result(call(options))
        except BaseException as error:
            outcome.set_exception(error)
        events.put(None)

    worker = threading.Thread(target=work, name="pcrem")
    try:
        worker.start()
        while (event := events.get()) is not None:
            listen(*event)
    finally:
        stop.set()
        if worker.is_alive():
            worker.join()
    raise_failure(options)
    return outcome.result()


def perform(call: Callable[[Reference], Result], options: Mapping[str, object]) -> Result:
    """Call a function of the pcrem_options that the keywords make."""
    with listening(options.get("progress")) as listen:
        return _supervise(call, make_options({"progress_interval": 0.01, **options}), listen)


def run(
    kind: str, function: Callable[..., int], *arguments: object, options: Mapping[str, object]
) -> Reference:
    """Call function(*arguments, options, &result) for a new pcrem_<kind>."""
    return perform(lambda settings: create(kind, function, *arguments, settings), options)
