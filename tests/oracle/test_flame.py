"""The flame example: its detailed chemistry against Cantera, and PC transport against that."""

import subprocess
from pathlib import Path

import cantera as ct
import numpy as np
import pytest
from cantera import ck2yaml
from scipy import integrate, sparse

N_CELLS = 128
FRAME = 0.2  # in flow times
ETHANOL_MAJORS = ["C2H5OH", "O2", "N2", "H2O", "CO2", "CO", "H2"]
HYDROGEN_MAJORS = ["H2", "O2", "N2", "H2O"]
HYDROGEN = Path(__file__).resolve().parents[2] / "examples" / "data" / "hydrogen.inp"


@pytest.fixture(scope="module")
def run_flame(build_dir, tmp_path_factory):
    def run(mechanism, *settings, status=0):
        out = tmp_path_factory.mktemp("flame")
        command = [build_dir / "examples" / "flame" / "flame", mechanism, f"out={out}", *settings]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        assert done.returncode == status, done.stderr
        return out, done.stdout + done.stderr

    return run


@pytest.fixture(scope="module")
def san_diego(shared_dir):
    return shared_dir / "mechanisms" / "sandiego-2016" / "cantera.yaml"


@pytest.fixture(scope="module")
def ethanol(run_flame, san_diego):
    """Two training flames in place of four, to save time."""
    return run_flame(san_diego, "train=80,190", "strain=130", "rival=", "pcs=5,5,5,5,5,5,5,5")


@pytest.fixture(scope="module")
def hydrogen(run_flame):
    return run_flame(HYDROGEN, "fuel=H2:1,N2:1", "pcs=3,3,3,3,3,3,3,3", "strain=55,300")


def load(path):
    with np.load(path) as columns:
        return {name: columns[name].reshape(-1, N_CELLS) for name in columns}


def worst_errors(found, wanted, species):
    """Over the frames: of the peak temperature, and the relative L2 error of each species."""
    errors = {"T": abs(found["T"].max(axis=1) / wanted["T"].max(axis=1) - 1).max()}
    for name in species:
        miss = np.linalg.norm(found[name] - wanted[name], axis=1)
        errors[name] = (miss / np.linalg.norm(wanted[name], axis=1)).max()
    return errors


def check_limits(out, printed, strain, species):
    reduced, detailed = load(out / f"PCs_{strain}.npz"), load(out / f"reference_{strain}.npz")
    errors = worst_errors(reduced, detailed, species)
    rows = [line.split() for line in printed.split(f"Strain rate {strain} ")[1].splitlines()]
    for name, error in errors.items():
        assert error < (0.02 if name == "T" else 0.03), name
        row = next(row for row in rows if row[:2] in (["peak", name], ["major", name]))
        assert float(row[2]) == pytest.approx(100 * error, abs=0.006)
    # The transient is no formality: a flame that stood still would miss by far.
    frozen = {name: values[-1:] for name, values in detailed.items()}
    assert worst_errors(frozen, detailed, ["H2O"])["H2O"] > 0.1


class Flame:
    """The same equations and grid, without splitting, and with Cantera's properties and rates.
    The unknowns are the inner cells' mass fractions and enthalpy, in MJ/kg."""

    def __init__(self, gas, strain, frames):
        self.gas, self.strain = gas, strain
        gas.transport_model = "mixture-averaged"
        self.start = np.column_stack([frames[name][0] for name in [*gas.species_names, "T"]])
        for row in self.start:
            gas.TPY = row[-1], ct.one_atm, row[:-1]
            row[-1] = gas.enthalpy_mass / 1e6
        self.spacing = 8 * np.sqrt(self.local(self.start[[0, -1]])[1].max() / strain) / 127

    def local(self, cells):
        """Sources, rho² D and T."""
        gas, masses = self.gas, self.gas.molecular_weights
        sources, mixing, temperatures = np.zeros_like(cells), [], []
        for cell, source in zip(cells, sources, strict=True):
            gas.set_unnormalized_mass_fractions(cell[:-1])
            gas.HP = cell[-1] * 1e6, ct.one_atm
            source[:-1] = gas.net_production_rates * masses / gas.density
            mixing.append(gas.density * gas.thermal_conductivity / gas.cp_mass)
            temperatures.append(gas.T)
        return sources, np.array(mixing), np.array(temperatures)

    def cells(self, unknowns):
        return np.vstack([self.start[0], unknowns.reshape(N_CELLS - 2, -1), self.start[-1]])

    def operator(self, time, mixing):
        """From all cells to the inner ones' rates of convection and diffusion."""
        faces = (mixing[1:] + mixing[:-1]) / 2 / self.spacing**2
        strain = self.strain * (1 + 0.5 * np.sin(2 * np.pi * time * self.strain / 3))
        flow = strain * (np.arange(1, N_CELLS - 1) - (N_CELLS - 1) / 2) / 2
        diagonals = [faces[:-1] - flow, -faces[:-1] - faces[1:], faces[1:] + flow]
        return sparse.diags(diagonals, [0, 1, 2], (N_CELLS - 2, N_CELLS), format="csr")

    def rates(self, time, unknowns):
        cells = self.cells(unknowns)
        sources, mixing, _ = self.local(cells)
        return (self.operator(time, mixing) @ cells + sources[1:-1]).ravel()

    def jacobian(self, time, unknowns):
        cells = self.cells(unknowns)
        sources, mixing, _ = self.local(cells)
        steps = 1e-8 * np.eye(cells.shape[1])
        blocks = [
            (self.local(cells[i] + steps)[0] - sources[i]).T / 1e-8 for i in range(1, N_CELLS - 1)
        ]
        transport = sparse.kron(self.operator(time, mixing)[:, 1:-1], sparse.identity(len(steps)))
        return (transport + sparse.block_diag([*map(sparse.coo_array, blocks)])).tocsc()

    def columns(self, solutions):
        frames = np.array([self.cells(unknowns) for unknowns in solutions])
        columns = {name: frames[:, :, k] for k, name in enumerate(self.gas.species_names)}
        return columns | {"T": np.array([self.local(cells)[2] for cells in frames])}

    def steady(self):
        """By Newton's method, at the nominal strain rate."""
        unknowns = self.start[1:-1].ravel()
        for iteration in range(30):
            if iteration % 4 == 0:
                factors = sparse.linalg.splu(self.jacobian(0, unknowns), permc_spec="NATURAL")
            change = factors.solve(self.rates(0, unknowns))
            unknowns = unknowns - change
            if abs(change).max() < 1e-6:
                return self.columns([unknowns])
        raise AssertionError("Newton's method did not converge")

    def follow(self, times):
        start, span = self.start[1:-1].ravel(), (times[0], times[-1])
        solution = integrate.solve_ivp(
            self.rates, span, start, "BDF", times, jac=self.jacobian, rtol=1e-3, atol=1e-6
        )
        assert solution.success
        return self.columns(solution.y.T)


@pytest.mark.filterwarnings("ignore:NasaPoly2")  # San Diego's polynomials do not quite meet
def test_the_detailed_ethanol_flame_ends_as_canteras_steady_one(ethanol, san_diego):
    ours = {name: v[-1:] for name, v in load(ethanol[0] / "reference_130.npz").items()}
    errors = worst_errors(ours, Flame(ct.Solution(san_diego), 130, ours).steady(), ETHANOL_MAJORS)
    assert errors.pop("T") < 0.002
    assert max(errors.values()) < 0.01


def test_the_detailed_hydrogen_flame_moves_as_canteras(hydrogen):
    out = hydrogen[0]
    ck2yaml.convert(str(HYDROGEN), out_name=str(out / "gas.yaml"), quiet=True, permissive=True)
    ours = {name: v[:12] for name, v in load(out / "reference_300.npz").items()}
    theirs = Flame(ct.Solution(out / "gas.yaml"), 300, ours).follow(FRAME / 300 * np.arange(1, 13))
    errors = worst_errors(ours, theirs, HYDROGEN_MAJORS)
    assert max(errors.values()) < 0.003


def test_pc_transport_follows_an_ethanol_flame_at_an_unseen_strain_rate(ethanol):
    check_limits(*ethanol, 130, ETHANOL_MAJORS)


def test_pc_transport_follows_a_hydrogen_flame(hydrogen):
    for strain in 55, 300:
        check_limits(*hydrogen, strain, HYDROGEN_MAJORS)


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ([], "no species 'C2H5OH'"),
        (["fuel=N2"], "do not burn"),
        (["fuel=H2", "strain=100,fast"], "strain: 'fast' is not a number"),
        (["fuel=H2", "train="], "train: there is no value"),
        (["fuel=H2", "stpes=10"], "did you mean 'steps'"),
    ],
)
def test_a_wrong_setting_is_named(run_flame, settings, words):
    assert words in run_flame(HYDROGEN, *settings, status=1)[1]
