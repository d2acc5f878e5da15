"""Finds libpcrem and declares its functions."""

import ctypes
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

# NumPy goes first, so that libpcrem shares its BLAS. In the other order conda's OpenBLAS and the
# system's are both loaded, and NumPy crashes in a mixture of the two.
import numpy  # noqa: F401


def _locate() -> str:
    """PCREM_LIBRARY, or the copy that a wheel holds, or the build of a checkout."""
    package = Path(__file__).resolve().parent
    path = package / "libpcrem.so"
    if not path.exists():
        path = package.parent.parent.parent / "build" / "libpcrem.so"
    return os.environ.get("PCREM_LIBRARY") or str(path)


try:
    library = ctypes.CDLL(_locate())
except OSError as error:
    raise ImportError(
        f"cannot load libpcrem: {error}. Build it and install its dependencies, "
        "or give its path in PCREM_LIBRARY."
    ) from None


def declare(name: str, result: Any, *parameters: Any) -> Callable[..., Any]:
    """A function of the library. Calling it releases the GIL."""
    try:
        function = library[name]
    except AttributeError as error:
        raise ImportError(f"libpcrem is older than this package: {error}") from None
    function.restype, function.argtypes = result, parameters
    return function
