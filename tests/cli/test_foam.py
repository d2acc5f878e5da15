"""Cases that OpenFOAM's own programs wrote, and fields that they must be able to read."""

import re
import shutil

import numpy as np
import pytest

DICTIONARIES = {
    "controlDict": """application none; startFrom latestTime; stopAt endTime; endTime 9; deltaT 1;
        writeControl timeStep; writeInterval 1; writeFormat ascii; writePrecision 17;""",
    "fvSchemes": "".join(
        f"{kind}Schemes {{ default none; }}\n"
        for kind in ("ddt", "grad", "div", "laplacian", "interpolation", "snGrad")
    ),
    "fvSolution": "",
    # Graded, skewed and curved, so that no cell's centroid is the mean of its corners.
    "blockMeshDict": """
        vertices ((0 0 0) (2 0 0) (2.5 1 0.2) (0 1.3 0) (0 0 1) (2 0.2 1.4) (2 1 1) (0.3 1 1));
        blocks (hex (0 1 2 3 4 5 6 7) (6 5 4) simpleGrading (3 1 0.5));
        edges (arc 0 1 (1 -0.3 0));
        boundary (floor { type wall; faces ((0 3 2 1)); });
        defaultPatch { name sides; type patch; }""",
    "decomposeParDict": "numberOfSubdomains 4; method simple; coeffs { n (2 2 1); }",
}
FIELDS = {"T": "0 0 0 1 0 0 0", "p": "1 -1 -2 0 0 0 0", "O2": "", "H2O": "", "CH2(S)": ""}
N_CELLS = 120
QUICK = ["--set=steps=20", "--set=sensitivity_rows=100", "--set=stability_runs=0", "--quiet"]


def write(path, class_name, body):
    path.parent.mkdir(parents=True, exist_ok=True)
    header = f"FoamFile {{ version 2.0; format ascii; class {class_name}; object {path.name}; }}"
    path.write_text(f"{header}\n{body}\n")


def write_field(path, dimensions, values):
    listed = "\n".join(map(repr, values.tolist()))
    write(
        path,
        "volScalarField",
        f"dimensions [{dimensions or '0 0 0 0 0 0 0'}];\n"
        f"internalField nonuniform List<scalar> {len(values)}({listed});\n"
        'boundaryField { ".*" { type zeroGradient; } }',
    )


def read_ascii(path):
    """The first list of a file, without the library."""
    text = path.read_text().partition("// * * *")[2]
    listed = re.search(r"\d+\s*\((.*?)\n\)", text, re.DOTALL)[1]
    return np.array(listed.replace("(", " ").replace(")", " ").split(), float)


def set_control(case, entries):
    with (case / "system" / "controlDict").open("a") as control:
        control.write(entries + "\n")


def cell_centres(openfoam, case):
    openfoam("postProcess", "-func", "writeCellCentres", cwd=case)
    return {
        axis: np.concatenate([read_ascii(case / time / f"C{axis}") for time in "12"])
        for axis in "xyz"
    }


def write_points(folder, points):
    listed = "\n".join(f"({x!r} {y!r} {z!r})" for x, y, z in points.tolist())
    write(folder / "2" / "polyMesh" / "points", "vectorField", f"{len(points)}({listed})")


@pytest.fixture(scope="module")
def original(openfoam, tmp_path_factory):
    """A case of two times, and the columns that it should give."""
    case = tmp_path_factory.mktemp("foam") / "case"
    for name, body in DICTIONARIES.items():
        write(case / "system" / name, "dictionary", body)
    openfoam("blockMesh", cwd=case)
    random = np.random.default_rng(0)
    columns = {"t": np.repeat([1.0, 2.0], N_CELLS)}
    for name, dimensions in FIELDS.items():
        scale = {"T": 2000, "p": 1}.get(name, 0.3)
        columns[name] = random.uniform(0.2, 1, 2 * N_CELLS) * scale + 1e5 * (name == "p")
        for time, values in zip("12", columns[name].reshape(2, -1), strict=True):
            write_field(case / time / name, dimensions, values)
    return case, columns | cell_centres(openfoam, case)


def decompose(openfoam, case, *flags):
    openfoam("decomposePar", "-time", "1:2", *flags, cwd=case)
    for name in "12":
        shutil.rmtree(case / name)


def convert_case(openfoam, case, form):
    if "binary" in form:
        set_control(case, "writeFormat binary;")
    if "gzip" in form:
        set_control(case, "writeCompression on;")
    if "binary" in form or "gzip" in form:
        openfoam("foamFormatConvert", cwd=case)
    if "processors" in form:
        decompose(openfoam, case)
    if "collated" in form:
        decompose(openfoam, case, "-fileHandler", "collated")


@pytest.fixture
def convert(run_tool, tmp_path):
    def to_columns(case, *flags):
        run_tool("convert", case, "--out", tmp_path / "case.npz", *flags)
        with np.load(tmp_path / "case.npz") as arrays:
            return dict(arrays)

    return to_columns


@pytest.mark.parametrize(
    "form",
    [
        "ascii",
        "binary",
        "gzip",
        "gzip processors",
        "binary processors",
        "collated",
        "binary collated",
    ],
)
def test_each_form_gives_the_values_and_openfoams_cell_centres(
    openfoam, original, convert, tmp_path, form
):
    case = shutil.copytree(original[0], tmp_path / "case")
    convert_case(openfoam, case, form)
    assert ("gzip" in form) == any(case.rglob("T.gz"))
    columns = convert(case)
    for name, expected in original[1].items():
        np.testing.assert_allclose(columns[name], expected, rtol=1e-14, atol=1e-14, err_msg=name)
    np.testing.assert_allclose(columns["C:1"], columns["y"], atol=1e-14)


def test_the_centres_of_a_mesh_that_moves_and_warps(openfoam, original, convert, tmp_path):
    case = shutil.copytree(original[0], tmp_path / "case")
    points = read_ascii(case / "constant" / "polyMesh" / "points").reshape(-1, 3)
    points += np.random.default_rng(1).uniform(-0.03, 0.03, points.shape)
    write_points(case, points)
    expected = cell_centres(openfoam, case)
    assert np.abs(expected["x"] - original[1]["x"]).max() > 0.01
    whole = convert(case)
    decompose(openfoam, case)
    for folder in case.glob("processor*"):  # decomposePar does not move its meshes
        addressing = read_ascii(folder / "constant" / "polyMesh" / "pointProcAddressing")
        write_points(folder, points[addressing.astype(int)])
    for columns in whole, convert(case):
        for axis in "xyz":
            np.testing.assert_allclose(columns[axis], expected[axis], atol=1e-14)


@pytest.mark.parametrize("form", ["ascii", "binary", "binary processors", "collated"])
def test_openfoam_reads_the_fields_of_a_prediction(
    openfoam, original, run_tool, convert, tmp_path, form
):
    case = shutil.copytree(original[0], tmp_path / "case")
    convert_case(openfoam, case, form)
    before = {path: path.read_bytes() for path in case.rglob("*") if path.is_file()}
    run_tool("reduce", case, "--pcs", 2, "--out", tmp_path / "result", *QUICK)
    model = tmp_path / "result" / "model.npz"
    run_tool("predict", model, case, "--out", tmp_path / "predicted.npz")
    for _ in range(2):
        run_tool("predict", model, case, "--out", case)
    assert all(path.read_bytes() == contents for path, contents in before.items())

    set_control(case, "writeFormat ascii;")
    decomposed = "processors" in form or "collated" in form
    openfoam(*(["reconstructPar"] if decomposed else ["foamFormatConvert"]), cwd=case)
    log = openfoam("foamToVTK", cwd=case).stdout
    assert all(name in log for name in ("pcrem_PC2", "pcrem_CH2(S)", "pcrem_T_error"))
    with np.load(tmp_path / "predicted.npz") as predicted:
        expected = (predicted["T"] - original[1]["T"])[N_CELLS:]
    np.testing.assert_allclose(read_ascii(case / "2" / "pcrem_T_error"), expected, rtol=1e-9)
    assert "0 0 0 1 0 0 0" in (case / "2" / "pcrem_T_error").read_text()


def test_the_pool_fire_is_read_as_firefoam_wrote_it(shared_dir, convert, run_tool):
    case = shared_dir / "poolfire" / "case"
    columns = convert(case)
    raw = (case / "1" / "OH").read_bytes().partition(b"5625\n(")[2]
    np.testing.assert_array_equal(columns["OH"][5625:11250], np.frombuffer(raw, "<f8", 5625))
    np.testing.assert_allclose(
        np.unique(columns["y"].round(8)), (np.arange(75) + 0.5) / 75, atol=1e-7
    )
    lines = map(str.split, run_tool("info", case).stdout.splitlines())
    species = [words[0] for words in lines if words[1:2] == ["state"] and words[0] != "T"]
    assert len(species) == 58
    np.testing.assert_allclose(sum(columns[name] for name in species), 1, atol=1e-6)


def test_a_half_written_last_time_is_left_out_with_a_message(shared_dir, run_tool, tmp_path):
    case = shutil.copytree(shared_dir / "poolfire" / "case", tmp_path / "case")
    (case / "2" / "CO2").chmod(0o644)
    (case / "2" / "CO2").write_bytes((case / "2" / "CO2").read_bytes()[:20000])
    done = run_tool("convert", case, "--out", tmp_path / "case.npz")
    assert "the last time, 2, is half written" in done.stderr
    with np.load(tmp_path / "case.npz") as columns:
        assert set(columns["t"]) == {0.5, 1}
