"""The solver's calls, for any number of threads on one model."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from . import _raw as raw
from ._arrays import TYPES, Floats, address, apart_from, checked_output
from ._cells import one_or_each
from ._handles import Reference, create, encode, read_names
from .errors import check


class Workspaces:
    """The workspaces for one choice of outputs: as many as there have been calls at once.

    A call takes one from a list and puts it back, both of which are atomic.
    """

    def __init__(self, model: Reference, outputs: str | None) -> None:
        self._recipe = model, None if outputs is None else encode(outputs)
        self._idle = [self._create()]
        self.names = read_names(
            self._idle[0], raw.pcrem_workspace_output_count, raw.pcrem_workspace_output_name
        )

    def _create(self) -> Reference:
        return create("workspace", raw.pcrem_workspace_create, *self._recipe)

    def call(
        self,
        function: Callable[..., int],
        cells: Floats,
        pressure: object,
        out: Floats | None,
        diagnostics: tuple[Floats, NDArray[np.int32]] | None = None,
    ) -> Floats:
        """Evaluate or differentiate. Written flat, as each Python call shows at one cell."""
        is_jacobian = function is raw.pcrem_workspace_jacobian
        n_cells = len(cells) if cells.ndim == 2 else 1
        shape: tuple[int, ...] = (n_cells, len(self.names))[-cells.ndim :]
        if is_jacobian:
            shape += cells.shape[-1:]
        pressures = None if pressure is None else one_or_each(pressure, cells, "pressure")
        if out is None:
            out = np.empty(shape, cells.dtype)
        else:
            cells = apart_from(checked_output(out, shape, cells), cells)
            pressures = None if pressures is None else apart_from(out, pressures)

        # A 1-D array is one cell, so the stride that it gives for rows is never used.
        size, read, written = cells.itemsize, cells.strides, out.strides
        last: tuple[object, ...]
        if is_jacobian:
            last = written[-2] // size, written[-1] // size
        elif diagnostics is None:
            last = written[-1] // size, None, None
        else:
            last = written[-1] // size, *map(address, diagnostics)
        try:
            workspace = self._idle.pop()
        except IndexError:
            workspace = self._create()
        status = function(
            workspace, n_cells, TYPES[cells.dtype],
            address(cells), read[0] // size, read[-1] // size,
            None if pressures is None else address(pressures),
            0 if pressures is None or pressures.ndim == 0 else pressures.strides[0] // size,
            address(out), written[0] // size, *last,
        )  # fmt: skip
        self._idle.append(workspace)
        if status:
            check(status)
        return out
