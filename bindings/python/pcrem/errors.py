"""An exception for each status. Each is also the built-in one that a caller would expect."""

import sys
import warnings

from . import _raw as raw


class Error(Exception):
    """The base of every failure that the library reports."""


class ArgumentError(Error, ValueError):
    """A wrong call: a bad option or shape, or a closed handle."""


class OutOfMemoryError(Error, MemoryError):
    """Memory ran out."""


class FileError(Error, OSError):
    """A file could not be read or written."""


class FormatError(Error, ValueError):
    """A file is malformed, cut, corrupt or past a stated limit."""


class DataError(Error, ValueError):
    """The data cannot serve: NaN, a missing column, too few rows."""


class NumericError(Error, ArithmeticError):
    """A computation failed, such as a training that diverged."""


class UnsupportedError(Error, NotImplementedError):
    """This build of the library lacks the feature."""


class NotFittedError(Error, ValueError, AttributeError):
    """An estimator was used before its fit()."""


class DataWarning(UserWarning):
    """Something in the data was left out, converted or taken for zero."""


_BY_STATUS: dict[int, type[Error]] = {
    raw.PCREM_ERR_ARGUMENT: ArgumentError,
    raw.PCREM_ERR_MEMORY: OutOfMemoryError,
    raw.PCREM_ERR_IO: FileError,
    raw.PCREM_ERR_FORMAT: FormatError,
    raw.PCREM_ERR_DATA: DataError,
    raw.PCREM_ERR_NUMERIC: NumericError,
    raw.PCREM_ERR_UNSUPPORTED: UnsupportedError,
}


def check(status: int) -> None:
    """Raise the failure of a call that this thread has just made."""
    if status != raw.PCREM_OK:
        raise _BY_STATUS.get(status, Error)(raw.pcrem_last_error().decode(errors="replace"))


def warn(note: str) -> None:
    """Issue a DataWarning from the line that called the package."""
    level = 1
    while sys._getframe(level).f_globals.get("__package__") == __package__:
        level += 1
    warnings.warn(note, DataWarning, stacklevel=level + 1)
