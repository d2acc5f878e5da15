"""Principal components and small networks that make combustion chemistry cheap for CFD.

reduction = pcrem.reduce("flame.npz", pcs=10)
model = reduction.model("PCREM-15")
values = model.evaluate(model.project(states))
"""

from . import _raw
from ._collective import Collective
from ._keywords import Options
from .basis import Basis
from .closure import Advance, Closure
from .dataset import Dataset
from .errors import (
    ArgumentError,
    DataError,
    DataWarning,
    Error,
    FileError,
    FormatError,
    NotFittedError,
    NumericError,
    OutOfMemoryError,
    UnsupportedError,
)
from .estimators import PCA, Surrogate
from .hybrid import Hybrid, Ignition
from .integrator import Integrator, Outcome
from .manifold import ManifoldCost, manifold_cost
from .mechanism import Mechanism
from .model import Diagnosis, Flag, Model, load
from .network import Network
from .ranking import Candidate, Sensitivity
from .reactors import Simulation, simulate
from .reduction import Reduction, reduce
from .selection import Selection, select
from .skeletal import Skeleton, find_skeleton
from .table import Table, describe_options
from .topology import Topology

__version__: str = _raw.pcrem_version().decode()

#: The kernels in use: "avx512", "avx2" or "baseline".
simd: str = _raw.pcrem_simd().decode()

__all__ = [
    "PCA",
    "Advance",
    "ArgumentError",
    "Basis",
    "Candidate",
    "Closure",
    "Collective",
    "DataError",
    "DataWarning",
    "Dataset",
    "Diagnosis",
    "Error",
    "FileError",
    "Flag",
    "FormatError",
    "Hybrid",
    "Ignition",
    "Integrator",
    "ManifoldCost",
    "Mechanism",
    "Model",
    "Network",
    "NotFittedError",
    "NumericError",
    "Options",
    "OutOfMemoryError",
    "Outcome",
    "Reduction",
    "Selection",
    "Sensitivity",
    "Simulation",
    "Skeleton",
    "Surrogate",
    "Table",
    "Topology",
    "UnsupportedError",
    "describe_options",
    "find_skeleton",
    "load",
    "manifold_cost",
    "reduce",
    "select",
    "simd",
    "simulate",
]
