"""Communicators as the library's all-reduce callback."""

import ctypes
import sys
from collections.abc import Callable
from typing import Any, Literal, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _raw as raw
from ._handles import Reference
from .errors import check

Operation: TypeAlias = Literal["sum", "min", "max"]

_OPERATIONS: dict[int, Operation] = {
    raw.PCREM_OPERATION_SUM: "sum",
    raw.PCREM_OPERATION_MINIMUM: "min",
    raw.PCREM_OPERATION_MAXIMUM: "max",
}


class Collective(NamedTuple):
    """Ranks that fit together by other means than mpi4py.

    allreduce(values, operation) replaces an array by its "sum", "min" or "max" over all ranks.
    """

    rank: int
    size: int
    allreduce: Callable[[NDArray[np.float64], Operation], object]


def as_collective(communicator: Any) -> Collective:
    if isinstance(communicator, Collective):
        return communicator
    mpi = sys.modules.get("mpi4py.MPI")  # whoever has a communicator has imported it
    if mpi is None or not isinstance(communicator, mpi.Intracomm):
        found = type(communicator).__name__
        raise TypeError(f"communicator must be one of mpi4py or a pcrem.Collective, not {found}")

    def allreduce(values: NDArray[np.float64], operation: Operation) -> None:
        communicator.Allreduce(mpi.IN_PLACE, values, op=getattr(mpi, operation.upper()))

    return Collective(communicator.Get_rank(), communicator.Get_size(), allreduce)


def make_collective(options: Reference, communicator: object) -> None:
    """Give the options a callback, which lives as long as they do."""
    rank, size, allreduce = as_collective(communicator)
    failures: list[BaseException] = []

    def combine(_: object, operation: int, count: int, values: int) -> bool:
        try:
            array = np.ctypeslib.as_array((ctypes.c_double * count).from_address(values))
            allreduce(array, _OPERATIONS[operation])
        except BaseException as error:  # ctypes would discard it
            failures.append(error)
        return bool(failures)

    callback = raw.pcrem_allreduce_fn(combine)
    vars(options).update(callback=callback, failures=failures)
    check(raw.pcrem_options_set_collective(options, rank, size, callback, None))


def raise_failure(options: Reference) -> None:
    """Raise what the options' all-reduce raised, if it did."""
    for failure in vars(options).get("failures", ()):
        raise failure
