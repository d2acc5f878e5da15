"""The selection methods as their papers define them: a state and a threshold at a time."""

import itertools

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import breadth_first_order, dijkstra, yen


class Network:
    """A Cantera gas's reactions, with the two halves of an explicitly reversible one merged."""

    def __init__(self, gas):
        self.gas = gas
        self.names = gas.species_names
        before, after = gas.reactant_stoich_coeffs, gas.product_stoich_coeffs
        reactions = gas.reactions()
        sides = [(before[:, r].tobytes(), after[:, r].tobytes()) for r in range(len(reactions))]
        self.halves = [
            r
            for r in range(1, len(reactions))
            if sides[r] == sides[r - 1][::-1]
            and not (reactions[r].reversible or reactions[r - 1].reversible)
        ]
        self.halves = np.array([r for r in self.halves if r - 1 not in self.halves], int)
        self.net = np.delete(after - before, self.halves, axis=1)
        self.takes_part = np.delete(after + before > 0, self.halves, axis=1)
        self.sparse_net = csr_array(self.net)
        self.sparse_parts = csr_array(self.takes_part.T.astype(float))

    def progress(self, columns, row):
        fractions = [columns[name][row] for name in self.names]
        self.gas.TPY = columns["T"][row], columns["p"][row], fractions
        rates = self.gas.net_rates_of_progress
        rates[self.halves - 1] -= rates[self.halves]
        return np.delete(rates, self.halves)

    def indices(self, names):
        return [self.names.index(name) for name in names]


def divide(matrix, totals):
    result = matrix / np.where(totals > 0, totals, 1)[:, None]
    np.fill_diagonal(result, 0)
    return result


def coefficients(method, network, progress):
    rates = network.sparse_net * progress

    def by_partner(values):
        return (values @ network.sparse_parts).toarray()

    if method == "drg":
        return divide(by_partner(abs(rates)), abs(rates).sum(1))
    made, used = rates.maximum(0), (-rates).maximum(0)
    totals = np.maximum(made.sum(1), used.sum(1))
    if method == "drgep":
        return divide(abs(by_partner(rates)), totals)
    p, c = divide(by_partner(made), totals), divide(by_partner(used), totals)
    return p + c + p @ p + c @ c


def reachable(matrix, targets, threshold):
    edges = csr_array(matrix >= threshold)
    return {k for t in targets for k in breadth_first_order(edges, t, return_predecessors=False)}


def importances(matrix, targets):
    """The greatest product along a path, as the least sum of logarithms."""
    lengths = csr_array(np.minimum(matrix, 1))
    lengths.data = 1e-300 - np.log(lengths.data)
    return np.exp(-dijkstra(lengths, indices=targets, min_only=True))


def select_by_relations(method, network, states, targets, thresholds):
    """For each threshold, the names that any state keeps. A state is its rates of progress."""
    kept = [set() for _ in thresholds]
    starts = network.indices(targets)
    for progress in states:
        matrix = coefficients(method, network, progress)
        best = importances(matrix, starts) if method == "drgep" else None
        for found, threshold in zip(kept, thresholds, strict=True):
            if best is None:
                found |= reachable(matrix, starts, threshold)
            else:
                found |= set(np.flatnonzero(best >= threshold))
    return [{network.names[k] for k in found} for found in kept]


def element_fluxes(network, progress, element, truncates):
    """For each pair of giver and receiver, the flux of each reaction."""
    atoms = np.array([network.gas.n_atoms(name, element) for name in network.names])
    moved = network.net * atoms[:, None] * np.sign(progress)
    moved = np.trunc(moved) if truncates else moved
    fluxes = {}
    for r, column in enumerate(moved.T):
        for i, j in itertools.product(np.flatnonzero(column < 0), np.flatnonzero(column > 0)):
            share = -column[i] * column[j] / column[column > 0].sum()
            fluxes.setdefault((i, j), {})[r] = abs(progress[r]) * share
    return fluxes


def shortest_paths(lengths, start, end, count):
    if start == end:
        return [[start]]
    paths = []
    for before in yen(lengths, start, end, count, return_predecessors=True)[1]:
        paths.append([end])
        while paths[-1][0] != start:
            paths[-1].insert(0, before[paths[-1][0]])
    return paths


def species_of_pathway(network, fluxes, path, beta):
    kept = set(path)
    for edge in itertools.pairwise(path):
        taken, total = 0, sum(fluxes[edge].values())
        for r in sorted(fluxes[edge], key=fluxes[edge].get, reverse=True):
            if taken >= beta * total:
                break
            kept |= set(np.flatnonzero(network.takes_part[:, r]))
            taken += fluxes[edge][r]
    return kept


def select_by_pathways(network, states, terminals, thresholds, k=1, beta=0.5, truncates=False):
    """`terminals` maps each element to the names of its pathways' starts, and of their ends."""
    kept = [set() for _ in thresholds]
    for progress, (element, names) in itertools.product(states, terminals.items()):
        fluxes = element_fluxes(network, progress, element, truncates)
        matrix = np.zeros((len(network.names),) * 2)
        for edge, by_reaction in fluxes.items():
            matrix[edge] = sum(by_reaction.values())
        alphas = np.maximum(matrix.sum(0), matrix.sum(1))
        alphas /= alphas.max()
        lengths = csr_array(matrix)
        lengths.data = 1 / lengths.data
        for hub in np.flatnonzero(alphas > min(thresholds)):
            brought = {hub}
            for start, end in itertools.product(*map(network.indices, names)):
                ways = shortest_paths(lengths, start, hub, k), shortest_paths(lengths, hub, end, k)
                for way_in, way_out in itertools.product(*ways):
                    if set(way_in) & set(way_out) == {hub}:
                        brought |= species_of_pathway(network, fluxes, way_in + way_out[1:], beta)
            for found, threshold in zip(kept, thresholds, strict=True):
                found |= brought if alphas[hub] > threshold else set()
    return [{network.names[k] for k in found} for found in kept]


def select_by_two_step_pca(sources, variance, cutoff):
    """By the singular vectors of the sources themselves, which never forms a covariance."""
    names = list(sources)
    for _ in range(2):
        values = np.column_stack([sources[name] for name in names]).astype(float)
        _, sizes, vectors = np.linalg.svd(values - values.mean(0), full_matrices=False)
        n_pcs = 1 + np.searchsorted(np.cumsum(sizes**2) / np.sum(sizes**2), variance)
        kept = set()
        for loadings in abs(vectors[:n_pcs]):
            order = np.argsort(-loadings)
            shares = np.cumsum(loadings[order]) / loadings.sum()
            kept |= set(order[: 1 + np.searchsorted(shares, cutoff, "right")])
        names = [names[k] for k in sorted(kept)]
    return set(names)
