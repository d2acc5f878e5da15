"""PC transport in an ethanol diffusion flame, beside detailed chemistry on the same grid."""

import subprocess

from harness import BUILD, Bench, mechanism_path

STRAINS = (45, 130, 400)
# Each run has another seed for the PCs, and other tolerances for the detailed rival.
RUNS = (
    ("seed=2", "rtol=0.1", "atol=1e-4"),
    ("seed=3", "rtol=0.1", "atol=3e-4"),
    ("seed=4", "rtol=0.03", "atol=3e-5"),
)
Table = list[list[str]]


def run_example(settings: tuple[str, ...]) -> list[Table]:
    """The words of each line, for each strain rate."""
    command = [BUILD / "examples" / "flame" / "flame", mechanism_path("sandiego-2016")]
    strains = f"strain={','.join(map(str, STRAINS))}"
    printed = subprocess.check_output([*command, strains, *settings], text=True)
    return [[line.split() for line in part.splitlines()] for part in printed.split("\n\n")[1:]]


def rows(table: Table, word: str) -> Table:
    return [row for row in table if row[0] == word]


def run(bench: Bench) -> None:
    print(f"PC transport: an ethanol flame at unseen strain rates, worst of {len(RUNS)} seeds")
    for strain, *tables in zip(STRAINS, *map(run_example, RUNS), strict=True):
        for word, what, limit in ("peak", "peak T", 2), ("major", "major species", 3):
            error = max(float(row[2]) for table in tables for row in rows(table, word))
            bench.judge(f"{strain} 1/s: error of {what}, %", error, high=limit)
        ours = min(float(rows(table, "seconds")[0][1]) for table in tables)
        rival = min(
            float(rows(table, "seconds")[0][2])
            for table in tables
            if rows(table, "within")[0][-1] == "yes"
        )
        what = f"{strain} 1/s: {ours * 1e3:.0f} ms; detailed, {rival * 1e3:.0f} ms: speed-up"
        bench.judge(what, rival / ours, 10)
