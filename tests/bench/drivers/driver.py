"""Times jobs through the Python package. ../harness.py describes them."""

import sys
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from harness import ATMOSPHERE, Job, best_seconds, options_of

import pcrem

Call = Callable[[], object]


def prepare_cells(job: Job) -> Call:
    cells = np.ascontiguousarray(pcrem.Dataset(job.cells).to_array())
    if job.model:
        call = getattr(pcrem.load(job.model), job.operation)
        return partial(call, cells, out=call(cells))
    if job.operation == "kinetics":
        arguments = job.word, cells[:, 0], ATMOSPHERE, cells[:, 1:]
        call = partial(pcrem.Mechanism(job.mechanism).evaluate, *arguments)
        return partial(call, out=call())
    after, step = cells.copy(), float(job.word)
    temperature, fractions = after[:, 0], after[:, 1:]
    stepper = pcrem.Closure(job.closure) if job.closure else pcrem.Integrator(job.mechanism)

    def advance() -> None:
        after[:] = cells
        stepper.advance(step, temperature, ATMOSPHERE, fractions)

    return advance


def prepare(job: Job) -> Call:
    word, options = job.word, options_of(job.settings)
    if job.cells:
        return prepare_cells(job)
    data: Any = pcrem.Dataset(job.data) if job.data else None
    gas: Any = pcrem.Mechanism(job.mechanism) if job.mechanism else None
    model: Any = pcrem.load(job.model) if job.model else None
    if job.operation == "report":
        return partial(pcrem.reduce(data, **options).save, word)
    if job.operation == "ignite":
        return partial(pcrem.Hybrid(word).ignite, **options)
    return {
        "read": lambda: pcrem.Dataset(word, **options).summary(**options),
        "write": lambda: data.save(word),
        "write_fields": lambda: data.save_fields(word, **options),
        "read_mechanism": lambda: pcrem.Mechanism(word),
        "write_mechanism": lambda: gas.save(word),
        "read_model": lambda: pcrem.load(word),
        "write_model": lambda: model.save(word),
        "pca": lambda: pcrem.PCA(**options).fit(data),
        "train": lambda: pcrem.Surrogate(**options).fit(data),
        "score": lambda: model.score(data, **options),
        "rank": lambda: pcrem.Sensitivity(model, data, **options),
        "reduce": lambda: pcrem.reduce(data, **options),
        "fill": lambda: gas.fill(data, **options).summary(**options),
        "simulate": lambda: pcrem.simulate(gas, word, **options),
        "select": lambda: pcrem.select(data, word, mechanism=gas, **options),
        "skeleton": lambda: pcrem.find_skeleton(data, gas, **options),
        "train_closure": lambda: pcrem.Closure.train(data, gas, **options),
        "train_hybrid": lambda: pcrem.Hybrid.train(data, gas, **options),
    }[job.operation]


if __name__ == "__main__":
    lines = (line.rstrip("\n") for line in sys.stdin)
    for fields in zip(*[lines] * len(Job._fields), strict=True):
        print(best_seconds(prepare(Job(*fields))), flush=True)
