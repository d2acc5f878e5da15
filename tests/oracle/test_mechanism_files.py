"""Cantera and OpenFOAM read what the library writes, and find the mechanism that it read."""

import ctypes
import re
import warnings
from pathlib import Path

import cantera as ct
import numpy as np
import pytest
from cantera import ck2yaml

ROOT = Path(__file__).resolve().parents[2]
EVERY = ROOT / "tests" / "mechanism" / "data"
HYDROGEN = ROOT / "examples" / "data" / "hydrogen.inp"
SAN_DIEGO = [f"../sandiego-2016/sandiego20160815_{name}.txt" for name in ("therm", "trans")]

# The files of each published mechanism: its reactions, then thermo and transport if apart.
PUBLISHED = {
    "aramco2": ["AramcoMech2.0.inp", "therm.dat", "tran.dat"],
    "ethanol-marinov": ["ethanol.mech", "ethanol_thermo.dat", "ethanol_trans.dat"],
    "ethanol-mm66": ["ethanol.inp", *SAN_DIEGO],
    "ffcm1": ["mech-FFCM1", "thermdat", "trandat-d"],
    "gri30": ["grimech30.dat", "thermo30.dat", "transport.dat"],
    "h2-burke2012": ["chem.inp", None, "tran.dat"],
    "jl4-global": ["mechanism.inp", "therm.dat", "tran.dat"],
    "nasa9-pele": ["mechanism.inp", None, "tran.dat"],
    "nheptane-llnl2": ["chem.inp", "thermo.dat", "trans.dat"],
    "nheptane-seidel56": ["chem.inp", "thermo.dat", "trans.dat"],
    "nheptane-sk88": ["chem.inp", "therm.dat", "tran.dat"],
    "rmg-cheb-eg6": ["chem_annotated.inp"],
    "sandiego-2016": ["sandiego20161214_mechCK.txt", *SAN_DIEGO],
    "usc2": ["USC_Mech_ver_II.txt", "thermdat.txt", "trandat.txt"],
}
LARGE = {"aramco2", "nheptane-llnl2"}


@pytest.fixture(scope="module")
def convert(build_dir):
    """Load files, keep some species, and save files. Returns the equations."""
    raw = ctypes.CDLL(str(build_dir / "libpcrem.so"))
    raw.pcrem_last_error.restype = raw.pcrem_mechanism_equation.restype = ctypes.c_char_p
    raw.pcrem_mechanism_reaction_count.restype = ctypes.c_int64

    def call(function, *arguments):
        assert function(*arguments) == 0, raw.pcrem_last_error()

    def options_for(paths):
        options = ctypes.c_void_p()
        call(raw.pcrem_options_create, ctypes.byref(options))
        for key, path in zip([b"thermo", b"transport"], paths[1:], strict=False):
            if path:
                call(raw.pcrem_options_set, options, key, bytes(path))
        return options

    def run(inputs, outputs, keep=None):
        reading, writing = options_for(inputs), options_for(outputs)
        whole, part = ctypes.c_void_p(), ctypes.c_void_p()
        call(raw.pcrem_mechanism_load, bytes(inputs[0]), reading, ctypes.byref(whole))
        if keep:
            names = (ctypes.c_char_p * len(keep))(*map(str.encode, keep))
            call(
                raw.pcrem_mechanism_restrict,
                whole,
                ctypes.c_int64(len(keep)),
                names,
                ctypes.byref(part),
            )
        saved = part if keep else whole
        call(raw.pcrem_mechanism_save, saved, bytes(outputs[0]), writing)
        count = raw.pcrem_mechanism_reaction_count(saved)
        equations = [raw.pcrem_mechanism_equation(saved, ctypes.c_int64(r)) for r in range(count)]
        for options in reading, writing:
            raw.pcrem_options_destroy(ctypes.byref(options))
        for mechanism in whole, part:
            raw.pcrem_mechanism_destroy(ctypes.byref(mechanism))
        return equations

    return run


def published(shared_dir, name):
    folder = shared_dir / "mechanisms" / name
    return [file and folder / file for file in PUBLISHED[name]], folder / "cantera.yaml"


def load(path):
    """Without fitting transport, which is slow. Published polynomials do not quite meet."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return ct.Solution(path, transport_model=None)


def load_chemkin(*paths):
    """Through Cantera's converter, in its strict mode."""
    converted = paths[0].with_suffix(".converted.yaml")
    ck2yaml.convert(*map(str, paths), out_name=str(converted), quiet=True)
    return load(converted)


def transport_of(species):
    data = species.transport
    names = "geometry well_depth diameter dipole polarizability rotational_relaxation"
    return data and [getattr(data, name) for name in names.split()]


def assert_same_gas(ours, theirs):
    """Ours may have fewer species; theirs then has none of the others, and makes none."""
    kept = [theirs.species_index(name) for name in ours.species_names]
    assert [s.composition for s in ours.species()] == [theirs.species(k).composition for k in kept]
    assert [*map(transport_of, ours.species())] == [transport_of(theirs.species(k)) for k in kept]
    names = set(ours.species_names)
    for r, reaction in enumerate(theirs.reactions()):
        theirs.set_multiplier(float({*reaction.reactants, *reaction.products} <= names), r)
    random = np.random.default_rng(1)
    for temperature, pressure in [(300, 1e4), (700, 3e6), (1000, 1e5), (1450, 7e5), (3000, 1e7)]:
        state = dict(zip(ours.species_names, random.uniform(0.1, 1, len(kept)), strict=True))
        ours.TPX = theirs.TPX = temperature, pressure, state
        for name in "standard_cp_R", "standard_enthalpies_RT", "standard_entropies_R":
            np.testing.assert_allclose(getattr(ours, name), getattr(theirs, name)[kept], 1e-13)
        if not theirs.n_reactions:
            continue
        for name in "creation_rates", "destruction_rates":
            np.testing.assert_allclose(getattr(ours, name), getattr(theirs, name)[kept], 1e-11)
        if len(kept) == theirs.n_species:
            for name in "forward_rates_of_progress", "reverse_rates_of_progress":
                np.testing.assert_allclose(getattr(ours, name), getattr(theirs, name), 1e-11)


@pytest.mark.parametrize("name", PUBLISHED)
def test_both_files_of_a_published_mechanism_give_canteras(convert, shared_dir, tmp_path, name):
    chemkin, yaml = published(shared_dir, name)
    reference = load(yaml)
    equations = convert(chemkin, [tmp_path / "from_chemkin.yaml"])
    assert_same_gas(load(tmp_path / "from_chemkin.yaml"), reference)
    assert convert([yaml], [tmp_path / "from_yaml.yaml"]) == equations
    assert_same_gas(load(tmp_path / "from_yaml.yaml"), reference)


@pytest.mark.parametrize("name", sorted(PUBLISHED.keys() - LARGE))
def test_canteras_converter_reads_the_chemkin_files(convert, shared_dir, tmp_path, name):
    _, yaml = published(shared_dir, name)
    reference = load(yaml)
    files = [tmp_path / "chem.inp", tmp_path / "therm.dat", tmp_path / "tran.dat"]
    files = files if reference.species(0).transport else files[:2]
    convert([yaml], files)
    assert_same_gas(load_chemkin(*files), reference)


@pytest.mark.parametrize("source", ["every.inp", "every.yaml"])
@pytest.mark.parametrize("dropped", [[], ["AR"], ["H2O2", "C2H6", "HCO"]], ids=len)
def test_every_form_of_rate_is_kept(convert, tmp_path, source, dropped):
    reference = load(EVERY / "every.yaml")
    keep = [name for name in reference.species_names if name not in dropped]
    convert([EVERY / source], [tmp_path / "out.yaml"], keep)
    assert_same_gas(load(tmp_path / "out.yaml"), reference)
    convert([EVERY / source], [tmp_path / "out.inp"], keep)
    assert_same_gas(load_chemkin(tmp_path / "out.inp"), reference)


def test_a_restriction_of_a_large_mechanism_loads(convert, shared_dir, tmp_path):
    chemkin, yaml = published(shared_dir, "aramco2")
    reference = load(yaml)
    keep = [species.name for species in reference.species() if species.composition.get("C", 0) < 3]
    convert(chemkin, [tmp_path / "out.inp"], keep)
    assert_same_gas(load_chemkin(tmp_path / "out.inp"), reference)


def test_the_toy_mechanism_ignites_much_as_hydrogen_does(convert, shared_dir, tmp_path):
    def delay(gas):
        gas.TPX = 1100, ct.one_atm, "H2:2, O2:1, N2:3.76"
        reactor = ct.IdealGasConstPressureReactor(gas, clone=False)
        network = ct.ReactorNet([reactor])
        while reactor.T < 1500 and network.time < 1:
            network.step()
        return network.time

    convert([HYDROGEN], [tmp_path / "out.yaml"])
    source = load(published(shared_dir, "h2-burke2012")[1])
    assert delay(load(tmp_path / "out.yaml")) == pytest.approx(delay(source), rel=0.3)
    assert delay(source) < 1e-3


def to_foam(openfoam, folder, status=0):
    (folder / "transport").write_text('".*" { transport { As 1.67e-6; Ts 170.7; } }\n')
    names = ["chem.inp", "therm.dat", "transport", "reactions", "thermo"]
    return openfoam("chemkinToFoam", *(folder / name for name in names), cwd=folder, status=status)


@pytest.mark.parametrize(
    "name", ["ethanol-marinov", "ffcm1", "jl4-global", "nheptane-sk88", "sandiego-2016"]
)
def test_openfoam_converts_the_chemkin_files(convert, shared_dir, openfoam, tmp_path, name):
    chemkin, yaml = published(shared_dir, name)
    files = [tmp_path / "chem.inp", tmp_path / "therm.dat", tmp_path / "tran.dat"]
    equations = convert(chemkin, files)
    to_foam(openfoam, tmp_path)
    reactions = (tmp_path / "reactions").read_text()
    assert len(re.findall(r"reaction +\"", reactions)) == len(equations)
    masses = re.findall(
        r"^(\S+)\n\{\s+specie\s+\{\s+molWeight +(\S+);", (tmp_path / "thermo").read_text(), re.M
    )
    gas = load(yaml)
    expected = dict(zip(gas.species_names, gas.molecular_weights, strict=True))
    assert {name: float(mass) for name, mass in masses} == pytest.approx(expected, rel=1e-3)
