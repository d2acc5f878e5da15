"""The selection methods as their papers define them: a state and a threshold at a time."""

import itertools
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.sparse.csgraph import breadth_first_order, dijkstra, yen

Array = NDArray[Any]
Names = Sequence[str]
Fluxes = dict[tuple[int, int], dict[int, float]]


class Network:
    """A Cantera gas's reactions, with the two halves of an explicitly reversible one merged."""

    def __init__(self, gas: Any) -> None:
        self.gas = gas
        self.names: list[str] = gas.species_names
        before, after = gas.reactant_stoich_coeffs, gas.product_stoich_coeffs
        reactions = gas.reactions()
        sides = [(before[:, r].tobytes(), after[:, r].tobytes()) for r in range(len(reactions))]
        halves = [
            r
            for r in range(1, len(reactions))
            if sides[r] == sides[r - 1][::-1]
            and not (reactions[r].reversible or reactions[r - 1].reversible)
        ]
        self.halves = np.array([r for r in halves if r - 1 not in halves], int)
        self.net = np.delete(after - before, self.halves, axis=1)
        self.takes_part = np.delete(after + before > 0, self.halves, axis=1)
        self.sparse_net = csr_array(self.net)
        self.sparse_parts = csr_array(self.takes_part.T.astype(float))

    def progress(self, columns: Mapping[str, Array], row: int) -> Array:
        fractions = [columns[name][row] for name in self.names]
        self.gas.TPY = columns["T"][row], columns["p"][row], fractions
        rates = self.gas.net_rates_of_progress
        rates[self.halves - 1] -= rates[self.halves]
        return np.delete(rates, self.halves)

    def indices(self, names: Names) -> list[int]:
        return [self.names.index(name) for name in names]


def divide(matrix: Array, totals: Array) -> Array:
    result: Array = matrix / np.where(totals > 0, totals, 1)[:, None]
    np.fill_diagonal(result, 0)
    return result


def coefficients(method: str, network: Network, progress: Array) -> Array:
    rates = network.sparse_net * progress

    def by_partner(values: Any) -> Array:
        return np.asarray((values @ network.sparse_parts).toarray())

    if method == "drg":
        return divide(by_partner(abs(rates)), abs(rates).sum(1))
    made, used = rates.maximum(0), (-rates).maximum(0)
    totals = np.maximum(made.sum(1), used.sum(1))
    if method == "drgep":
        return divide(abs(by_partner(rates)), totals)
    p, c = divide(by_partner(made), totals), divide(by_partner(used), totals)
    return np.asarray(p + c + p @ p + c @ c)


def reachable(matrix: Array, targets: list[int], threshold: float) -> set[int]:
    edges = csr_array(matrix >= threshold)
    return {k for t in targets for k in breadth_first_order(edges, t, return_predecessors=False)}


def importances(matrix: Array, targets: list[int]) -> Array:
    """The greatest product along a path, as the least sum of logarithms."""
    lengths = csr_array(np.minimum(matrix, 1))
    lengths.data = 1e-300 - np.log(lengths.data)
    return np.asarray(np.exp(-dijkstra(lengths, indices=targets, min_only=True)))


def select_by_relations(
    method: str,
    network: Network,
    states: Sequence[Array],
    targets: Names,
    thresholds: Sequence[float],
) -> list[set[str]]:
    """For each threshold, the names that any state keeps. A state is its rates of progress."""
    kept: list[set[int]] = [set() for _ in thresholds]
    starts = network.indices(targets)
    for progress in states:
        matrix = coefficients(method, network, progress)
        best = importances(matrix, starts) if method == "drgep" else None
        for found, threshold in zip(kept, thresholds, strict=True):
            if best is None:
                found |= reachable(matrix, starts, threshold)
            else:
                found |= set(np.flatnonzero(best >= threshold).tolist())
    return [{network.names[k] for k in found} for found in kept]


def element_fluxes(network: Network, progress: Array, element: str, truncates: bool) -> Fluxes:
    """For each pair of giver and receiver, the flux of each reaction."""
    atoms = np.array([network.gas.n_atoms(name, element) for name in network.names])
    moved = network.net * atoms[:, None] * np.sign(progress)
    moved = np.trunc(moved) if truncates else moved
    fluxes: Fluxes = {}
    for r, column in enumerate(moved.T):
        for i, j in itertools.product(np.flatnonzero(column < 0), np.flatnonzero(column > 0)):
            share = -column[i] * column[j] / column[column > 0].sum()
            fluxes.setdefault((int(i), int(j)), {})[r] = abs(progress[r]) * share
    return fluxes


def shortest_paths(lengths: Any, start: int, end: int, count: int) -> list[list[int]]:
    if start == end:
        return [[start]]
    paths = []
    for before in yen(lengths, start, end, count, return_predecessors=True)[1]:
        paths.append([end])
        while paths[-1][0] != start:
            paths[-1].insert(0, before[paths[-1][0]])
    return paths


def species_of_pathway(network: Network, fluxes: Fluxes, path: list[int], beta: float) -> set[int]:
    kept = set(path)
    for edge in itertools.pairwise(path):
        taken, total = 0.0, sum(fluxes[edge].values())
        for r in sorted(fluxes[edge], key=fluxes[edge].__getitem__, reverse=True):
            if taken >= beta * total:
                break
            kept |= set(np.flatnonzero(network.takes_part[:, r]).tolist())
            taken += fluxes[edge][r]
    return kept


def select_by_pathways(
    network: Network,
    states: Sequence[Array],
    terminals: Mapping[str, tuple[Names, Names]],
    thresholds: Sequence[float],
    k: int = 1,
    beta: float = 0.5,
    truncates: bool = False,
) -> list[set[str]]:
    """`terminals` maps each element to the names of its pathways' starts, and of their ends."""
    kept: list[set[int]] = [set() for _ in thresholds]
    for progress, (element, names) in itertools.product(states, terminals.items()):
        fluxes = element_fluxes(network, progress, element, truncates)
        matrix = np.zeros((len(network.names),) * 2)
        for edge, by_reaction in fluxes.items():
            matrix[edge] = sum(by_reaction.values())
        alphas = np.maximum(matrix.sum(0), matrix.sum(1))
        alphas /= alphas.max()
        lengths = csr_array(matrix)
        lengths.data = 1 / lengths.data
        for hub in np.flatnonzero(alphas > min(thresholds)).tolist():
            brought = {hub}
            for start, end in itertools.product(*map(network.indices, names)):
                ways = shortest_paths(lengths, start, hub, k), shortest_paths(lengths, hub, end, k)
                for way_in, way_out in itertools.product(*ways):
                    if set(way_in) & set(way_out) == {hub}:
                        brought |= species_of_pathway(network, fluxes, way_in + way_out[1:], beta)
            for found, threshold in zip(kept, thresholds, strict=True):
                found |= brought if alphas[hub] > threshold else set()
    return [{network.names[k] for k in found} for found in kept]


def select_by_two_step_pca(
    sources: Mapping[str, Array], variance: float, cutoff: float
) -> set[str]:
    """By the singular vectors of the sources themselves, which never forms a covariance."""
    names = list(sources)
    for _ in range(2):
        values = np.column_stack([sources[name] for name in names]).astype(float)
        _, sizes, vectors = np.linalg.svd(values - values.mean(0), full_matrices=False)
        n_pcs = 1 + np.searchsorted(np.cumsum(sizes**2) / np.sum(sizes**2), variance)
        kept: set[int] = set()
        for loadings in abs(vectors[:n_pcs]):
            order = np.argsort(-loadings)
            shares = np.cumsum(loadings[order]) / loadings.sum()
            kept |= set(order[: 1 + np.searchsorted(shares, cutoff, "right")].tolist())
        names = [names[k] for k in sorted(kept)]
    return set(names)
