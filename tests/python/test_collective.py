"""Ranks that fit together, played by threads."""

import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import numpy as np
import pytest

import pcrem


def run_ranks(work, size=3):
    """The futures of work(collective) on each rank."""
    barrier, shares = threading.Barrier(size, timeout=60), [None] * size

    def run(rank):
        def allreduce(values, operation):
            shares[rank] = values.copy()
            barrier.wait()
            values[:] = getattr(np, operation)(shares, axis=0)
            barrier.wait()

        return work(pcrem.Collective(rank, size, allreduce))

    with ThreadPoolExecutor(size) as pool:
        return [pool.submit(run, rank) for rank in range(size)]


class Intracomm:
    """The part of mpi4py's class that the package calls."""

    def __init__(self, collective):
        self.Get_rank, self.Get_size = lambda: collective.rank, lambda: collective.size
        self.allreduce = collective.allreduce

    def Allreduce(self, send, receive, op):
        assert send == "in place"
        self.allreduce(receive, op)


@pytest.mark.parametrize("wrap", [lambda collective: collective, Intracomm])
def test_shares_give_the_basis_of_the_whole(fire, wrap, monkeypatch):
    mpi = SimpleNamespace(Intracomm=Intracomm, IN_PLACE="in place", SUM="sum", MIN="min", MAX="max")
    monkeypatch.setitem(sys.modules, "mpi4py.MPI", mpi)

    def fit(collective):
        share = pcrem.Dataset(fire).share(wrap(collective))
        return share.n_rows, pcrem.PCA(pcs=4, communicator=wrap(collective)).fit(share).components_

    counts, components = zip(*(rank.result() for rank in run_ranks(fit)), strict=True)
    assert sum(counts) == len(fire["T"])
    np.testing.assert_allclose(components, [pcrem.PCA(pcs=4).fit(fire).components_] * 3, atol=1e-10)


def test_every_rank_ends_with_one_model(fire, quick):
    def reduce(ranks):
        share = pcrem.Dataset(fire).share(ranks)
        return pcrem.reduce(share, communicator=ranks, refit=False, **quick).model().to_bytes()

    assert len({rank.result() for rank in run_ranks(reduce, 2)}) == 1


def test_one_ranks_missing_file_stops_all(fire_path):
    def reduce(ranks):
        pcrem.reduce("absent.npz" if ranks.rank == 1 else fire_path, communicator=ranks)

    failures = [rank.exception() for rank in run_ranks(reduce)]
    assert list(map(type, failures)) == [pcrem.DataError, pcrem.FileError, pcrem.DataError]


def test_a_failed_allreduce_raises_its_own_exception(fire):
    calls = iter(range(3))

    def allreduce(*_):
        if next(calls, None) is None:
            raise ConnectionError

    with pytest.raises(ConnectionError):
        pcrem.PCA(communicator=pcrem.Collective(0, 1, allreduce)).fit(fire)
    with pytest.raises(TypeError, match="mpi4py"):
        pcrem.PCA(communicator="world").fit(fire)
