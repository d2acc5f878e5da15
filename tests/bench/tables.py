"""Reading CSV, beside pandas with its default parser, which is its fastest and not exact."""

import io
from functools import partial

import numpy as np
import pandas as pd
from harness import BUILD, ROOT, Bench, best_seconds

N_ROWS = 5000
N_COPIES = 20


def run(bench: Bench) -> None:
    print("\nCSV of the pool fire, per row of 41 columns, against pandas")
    with np.load(ROOT / "examples" / "data" / "poolfire.npz") as sample:
        header = ",".join(sample.files)
        rows = np.column_stack([sample[name] for name in sample.files])
    rows = rows[:: len(rows) // N_ROWS][:N_ROWS]
    n_rows = len(rows) * N_COPIES
    path = bench.scratch / "table.csv"
    for digits in (6, 17):
        text = io.StringIO()
        np.savetxt(text, rows, fmt=f"%.{digits}g", delimiter=",")
        path.write_text(f"{header}\n{text.getvalue() * N_COPIES}")
        peer = best_seconds(partial(pd.read_csv, path), 1) / n_rows
        for threads, clock in ((1, "cpu"), (2, "wall")):
            ours = bench.run(BUILD / "tests" / "bench" / "measure_data", path, threads)
            assert ours["rows"] == n_rows
            what = f"{digits} digits, threads={threads}"
            bench.compare(what, ours[clock] / n_rows, peer, threads)
