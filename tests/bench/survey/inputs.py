"""The survey's files, each made once in the working directory. The data is simulated ignition."""

import gzip
import itertools
import math
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from harness import mechanism_path, options_of
from numpy.typing import NDArray

import pcrem

Columns = Mapping[str, NDArray[Any]]

FUELS = {"h2-burke2012": "H2", "gri30": "CH4", "usc2": "C2H4", "aramco2": "C3H8"}
_numbers = itertools.count()


def new_path(ending: str = "") -> Path:
    return Path(f"input{next(_numbers)}{ending}").resolve()


def save(columns: Columns) -> Path:
    pcrem.Dataset(columns).save(path := new_path(".npz"))
    return path


@cache
def ignitions(gas: str, n_rows: int) -> Path:
    """The state, its sources and the conditions of each case, at 1 atm."""
    sweep = f"fuel={FUELS[gas]} temperatures=1200,1500 rows_per_case={n_rows // 2}"
    pcrem.simulate(mechanism_path(gas), **options_of(sweep)).dataset().save(
        path := new_path(".npz")
    )
    return path


@cache
def table(form: str, gas: str, n_rows: int) -> Path:
    """The ignitions as another program would have saved them."""
    columns, path = dict(np.load(ignitions(gas, 1000))), new_path(form[form.index(".") :])
    rows = np.column_stack(list(columns.values()))[: min(n_rows, 1000)]
    copies = n_rows // len(rows)
    if form.endswith(".npz"):
        write = np.savez_compressed if form == "compressed.npz" else np.savez
        write(path, **dict(np.load(ignitions(gas, n_rows))))
    elif form == ".npy":
        np.save(path, np.tile(rows, (copies, 1)))
        path.with_name(f"{path.stem}-names.csv").write_text("\n".join(columns))
    else:
        quoted = [f'"{name}"' for name in columns]
        header, blank = ",".join(quoted), " " if form == ".dat" else ","
        if form == ".dat":
            header = f"VARIABLES = {header}\nZONE I={n_rows}, DATAPACKING=POINT"
        body = "".join(blank.join(f"{value:.8g}" for value in row) + "\n" for row in rows)
        text = f"{header}\n{body * copies}".encode()
        path.write_bytes(gzip.compress(text, 1) if form == ".csv.gz" else text)
    return path


def write_mesh(mesh: Path, n_cells: int) -> None:
    """A row of cubes. The faces between them come first, then its sides and its ends."""
    cells, ring = np.arange(n_cells), np.arange(4)
    corners = np.array([[0, 0, 0], [0, 1, 0], [0, 1, 1], [0, 0, 1]], "<f8")
    points = np.concatenate([corners + np.array([x, 0, 0]) for x in range(n_cells + 1)])
    sides = np.column_stack([ring, (ring + 1) % 4, (ring + 1) % 4 + 4, ring + 4])
    walls = (4 * cells[:, None, None] + sides).reshape(-1, 4)
    faces = np.vstack([4 * cells[1:, None] + ring, walls, ring[::-1], 4 * n_cells + ring])
    owners = np.concatenate([cells[:-1], cells.repeat(4), [0, n_cells - 1]])
    mesh.mkdir(parents=True)
    patch = f"type wall; nFaces {4 * n_cells + 2}; startFace {n_cells - 1};"
    (mesh / "boundary").write_text(f"FoamFile {{ class polyBoundaryMesh; }} 1(walls {{ {patch} }})")
    for name, kind, *lists in (
        ("points", "vectorField", points),
        ("faces", "faceCompactList", np.arange(0, faces.size + 1, 4), faces.ravel()),
        ("owner", "labelList", owners),
        ("neighbour", "labelList", cells[1:]),
    ):
        text = f'FoamFile {{ format binary; class {kind}; note "nCells:{n_cells}"; }}'.encode()
        for values in map(np.asarray, lists):
            stored = values if values.ndim == 2 else values.astype("<i4")
            text += b"\n%d\n(%s)\n" % (len(values), stored.tobytes())
        (mesh / name).write_bytes(text)


@cache
def foam_case(form: str, n_cells: int) -> Path:
    """Ten times, each with the states of hydrogen's ignition."""
    case = new_path()
    write_mesh(case / "constant" / "polyMesh", n_cells)
    data = np.load(ignitions("h2-burke2012", 1000))
    for time, name in itertools.product(map(str, range(1, 11)), ("T", *species_of("h2-burke2012"))):
        values = data[name][:n_cells].astype("<f8")
        listed = values.tobytes()
        if form == "ascii":
            listed = "".join(f"\n{value:.8g}" for value in values).encode()
        head = (
            f"FoamFile {{ format {form}; class volScalarField; object {name}; }}\n"
            f"dimensions [0 0 0 {int(name == 'T')} 0 0 0];\n"
            f"internalField nonuniform List<scalar>\n{n_cells}\n("
        )
        tail = b")\n;\nboundaryField { walls { type zeroGradient; } }\n"
        (case / time).mkdir(exist_ok=True)
        (case / time / name).write_bytes(head.encode() + listed * (n_cells // len(values)) + tail)
    return case


@cache
def fields(n_cells: int) -> Path:
    """What foam_case() holds, as a table."""
    data = pcrem.Dataset(foam_case("binary", n_cells))
    return save({name: data[name] for name in data.columns if name not in "xyz"})


@cache
def chemkin(gas: str) -> Path:
    pcrem.Mechanism(mechanism_path(gas)).save(path := new_path(".inp"))
    return path


@cache
def species_of(gas: str) -> Sequence[str]:
    return pcrem.Mechanism(mechanism_path(gas)).species


@cache
def model(gas: str, settings: str) -> Path:
    """Evaluation costs the same however well the networks were trained."""
    options = options_of(f"{settings} steps=10 optimizer=adam")
    pcrem.Surrogate(**options).fit(ignitions(gas, 1000)).model_.save(path := new_path(".npz"))
    return path


@cache
def closure(gas: str, settings: str) -> Path:
    options = options_of(f"{settings} steps=100 states=2000")
    trained = pcrem.Closure.train(ignitions(gas, 1000), mechanism_path(gas), **options)
    trained.save(path := new_path(".npz"))
    return path


@cache
def close_cases(gas: str) -> Path:
    """Ignitions near enough to each other for a hybrid model."""
    sweep = options_of(f"fuel={FUELS[gas]} temperatures=1200:1500:75 add=none")
    pcrem.simulate(mechanism_path(gas), **sweep).dataset().save(path := new_path(".npz"))
    return path


@cache
def hybrid(gas: str, settings: str) -> Path:
    trained = pcrem.Hybrid.train(close_cases(gas), mechanism_path(gas), **options_of(settings))
    trained.save(path := new_path(".npz"))
    return path


def draw(names: Sequence[str], rows: NDArray[Any], n_cells: int) -> Path:
    drawn = np.random.default_rng(0).permutation(np.tile(rows, (math.ceil(n_cells / len(rows)), 1)))
    return save(dict(zip(names, drawn[:n_cells].T, strict=True)))


@cache
def states(gas: str, n_cells: int) -> Path:
    names = "T", *species_of(gas)
    return draw(names, pcrem.Dataset(ignitions(gas, 1000)).to_array(names), n_cells)


@cache
def scores(gas: str, settings: str, n_cells: int) -> Path:
    basis = pcrem.load(model(gas, settings)).basis
    return draw(basis.pcs, basis.project(ignitions(gas, 1000)), n_cells)


@cache
def folded_states(gas: str, settings: str, n_cells: int) -> Path:
    trained, data = pcrem.Closure(closure(gas, settings)), pcrem.Dataset(ignitions(gas, 1000))
    return draw(("T", *trained.retained), np.column_stack([data["T"], trained.fold(data)]), n_cells)
