"""Tables as other programs write them, read through pcrem convert."""

import gzip
import io
import zipfile

import numpy as np
import pandas as pd
import pytest

STATE = {"T": [300.0, 1250.0], "CO2": [0.0, 0.125], "H": [0.5, 0.25]}
ROWS = "300,0,0.5\n1250,0.125,0.25\n"
MATRIX = np.column_stack(list(STATE.values()))


@pytest.fixture
def load(run_tool, tmp_path_factory, tmp_path):
    """The columns of a path in tmp_path; or with status=1, the message. Notes are in load.notes."""
    out = tmp_path_factory.mktemp("out") / "out.npz"

    def run(path, status=0, **options):
        flags = [f"--set={key}={value}" for key, value in options.items()]
        keywords = {"status": status, "cwd": tmp_path, "timeout": 60}
        done = run_tool("convert", path, "--out", out, *flags, **keywords)
        run.notes = done.stderr
        if status:
            return done.stderr
        with np.load(out) as columns:
            return {name: columns[name].tolist() for name in columns.files}

    return run


@pytest.fixture
def read(load, tmp_path):
    """The same for the contents of a file."""

    def run(contents, name="data.csv", **options):
        (tmp_path / name).write_bytes(contents.encode() if isinstance(contents, str) else contents)
        return load(name, **options)

    return run


def assert_close(found, expected, rel=1e-12):
    for name, values in expected.items():
        assert found[name] == pytest.approx(list(values), rel=rel), name


@pytest.mark.parametrize(
    "header",
    [
        "temp,Y_CO2,Y_H",
        "Temperature,Y(CO2),Y(H)",
        "temperature,co2,h",
        "T [K],CO2 [kg/kg],H [-]",
        "T(K),YCO2,YH",
        "T_K,y_co2,y_h",
        "Static Temperature,Mass fraction of co2,Mass fraction of h",
        "Temperature [ K ],CO2.Mass Fraction,H.Mass Fraction",
        "t,co2,h\nK,-,-",
    ],
)
def test_headings_become_the_same_names(read, header):
    assert read(f"{header}\n{ROWS}") == STATE


@pytest.mark.parametrize("encoding", ["utf-16", "utf-8-sig"])
def test_gzip_and_byte_order_marks(read, encoding):
    text = f"T\tCO2\tH\r\n{ROWS}".replace(",", "\t").encode(encoding)
    assert read(text) == read(gzip.compress(text), "data.csv.gz") == STATE


def test_units_are_converted(read):
    text = "Temp (°C);p [bar];x [mm];Time [ms];Y_CO2 [%]\n26,85;2;5;4;12,5\n"
    expected = {"T": [300], "p": [2e5], "x": [5e-3], "t": [4e-3], "CO2": [0.125]}
    assert_close(read(text), expected)
    assert_close(read(text.encode("cp1252"), encoding="windows-1252"), expected)
    assert "option encoding" in read(text.encode("cp1252"), status=1)
    assert_close(
        read("Tg [C],q\n26.85,2\n", rename="Tg [C]=T [C],q=p [bar]"), {"T": [300], "p": [2e5]}
    )


def test_a_converted_fraction_is_still_a_species(run_tool, tmp_path):
    (tmp_path / "a.csv").write_text("T,Mass fraction of POSF10325 [%]\n300,5\n")
    assert "POSF10325 state 0.05" in " ".join(run_tool("info", tmp_path / "a.csv").stdout.split())


def test_ambiguous_headings_are_not_guessed(read):
    assert list(read("temp,temperature,y_n,X_velocity\n1,2,3,4\n")) == [
        "temp",
        "temperature",
        "y_n",
        "X_velocity",
    ]
    assert read("T,temp,CO2,co2\n1,2,3,4\n") == {"T": [1], "temp": [2], "CO2": [3], "co2": [4]}
    assert "both stand for CO2" in read("T,CO2,Y_CO2\n1,0,0\n", status=1)
    assert read("T,CO2,Y_CO2\n1,0.5,0.25\n", ignore="CO2") == {"T": [1], "CO2": [0.25]}
    assert "'CO [ppm]'" in read("T,CO [ppm]\n1,2\n", status=1)
    assert "'S_CO [kg/m3/s]'" in read("T,S_CO [kg/m3/s]\n1,2\n", status=1)


def test_small_letters_keep_the_temperature(read):
    hot, early = "300,0.25\n1250,0.125\n", "0,0.25\n1250,0.125\n"
    assert read(f"t,co2\n{hot}") == {"T": [300, 1250], "CO2": [0.25, 0.125]}
    assert list(read(f"t,co2\n{early}")) == ["t", "CO2"]
    assert list(read(f"t,CO2\n{hot}")) == ["t", "CO2"]
    assert list(read(f"t,co2\n{hot}", rename="t=t")) == ["t", "CO2"]


@pytest.mark.parametrize(
    "headings",
    [
        "T,CO2,H,S_T,S_CO2,S_H,D_CO2,D_H",
        "Temp,Y_CO2,Y_H,S_Temp,S_CO2,S_H,D_CO2,D_H",
        "T,Y(CO2),H2,S_T,S_Y(CO2),S_H2 [1/ms],D_H2 [cm2/s],D_T",
    ],
)
def test_small_letters_keep_the_sources_and_diffusivities(read, headings):
    rows = "\n300,0.25,0.5,1,2,3,4,5\n1250,0.125,0.25,6,7,8,9,10\n"
    assert read(headings.lower() + rows) == read(headings + rows)


def test_small_letters_alone_make_no_source(read):
    assert list(read("t,h2,h,s_t,d_h\n300,0.5,0.25,1,2\n"))[3:] == ["s_t", "d_h"]
    assert list(read("T,H2,s_h2\n300,0.5,1\n")) == ["T", "H2", "s_h2"]


def test_rivals_are_found_among_thousands_of_columns(read):
    species = [f"C{carbon}H{hydrogen}" for carbon in range(1, 61) for hydrogen in range(1, 51)]
    headings = ["temp", *(f"Y({name})" for name in species), "Temperature", "gas temperature"]

    def table(*more):
        return ",".join([*headings, *more]) + "\n" + "0," * (len(headings) + len(more) - 1) + "0\n"

    assert list(read(table())) == ["temp", *species, "Temperature", "gas temperature"]
    assert "'Y(C30H7)' and 'C30H7' both stand" in read(table("Y_C30H7", "C30H7"), status=1)


def test_sources_follow_their_variables(read):
    assert list(read("temp,Y(CO2),S_temp,S_Y(CO2)\n1,0,3,4\n")) == ["T", "CO2", "S_T", "S_CO2"]
    found = read("T,co2,S T [K/ms],S co2,S L [m/s]\n1,0,3,4,5\n")
    assert found == {"T": [1], "CO2": [0], "S_T": [3000], "S_CO2": [4], "S L [m/s]": [5]}


@pytest.mark.parametrize("basis", ["mass", "mole"])
def test_cantera_exports(load, tmp_path, basis):
    ct = pytest.importorskip("cantera")
    gas = ct.Solution("gri30.yaml")
    states = ct.SolutionArray(gas, 3)
    states.TPX = [900, 1500, 2100], [1e5, 2e5, 3e5], np.random.default_rng(0).random((3, 53))
    states.save(str(tmp_path / "states.csv"), basis=basis)
    found = load("states.csv")
    assert "D" not in found
    assert_close(found, {"T": states.T, "p": states.P, "density": states.density}, 1e-7)
    assert_close(found, dict(zip(gas.species_names, states.Y.T, strict=True)), 1e-7)


def test_mole_fractions_are_converted_or_refused(read):
    air = {"O2": [0.2329], "N2": [0.7671]}
    assert_close(read("T,molef-o2,molef-n2\n300,0.21,0.79\n"), air, 1e-3)
    assert_close(read("T,O2 [vol%],N2 [vol%]\n300,21,79\n"), air, 1e-3)
    assert_close(read("T,O2,N2\n300,0.21,0.79\n", fractions="mole"), air, 1e-3)
    isomers = read("T,X_nC4H10,X_IC4H10,X_1-C4H8\n300,0.25,0.25,0.5\n")
    assert_close(isomers, {"nC4H10": [0.2544], "IC4H10": [0.2544], "1-C4H8": [0.4912]}, 1e-3)
    assert "sum to 0.31" in read("T,X_O2,X_CO2\n300,0.21,0.1\n", status=1)
    assert "row 2000" in read("T,X_O2,X_N2\n" + "1,.2,.8\n" * 2000 + "1,.2,.7\n", status=1)
    for name in ["IC4KETII", "C4H612", "CH2S", "C7H14O2-5"]:
        assert f"'{name}' does not" in read(f"T,X_O2,X_{name}\n300,0.5,0.5\n", status=1)
    both = read("T,o2,n2,molef-o2\n300,0.25,0.75,0.2\n")
    assert both == {"T": [300], "O2": [0.25], "N2": [0.75], "X_O2": [0.2]}


def test_gauge_pressure_is_not_absolute(read, load):
    fluent = (
        "nodenumber, x-coordinate, pressure, x-coordinate, net-rate-ch4\n1, 0.5, 2000, 0.5, 3\n"
    )
    assert list(read(fluent)) == ["nodenumber", "x", "p_gauge", "net-rate-ch4"]
    assert "option pressure" in load.notes
    assert read(fluent, pressure=101325)["p"] == [103325]
    assert read("pressure,absolute-pressure\n2000,103325\n")["p"] == [103325]
    assert "p" not in read("T,p\n300,-3\n300,40000\n")
    assert "p" not in read("T,p\n300,1.013\n")
    assert read("T,p\n300,500\n", rename="p=p")["p"] == [500]
    assert read("T\n300\n400\n", pressure=2e5)["p"] == [2e5, 2e5]


PARAVIEW_FIELDS = '"T","U:0","U:1","U:2","ddt0(k)","forces:force:0","CO2"'
PARAVIEW_POINTS = '"Points:0","Points:1","Points:2"'


@pytest.mark.parametrize("points_first", [True, False])
def test_paraview_exports(read, load, points_first):
    def line(points, *rest):
        return ",".join([points, *rest] if points_first else [*rest, points]) + "\n"

    extras = '"TimeStep","Time","Cell Type","vtkValidPointMask","arc_length"'
    found = read(
        line(PARAVIEW_POINTS, PARAVIEW_FIELDS, extras)
        + line("1,2,3", "300,4,5,6,7,8,0.125", "2,0.5,12,1,0")
        + line("9,9,9", ",".join(["nan"] * 7), "2,0.5,12,0,1")
        + line("9,9,9", ",".join(["0"] * 7), "2,0.5,12,0,2")
    )
    assert_close(found, {"x": [1], "y": [2], "z": [3], "t": [0.5], "T": [300], "CO2": [0.125]})
    assert_close(found, {"U:2": [6], "ddt0(k)": [7], "forces:force:0": [8], "Cell Type": [12]})
    assert "2 rows outside the mesh" in load.notes


def test_a_mantissa_has_no_thousands(read):
    assert read("T;H\n300;4,954E-07\n") == {"T": [300], "H": [4.954e-7]}
    assert "'4.954e-07' has a decimal point" in read("T;H\n1.250,5;4.954e-07\n", status=1)


def test_doubled_commas_are_no_zero(read):
    assert "line 2, column 'CO2': the cell is empty" in read("T,CO2,H\n300,,0.5,\n", status=1)


TECPLOT = 'TITLE = "a, 1 2"\nVARIABLES = "T"\n"Y(CO2)", H\n'


@pytest.mark.parametrize(
    "zones",
    [
        f'ZONE T="ZONE 1", I=2, F=POINT\n{ROWS}',
        ROWS,
        "zone i=1 j=2\n f=block DT=(DOUBLE DOUBLE DOUBLE)\n300 1250\n# c\n0\n.125 .5 .25",
        'ZONE I=1\n300 0\n0.5\nTEXT X=1, Y=2, T="b"\nZONE\nAUXDATA N="7"\n1250 1.25D-1 0.25\n',
        f"ZONE N=2, E=1, F=FEPOINT, ET=LINESEG\n{ROWS}1 2\n",
        f"ZONE I=1\n300 0 0.5\n{TECPLOT}ZONE I=1 PASSIVEVARLIST=[]\n1250 0.125 0.25\n",
        "ZONE I=1 PASSIVEVARLIST=[2] F=BLOCK\n300 0.5\nZONE I=1\n1250 0.125 1*0.25\n",
    ],
)
def test_tecplot_forms(read, zones):
    assert read(TECPLOT + zones, "data.dat") == STATE


def test_tecplot_times_shared_values_and_cells(read, load):
    head = "VARIABLES = x, T\nZONE I=3, DATAPACKING=BLOCK, SOLUTIONTIME=0.5"
    shared = "ZONE I=3, F=BLOCK, SOLUTIONTIME=1, VARSHARELIST=([1]=1)\n3*400\n"
    assert read(f"{head}\n1 2 3 2*300 350\n{shared}") == {
        "x": [1, 2, 3] * 2,
        "T": [300, 300, 350, 400, 400, 400],
        "t": [0.5] * 3 + [1] * 3,
    }
    assert read(f"{head}, VARLOCATION=([2]=CELLCENTERED)\n1 2 3 300 350\n")["T"] == [300, 350]
    assert "'x' is given at nodes" in load.notes


def npy_bytes(array):
    buffer = io.BytesIO()
    np.save(buffer, array)
    return buffer.getvalue()


def lying_archive():
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.writestr(
            "T.npy", npy_bytes(np.ones(2)).replace(b"(2,), }" + b" " * 9, b"(9000000000,), }")
        )
    return buffer.getvalue()


@pytest.mark.parametrize(
    ("name", "contents", "words"),
    [
        ("a.dat", f"{TECPLOT}ZONE I=3\n{ROWS}", "line 6: zone 1 is cut"),
        ("a.dat", f"{TECPLOT}ZONE I=1\n{ROWS}", "line 6: zone 1 has more values"),
        ("a.dat", f"{TECPLOT}ZONE I=2\n1 2 3\n4 five 6\n", "line 6: 'five' is not"),
        ("a.dat", f"{TECPLOT}ZONE I=100000 J=100000\n{ROWS}", "claims 10000000000 points"),
        ("a.txt", "T H2\n1 2\n3\n", "line 3, column 'H2': no value"),
        ("a.gz", gzip.compress(f"T,CO2,H\n{ROWS}".encode())[:-6], "the gzipped file is cut"),
        ("a.npy", npy_bytes(np.ones(9))[:-8], "claims 9 elements"),
        ("a.npz", lying_archive(), "array 'T': its header claims 9000000000"),
    ],
    ids=lambda value: value if isinstance(value, str) and "\n" not in value else "",
)
def test_faults_name_the_place(read, name, contents, words):
    message = read(contents, name, status=1)
    assert name in message
    assert words in message


@pytest.mark.parametrize("ending", ["csv", "npy"])
def test_bare_matrices_with_names_and_sources(load, tmp_path, ending):
    save = np.save if ending == "npy" else np.savetxt
    save(tmp_path / f"flame.{ending}", MATRIX)
    save(tmp_path / f"rates.{ending}", np.asfortranarray(-MATRIX))
    (tmp_path / "list.txt").write_text("T\nCO2\nH\n")
    path = f"flame.{ending}"
    assert "option names" in load(path, status=1)
    assert "3 columns, but there are 4 names" in load(path, names="T,CO2,H,O", status=1)
    assert load(path, names="T,CO2,H") == STATE
    whole = STATE | {f"S_{name}": [-v for v in values] for name, values in STATE.items()}
    assert load(path, names="list.txt", sources=f"rates.{ending}") == whole
    (tmp_path / "list.txt").rename(tmp_path / "flame-names.txt")
    (tmp_path / f"rates.{ending}").rename(tmp_path / f"flame-sources.{ending}")
    assert load(path) == load(".") == whole


@pytest.mark.parametrize("memory", [0, 512])
@pytest.mark.parametrize("save", [np.savez, np.savez_compressed])
def test_matrices_and_grids_in_archives(load, tmp_path, save, memory):
    fractions = np.random.default_rng(0).random((3000, 2))
    heat = np.arange(3000, dtype=">f4")
    for matrix in [fractions, np.asfortranarray(fractions), fractions.T.copy()]:
        save(tmp_path / "a.npz", T=heat, Y=matrix, S=2 * matrix, p=1e5, species=["CO2", "H"])
        found = load("a.npz", memory=memory)
        assert_close(found, {"T": heat, "H": fractions[:, 1], "S_CO2": 2 * fractions[:, 0]}, 0)
        assert found["p"] == [1e5] * 3000
    save(tmp_path / "a.npz", T=MATRIX, OH=2 * MATRIX)
    assert_close(load("a.npz", memory=memory), {"T": MATRIX.flat, "OH": 2 * MATRIX.ravel()})
    save(tmp_path / "a.npz", T=MATRIX, OH=np.asfortranarray(MATRIX))
    assert "Fortran order" in load("a.npz", status=1)


def test_a_matrix_of_one_row_is_no_column(load, tmp_path):
    np.savez(tmp_path / "a.npz", data=MATRIX[:1], names=list(STATE))
    assert load("a.npz") == {name: values[:1] for name, values in STATE.items()}


def test_an_array_that_stays_on_disk_is_verified(read, tmp_path):
    np.savez(tmp_path / "a.npz", T=[300.0])
    changed = (
        (tmp_path / "a.npz").read_bytes().replace(*(np.float64(t).tobytes() for t in (300, 301)))
    )
    assert "checksum" in read(changed, "a.npz", memory=0, status=1)
    assert read(changed, "a.npz", memory=0, checksum="false") == {"T": [301]}


def test_many_files_are_one_dataset(load, tmp_path):
    (tmp_path / "step2.csv").write_text("T,CO2,H\n300,0,0.5\n")
    (tmp_path / "step10.csv").write_text("H;T;CO2\n0,25;1250;0,125\n")
    (tmp_path / "README.md").write_text("Two steps")
    assert load(".") == load("step*.csv") == STATE
    (tmp_path / "step11.csv").write_text("T,CO2\n400,0\n")
    assert "step11.csv lacks the column 'H'" in load(".", status=1)
    np.savez(tmp_path / "copy.npz", **STATE)
    assert "both .npz and .csv" in load(".", status=1)
    assert "no file is or matches" in load("run*.csv", status=1)


def test_public_tables(load, shared_dir):
    tables = shared_dir / "tables"
    furnace = tables / "fluent-ulb-furnace"
    found = load(furnace)
    for name in ["data_density", "data_velocity"]:
        frame = pd.read_csv(furnace / name, skipinitialspace=True, float_precision="round_trip")
        assert_close(found, {frame.columns[3]: frame.iloc[:, 3], "y": frame["y-coordinate"]}, 0)

    flame = tables / "tecplot-ch4-premixed" / "drm_CH4Air_stoich.dat"
    found = load(flame)
    assert list(found)[:5] == ["X", "T", "u", "rho", "H2"]
    assert list(found.values()) == np.loadtxt(flame, skiprows=2).T.tolist()

    stem = tables / "zdybal-hydrogen" / "STEADY-clustered-flamelet-H2-state-space"
    found = load(f"{stem}.csv")
    assert list(found)[11:14] == ["HE", "S_T", "S_H"]
    parts = [np.loadtxt(f"{stem}{part}.csv", delimiter=",") for part in ["", "-sources"]]
    assert list(found.values()) == np.hstack(parts).T.tolist()
