"""Named columns from the containers that users hold their data in."""

from collections.abc import Iterator
from numbers import Integral
from typing import Any

import numpy as np


def _is_solution_array(data: object) -> bool:
    return any(base.__name__ == "SolutionArray" for base in type(data).__mro__)


def _cantera_columns(states: Any) -> Iterator[tuple[str, Any]]:
    def by_species(prefix: str, values: Any) -> Iterator[tuple[str, object]]:
        for k, name in enumerate(states.species_names):
            yield prefix + name, values[..., k]

    yield "T", states.T
    yield "p", states.P
    yield from by_species("", states.Y)
    density = states.density_mass
    heat_capacity = density * states.cp_mass
    if states.n_reactions > 0:
        yield "S_T", states.heat_release_rate / heat_capacity
        mass_rates = states.net_production_rates * states.molecular_weights
        yield from by_species("S_", mass_rates / density[..., np.newaxis])
    if states.transport_model.lower() != "none":
        yield "D", states.thermal_conductivity / heat_capacity
    for name in states.extra:
        if np.shape(values := getattr(states, name)) == states.shape:
            yield name, values


def named_columns(data: Any) -> list[tuple[str, object]] | None:
    """The names and values of the columns, or None if the data has no names."""
    if _is_solution_array(data):
        return [(name, np.reshape(values, -1)) for name, values in _cantera_columns(data)]
    if isinstance(data, np.ndarray):
        return [(name, data[name]) for name in data.dtype.names] if data.dtype.names else None
    if hasattr(data, "items"):  # a mapping, a pandas frame, or a Series of one cell's values
        columns = list(data.items())
    elif hasattr(data, "columns"):  # other libraries' frames
        columns = [(name, data[name]) for name in data.columns]
    else:
        return None
    if columns and all(isinstance(name, Integral) for name, _ in columns):
        return None
    return [(str(name).strip(), values) for name, values in columns]
