"""Every method of `pcrem select` but the manifold's, against NumPy on Cantera's rates."""

import os
from pathlib import Path

import cantera as ct
import numpy as np
import pandas as pd
import pytest

from tests.oracle import numpy_selection as oracle
from tests.oracle.test_mechanism_files import PUBLISHED

GRI = Path(ct.__file__).parent / "data" / "gri30.yaml"
THRESHOLDS = [0.003, 0.02, 0.1, 0.23, 0.41, 0.62, 0.87]
EVERY_ROW = "--set=least_rate=0"


def columns_of(states):
    return {"T": states.T, "p": states.P} | dict(zip(states.species_names, states.Y.T, strict=True))


def random_states(gas, count):
    """Far from equilibrium, with every reaction running."""
    random = np.random.default_rng(1)
    states = ct.SolutionArray(gas, count)
    fractions = 10 ** random.uniform(-7, 0, (count, gas.n_species))
    states.TPY = random.uniform(700, 2000, count), 5e5, fractions
    return columns_of(states)


def all_progress(network, columns):
    return [network.progress(columns, row) for row in range(len(columns["T"]))]


def species_of(table):
    return [set(names.split()) for names in table["species"]]


@pytest.fixture
def select(run_tool, tmp_path):
    def run(method, columns, *flags, **keywords):
        np.savez(tmp_path / "data.npz", **columns)
        run_tool("select", method, tmp_path / "data.npz", "--out", tmp_path, *flags, **keywords)
        return pd.read_csv(tmp_path / "selection.csv")

    return run


@pytest.fixture(scope="module")
def methane():
    """Eleven states of an ignition, while the fuel lasts: one full vector and part of another."""
    gas = ct.Solution(GRI)
    gas.TP = 1200, 1e6
    gas.set_equivalence_ratio(1, "CH4", "O2:1,N2:3.76")
    reactor = ct.IdealGasConstPressureReactor(gas, clone=False)
    integrator, states = ct.ReactorNet([reactor]), ct.SolutionArray(gas)
    for rise in np.geomspace(0.01, 1000, 11):
        while rise > reactor.T - 1200:
            integrator.step()
        states.append(gas.state)
    return oracle.Network(gas), columns_of(states)


def listed(values):
    return ",".join(map(str, values))


@pytest.mark.parametrize("simd", ["", "avx2", "baseline"])
@pytest.mark.parametrize("method", ["drg", "drgep", "pfa"])
def test_relation_graphs(select, methane, method, simd):
    network, columns = methane
    sets = [["CH4", "CO2", "NO"], ["CH4"], ["HO2"], ["CH4", "CO2"]]
    flags = ["--mechanism", GRI, "--threshold", listed(THRESHOLDS), EVERY_ROW]
    flags += ["--targets", ";".join(map(listed, sets))]
    table = select(method, columns, *flags, env=os.environ | {"PCREM_SIMD": simd})
    states = all_progress(network, columns)
    expected = [oracle.select_by_relations(method, network, states, s, THRESHOLDS) for s in sets]
    assert species_of(table) == [names for of_set in expected for names in of_set]
    assert np.allclose(table["reduction"], 100 * (1 - table["count"] / 53))


@pytest.mark.parametrize(("k", "beta", "simd"), [(1, 0.5, ""), (1, 0, "baseline"), (4, 0.9, "")])
def test_pathways(select, methane, k, beta, simd):
    network, columns = methane
    columns = {name: values[3::2] for name, values in columns.items()}
    flags = ["--mechanism", GRI, "--threshold", listed(THRESHOLDS[1:]), "--fuel=CH4", EVERY_ROW]
    flags += ["--targets=CH4;CH4,CO,CH2O", f"--set=pathways={k}", f"--set=beta={beta}"]
    table = select("gps", columns, *flags, env=os.environ | {"PCREM_SIMD": simd})
    states, expected = all_progress(network, columns), []
    for kept, carbon, hydrogen in (
        ([], ["CO2"], ["H2O"]),
        (["CO", "CH2O"], ["CO", "CH2O"], ["CH2O"]),
    ):
        ends = {"C": (["CH4"], carbon), "H": (["CH4"], hydrogen), "O": ([], [])}
        found = oracle.select_by_pathways(network, states, ends, THRESHOLDS[1:], k, beta)
        expected += [names | {"CH4", *kept} for names in found]
    assert species_of(table) == expected


def test_fractional_atoms_are_cut_only_on_request(select, tmp_path):
    names = ["C2H6", "CH4", "C2H2", "C2H4", "H2", "O2", "CO2", "H2O"]
    equations = ["C2H6 => 0.8 CH4 + 0.6 C2H2 + 0.8 H2", "C2H2 + 2.5 O2 => 2 CO2 + H2O"]
    gas = ct.Solution(
        thermo="ideal-gas",
        kinetics="gas",
        species=[ct.Solution(GRI).species(name) for name in names],
        reactions=[ct.Reaction(equation=e, rate=ct.ArrheniusRate(1e3, 0, 0)) for e in equations],
    )
    gas.write_yaml(tmp_path / "lumped.yaml")
    columns, network = random_states(gas, 3), oracle.Network(gas)
    flags = ["--mechanism", tmp_path / "lumped.yaml", "--fuel=C2H6", "--threshold=0.3"]
    results = []
    for atoms in "exact", "truncated":
        table = select(
            "gps", columns, *flags, "--set=elements=C", "--set=beta=0", f"--set=atoms={atoms}"
        )
        (expected,) = oracle.select_by_pathways(
            network,
            all_progress(network, columns),
            {"C": (["C2H6"], ["CO2"])},
            [0.3],
            1,
            0,
            atoms == "truncated",
        )
        assert species_of(table) == [expected | {"C2H6"}]
        results.append(expected)
    assert results[0] - results[1] == {"CH4"}


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("name", sorted(set(PUBLISHED) - {"nasa9-pele"}))  # which has no reactions
def test_both_files_of_a_mechanism_agree_with_cantera(select, shared_dir, name):
    folder = shared_dir / "mechanisms" / name
    gas = ct.Solution(folder / "cantera.yaml", transport_model=None)
    columns = random_states(gas, 2)
    fuel = max(gas.species_names, key=lambda species: gas.n_atoms(species, "H"))
    flags = ["--fuel", fuel, "--threshold", listed(THRESHOLDS)]
    reactions, thermo, *_ = [*PUBLISHED[name], None]
    from_chemkin = [
        "--mechanism",
        folder / reactions,
        *(["--thermo", folder / thermo] if thermo else []),
    ]
    table = select("drg,drgep,pfa,gps", columns, *flags, *from_chemkin)
    from_yaml = select("drg,drgep,pfa,gps", columns, *flags, "--mechanism", folder / "cantera.yaml")
    assert species_of(table) == species_of(from_yaml)
    network = oracle.Network(gas)
    states = all_progress(network, columns)
    for method in "drg", "drgep", "pfa":
        expected = oracle.select_by_relations(method, network, states, [fuel], THRESHOLDS)
        assert species_of(table[table["method"] == method]) == expected


@pytest.mark.parametrize("method", ["drg", "drgep", "pfa", "gps"])
def test_inert_and_equilibrium_rows_change_nothing(select, methane, method):
    network, columns = methane
    idle = ct.SolutionArray(network.gas, 12)
    idle.TP = np.linspace(300, 450, 12), 1e5
    idle.set_equivalence_ratio(np.linspace(0.5, 2.5, 12), "CH4", "O2:1,N2:3.76")
    cold = columns_of(idle)
    idle.equilibrate("HP")
    burnt = {name: values.astype(np.float32) for name, values in columns_of(idle).items()}
    more = {name: np.concatenate([columns[name], cold[name], burnt[name]]) for name in columns}
    flags = ["--mechanism", GRI, "--targets=CH4,CO", "--fuel=CH4"]
    expected = species_of(select(method, columns, *flags))
    assert species_of(select(method, more, *flags)) == expected
    assert species_of(select(method, more, *flags, EVERY_ROW)) != expected


def test_two_step_pca_from_a_mechanism_is_that_from_sources(select, methane):
    network, _ = methane
    columns = random_states(network.gas, 300)
    states = ct.SolutionArray(network.gas, 300)
    states.TPY = columns["T"], columns["p"], np.column_stack([columns[n] for n in network.names])
    rates = states.net_production_rates * states.molecular_weights / states.density[:, None]
    sources = dict(zip(network.names, rates.T, strict=True))
    flags = ["--variance=0.85,0.99,0.99999", "--cutoff=0.8,0.97,0.99999"]
    table = select("two-step-pca", columns, "--mechanism", GRI, *flags)
    pairs = zip(table["variance"], table["cutoff"], strict=True)
    assert species_of(table) == [oracle.select_by_two_step_pca(sources, *pair) for pair in pairs]
    only_sources = {f"S_{name}": values for name, values in sources.items()}
    assert species_of(select("two-step-pca", only_sources, *flags)) == species_of(table)


def test_two_step_pca_across_twelve_decades_with_large_means(select):
    random = np.random.default_rng(2)
    mixing = random.normal(size=(12, 40)) * np.geomspace(1, 1e-5, 12)[:, None]
    values = (random.normal(size=(1500, 12)) @ mixing + 1e6) * np.geomspace(1e6, 1e-6, 40)
    sources = {f"C{k + 1}H4": column for k, column in enumerate(values.T)}
    table = select("two-step-pca", {f"S_{name}": column for name, column in sources.items()})
    assert len(table) == 7 * 47
    assert list(table.columns[-2:]) == ["count", "species"]
    table = table[::4]
    pairs = zip(table["variance"], table["cutoff"], strict=True)
    assert species_of(table) == [oracle.select_by_two_step_pca(sources, *pair) for pair in pairs]


def test_two_step_pca_of_hydrogen_gives_the_published_species(select, shared_dir):
    stem = f"{shared_dir}/tables/zdybal-hydrogen/STEADY-clustered-flamelet-H2-state-space"
    names = Path(f"{stem}-names.csv").read_text().split()
    columns = dict(zip(names, np.loadtxt(f"{stem}.csv", delimiter=",").T, strict=True))
    sources = np.loadtxt(f"{stem}-sources.csv", delimiter=",").T
    columns |= {f"S_{name}": values for name, values in zip(names, sources, strict=True)}
    for flags in [], ["--exclude=H2,N2"]:
        table = select("two-step-pca", columns, "--variance=0.9999", "--cutoff=0.825", *flags)
        assert list(table["species"]) == ["H2 O OH H2O O2"]


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_the_foundation_is_matched_by_what_species_are(select, shared_dir, tmp_path):
    detailed, foundation = (
        shared_dir / "mechanisms" / n / "cantera.yaml" for n in ("nheptane-llnl2", "usc2")
    )
    columns = random_states(ct.Solution(detailed, transport_model=None), 2)
    flags = ["--mechanism", detailed, "--fuel=C7H16", "--threshold=0.01"]
    (whole,) = species_of(select("drg", columns, *flags))
    (part,) = species_of(select("drg", columns, *flags, "--foundation", foundation))
    matches = dict(pd.read_csv(tmp_path / "matches.csv").itertuples(index=False))
    assert part == whole & set(matches) | {"C7H16"}
    assert len(set(matches.values())) == len(matches)
    renamed = {"CH2-S": "CH2*", "C3H4-A": "aC3H4", "C3H4-P": "pC3H4", "C3H5-T": "CH3CCH2"}
    renamed |= {"C4H71-4": "C4H7", "C2H5CHO": "CH3CH2CHO", "IC3H7": "iC3H7", "CH2": "CH2"}
    assert renamed.items() <= matches.items()
    assert not {"C4H7", "IC3H5CHO", "C3H6O1-3", "C7H16"} & set(matches)  # isomers, and the fuel
