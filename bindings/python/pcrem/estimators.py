"""Estimators in scikit-learn's manner. They work with its tools, and do not need it."""

from collections.abc import Sequence
from typing import Any, Self, Unpack

import numpy as np

from . import _jobs
from . import _raw as raw
from ._arrays import Floats, as_floats
from ._cells import Cells
from ._keywords import Options
from ._lending import lend
from ._options import make_options, together
from .basis import Basis
from .dataset import Data, Dataset, find_dataset, split_columns
from .errors import ArgumentError, NotFittedError
from .model import Model, run_for_model


class _Estimator:
    """Each option is a parameter and an attribute, which is None for the default."""

    _PARAMETERS = tuple(Options.__annotations__)

    basis_: Basis

    def __init__(self, **options: Unpack[Options]) -> None:
        vars(self).update(dict.fromkeys(self._PARAMETERS))
        self.set_params(**options)

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """Every option, with None for the default."""
        return {key: getattr(self, key) for key in self._PARAMETERS}

    def set_params(self, **parameters: Any) -> Self:
        """Change options, for the next fit()."""
        if "n_components" in parameters:
            raise ArgumentError("there is no option 'n_components'; set 'pcs' or 'variance'")
        # The library refuses an unknown key now, with the nearest, and a bad value in fit().
        make_options(dict.fromkeys(parameters))
        vars(self).update(parameters)
        return self

    def fit(self, X: Data, y: object = None) -> Self:
        """Fit to named columns, or to an array whose columns the option variables names.

        `y` is ignored: sources and diffusivities are columns of the data.
        """
        options = self._given()
        with together(options):
            dataset = find_dataset(X, options)
            if dataset is None:
                array = as_floats(X, "the data")
                if "variables" not in options:
                    options["variables"] = [f"x{k}" for k in range(np.atleast_1d(array).shape[-1])]
                dataset = _named(array, options["variables"])
        pca = _jobs.run("pca", raw.pcrem_pca_fit, dataset._c, options=options)
        basis = Basis(pca)
        # Nothing changes until all has succeeded.
        vars(self).update(self._learn(dataset, basis, options), **_describe(basis))
        return self

    def _given(self) -> dict[str, Any]:
        return {key: value for key, value in self.get_params().items() if value is not None}

    def _learn(self, dataset: Dataset, basis: Basis, options: dict[str, Any]) -> dict[str, object]:
        """The fitted attributes besides those of the basis."""
        return {}

    def transform(self, X: Cells) -> Floats:
        """The scores of states."""
        return self.basis_.project(self._renamed(X))

    def fit_transform(self, X: Data, y: object = None) -> Floats:
        """Fit, and give the scores of the same data."""
        return self.fit(X).transform(X)

    def get_feature_names_out(self, input_features: object = None) -> np.ndarray[Any, Any]:
        """The names of the scores' columns."""
        return np.array(self.basis_.pcs, dtype=object)

    def _renamed(self, X: Cells) -> Cells:
        dataset = find_dataset(X, self._given())
        return X if dataset is None else dataset

    def __getattr__(self, name: str) -> Any:
        if name.endswith("_") and not name.startswith("_") and "basis_" not in vars(self):
            raise NotFittedError(f"this {type(self).__name__} is not fitted; call fit() first")
        raise AttributeError(f"{type(self).__name__!r} object has no attribute {name!r}")

    def __sklearn_tags__(self) -> Any:
        from sklearn.utils import Tags, TargetTags, TransformerTags

        kept = TransformerTags(preserves_dtype=["float64", "float32"])
        return Tags(None, TargetTags(required=False), transformer_tags=kept)

    def __repr__(self) -> str:
        given = (f"{key}={value!r}" for key, value in self._given().items())
        return f"{type(self).__name__}({', '.join(given)})"


def _named(array: object, variables: Sequence[str]) -> Dataset:
    """A bare array's columns, whose names are taken as they are."""
    names = variables.split(",") if isinstance(variables, str) else list(variables)
    return Dataset(lend(list(split_columns(array, names).items())))


def _describe(basis: Basis) -> dict[str, object]:
    loadings, variance, n = basis.loadings(), basis.variance(), len(basis.pcs)
    return {
        "basis_": basis,
        "feature_names_in_": np.array(basis.variables, dtype=object),
        "n_features_in_": len(basis.variables),
        "n_components_": n,
        "components_": np.array([loadings[pc] for pc in basis.pcs]),
        "center_": loadings["center"],
        "scale_": loadings["scale"],
        "explained_variance_": variance["eigenvalue"][:n],
        "explained_variance_ratio_": np.diff(variance["cumulative"][:n], prepend=0),
    }


class PCA(_Estimator):
    """Principal components of the state. Reads variables, scaling, recenter, pcs and variance.

    Fitting sets basis_, components_, center_, scale_, explained_variance_,
    explained_variance_ratio_, n_components_, n_features_in_ and feature_names_in_.
    """

    def inverse_transform(self, X: Cells) -> Floats:
        """The linear estimate of the states."""
        return self.basis_.invert(X)


class Surrogate(_Estimator):
    """A PCA, and networks that give back the state and its source and diffusion terms.

    Fitting sets PCA's attributes, and model_, targets_ and history_.
    """

    model_: Model

    def _learn(self, dataset: Dataset, basis: Basis, options: dict[str, Any]) -> dict[str, object]:
        call = raw.pcrem_ensemble_train, dataset._c, basis._c
        model = run_for_model(*call, options=options)
        return {"model_": model, "targets_": model.targets, "history_": model.history()}

    def predict(self, X: Cells) -> Floats:
        """Every target, from states. The columns are targets_."""
        return self.model_.evaluate_states(self._renamed(X))

    def inverse_transform(self, X: Cells, pressure: Any = None) -> Floats:
        """The states that the networks give for scores."""
        return self.model_.evaluate(X, self.model_.variables, pressure=pressure)

    def score(self, X: Data, y: object = None) -> float:
        """The mean R² over all the rows given, of the targets that vary."""
        model, data = self.model_, self._renamed(X)
        if not isinstance(data, Dataset):
            data = _named(data, model.variables)
        metrics = model.score(data, progress=self.progress, threads=self.threads)
        chosen = (metrics["units"] == "physical") & (metrics["subset"] == "all")
        return float(np.nanmean(metrics["r2"][chosen]))
