"""Rates, thermodynamics and transport against Cantera's, on published mechanisms."""

import warnings

import cantera as ct
import numpy as np
import pytest

import pcrem

N_STATES = 27  # three vectors and a part of one

# Each folder's Chemkin files: the mechanism, its thermodynamic data and its transport data.
CHEMKIN = {
    "aramco2": ("AramcoMech2.0.inp", "therm.dat", "tran.dat"),
    "ethanol-marinov": ("ethanol.mech", "ethanol_thermo.dat", "ethanol_trans.dat"),
    "ethanol-mm66": (
        "ethanol.inp",
        "../sandiego-2016/sandiego20160815_therm.txt",
        "../sandiego-2016/sandiego20160815_trans.txt",
    ),
    "ffcm1": ("mech-FFCM1", "thermdat", "trandat-d"),
    "gri30": ("grimech30.dat", "thermo30.dat", "transport.dat"),
    "h2-burke2012": ("chem.inp", None, "tran.dat"),
    "jl4-global": ("mechanism.inp", "therm.dat", "tran.dat"),
    "nasa9-pele": ("mechanism.inp", None, "tran.dat"),
    "nheptane-llnl2": ("chem.inp", "thermo.dat", "trans.dat"),
    "nheptane-seidel56": ("chem.inp", "thermo.dat", "trans.dat"),
    "nheptane-sk88": ("chem.inp", "therm.dat", "tran.dat"),
    "rmg-cheb-eg6": ("chem_annotated.inp", None, None),
    "sandiego-2016": (
        "sandiego20161214_mechCK.txt",
        "sandiego20160815_therm.txt",
        "sandiego20160815_trans.txt",
    ),
    "usc2": ("USC_Mech_ver_II.txt", "thermdat.txt", "trandat.txt"),
    "every": ("every.inp", None, None),
}


def random_states(gas):
    """Mixtures from even ones to those of one or two species, over the whole range of T and p."""
    random = np.random.default_rng(4)
    decades = random.uniform(0, 12, (N_STATES, 1))
    fractions = 10 ** (-decades * random.random((N_STATES, gas.n_species)))
    for row in fractions[::2]:
        row[random.choice(gas.n_species, 2)] += row.sum() * 10 ** random.uniform(0, 3, 2)
    temperatures = np.append([300, 3000], random.uniform(300, 3000, N_STATES - 2))
    pressures = ct.one_atm * 10 ** np.append([2, -1], random.uniform(-1, 2, N_STATES - 2))
    states = ct.SolutionArray(gas, N_STATES)
    states.TPY = temperatures, pressures, fractions
    return states


@pytest.fixture(scope="module", params=CHEMKIN)
def published(request, every_path):
    """Cantera's states, and our readings of both forms of their mechanism."""
    if request.param == "every":
        folder, yaml = every_path.parent, every_path.with_suffix(".yaml")
    else:
        folder = request.getfixturevalue("shared_dir") / "mechanisms" / request.param
        yaml = folder / "cantera.yaml"
    path, thermo, transport = (name and folder / name for name in CHEMKIN[request.param])
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # of polynomials that do not meet
        states = random_states(ct.Solution(yaml))
    chemkin = pcrem.Mechanism(path, thermo=thermo, transport=transport)
    return states, {"chemkin": chemkin, "yaml": pcrem.Mechanism(yaml)}


@pytest.fixture(params=["chemkin", "yaml"])
def pair(request, published):
    """Cantera's states, and a function that gives our outputs for them."""
    states, mechanism = published[0], published[1][request.param]
    assert list(mechanism.species) == states.species_names
    return states, lambda outputs: mechanism.evaluate(outputs, states.T, states.P, states.Y)


def test_no_mechanism_is_left_out(shared_dir):
    folders = {path.name for path in (shared_dir / "mechanisms").iterdir() if path.is_dir()}
    assert folders == CHEMKIN.keys() - {"every"}


def gross_rates(states):
    """Each species' turnover. A negative duplicate would cancel in Cantera's own creation rates."""
    gas = states._phase
    turnover = abs(states.forward_rates_of_progress) + abs(states.reverse_rates_of_progress)
    return turnover @ (gas.reactant_stoich_coeffs + gas.product_stoich_coeffs).T


def test_rates(pair):
    states, evaluate = pair
    if states.n_reactions == 0:
        assert not evaluate("production,sources,Qdot").any()
        return
    gross = gross_rates(states)
    assert np.all(abs(evaluate("production") - states.net_production_rates) <= 1e-9 * gross)

    density, sources = states.density[:, np.newaxis], evaluate("sources")
    per_mole = sources[:, 1:] * density / states.molecular_weights
    assert np.all(abs(per_mole - states.net_production_rates) <= 1e-9 * gross)
    gross_heat = np.sum(gross * abs(states.partial_molar_enthalpies), axis=1)
    for heat in evaluate("Qdot")[:, 0], sources[:, 0] * states.density * states.cp_mass:
        assert np.all(abs(heat - states.heat_release_rate) <= 1e-9 * gross_heat)


def test_thermodynamics(pair):
    states, evaluate = pair
    mixture = [states.density, states.mean_molecular_weight, states.cp_mass, states.enthalpy_mass]
    np.testing.assert_allclose(evaluate("rho,W,cp,h").T, mixture, rtol=1e-10)
    per_mass = ct.gas_constant / states.molecular_weights
    entropies = states.standard_entropies_R + np.log(states.P / ct.one_atm)[:, np.newaxis]
    for output, expected in {
        "heat_capacities": states.standard_cp_R,
        "enthalpies": states.standard_enthalpies_RT * states.T[:, np.newaxis],
        "entropies": entropies,
    }.items():
        np.testing.assert_allclose(evaluate(output) / per_mass, expected, rtol=1e-10, atol=1e-8)


def test_transport(pair):
    states, evaluate = pair
    if states.transport_model == "none":
        with pytest.raises(pcrem.DataError, match="no transport data"):
            evaluate("D")
        return
    conductivity = states.thermal_conductivity
    mixture = [states.viscosity, conductivity, conductivity / (states.density * states.cp_mass)]
    np.testing.assert_allclose(evaluate("mu,lambda,D").T, mixture, rtol=0.01)
    np.testing.assert_allclose(evaluate("diffusivities"), states.mix_diff_coeffs, rtol=0.01)
