"""The estimators, alone and inside scikit-learn."""

import pickle

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import pcrem


@pytest.fixture(scope="module")
def surrogate(fire):
    return pcrem.Surrogate(pcs=5, steps=60, hidden=(8, 8)).fit(fire)


def test_pca_matches_numpy(states):
    pca = pcrem.PCA(pcs=3, scaling="none").fit(states)
    centred = states - states.mean(axis=0)
    _, singular, axes = np.linalg.svd(centred, full_matrices=False)
    assert_allclose(np.abs(pca.components_), np.abs(axes[:3]), atol=1e-6)
    assert_allclose(pca.explained_variance_ratio_, (singular**2 / sum(singular**2))[:3], rtol=1e-5)
    restored = pca.inverse_transform(pca.transform(states)) - pca.center_
    assert_allclose(restored, centred @ axes[:3].T @ axes[:3], atol=1e-6)


def test_score_is_the_mean_r2(surrogate, fire):
    truth = surrogate.model_.reference(fire).to_array()
    r2 = 1 - np.mean((surrogate.predict(fire) - truth) ** 2, axis=0) / truth.var(axis=0)
    assert_allclose(surrogate.score(fire), r2.mean(), rtol=1e-4)
    assert surrogate.model_.describe()["network"][0] == "5-8-8-1"
    states = surrogate.inverse_transform(surrogate.transform(fire))
    assert_allclose(states, surrogate.predict(fire)[:, :18], rtol=1e-3, atol=1e-6)


def test_parameters(fire):
    pca = pcrem.PCA(pcs=2)
    with pytest.raises(pcrem.NotFittedError):
        pca.transform(fire)
    assert pca.set_params(pcs=4).get_params()["pcs"] == pca.fit(fire).n_components_ == 4
    assert repr(pca) == "PCA(pcs=4)"
    with pytest.raises(pcrem.ArgumentError, match="did you mean 'scaling'"):
        pcrem.PCA(scalling="auto")
    with pytest.raises(pcrem.ArgumentError, match="option pcs"):
        pca.set_params(pcs=2.5).fit(fire)
    assert pca.n_components_ == 4


def test_rename_holds_after_fitting(fire):
    data = {"temp" if name == "T" else name: values for name, values in fire.items()}
    scores = pcrem.PCA(rename={"temp": "T"}).fit_transform(data)
    assert_array_equal(scores, pcrem.PCA().fit_transform(fire))


def test_fitted_estimators_pickle(surrogate, fire, states):
    restored = pickle.loads(pickle.dumps(surrogate))
    assert_array_equal(restored.predict(fire), surrogate.predict(fire))
    assert_array_equal(restored.history_["step"], surrogate.history_["step"])
    constant_first = np.column_stack([np.zeros(len(states)), states])
    with_pressure = pcrem.PCA(variables=["p", "T", "OH"], pcs=2), fire | {"p": fire["T"] ** 2}
    for pca, data in (pcrem.PCA(), fire), (pcrem.PCA(), constant_first), with_pressure:
        restored = pickle.loads(pickle.dumps(pca.fit(data)))
        assert_array_equal(restored.transform(data), pca.transform(data))


def test_scikit_learn_clones_chains_and_searches(surrogate, fire, states):
    pandas = pytest.importorskip("pandas")
    sklearn = pytest.importorskip("sklearn")
    from sklearn.linear_model import LinearRegression
    from sklearn.model_selection import GridSearchCV, ShuffleSplit
    from sklearn.pipeline import make_pipeline

    clone = sklearn.clone(surrogate)
    assert clone.get_params() == surrogate.get_params() and not hasattr(clone, "model_")
    chain = make_pipeline(pcrem.PCA(pcs=18), LinearRegression()).fit(states, states[:, 0])
    assert chain.score(states, states[:, 0]) == pytest.approx(1)
    frame = pandas.DataFrame(fire)[list(surrogate.feature_names_in_)]
    search = GridSearchCV(clone, {"pcs": [1, 8]}, cv=ShuffleSplit(1, random_state=0))
    assert search.fit(frame).best_params_ == {"pcs": 8}


def test_a_bare_arrays_names_are_taken_as_they_are(fire):
    array = np.column_stack([fire["T"], fire["O2"]])
    assert pcrem.PCA(variables="temp,Y_O2").fit(array).basis_.variables == ("temp", "Y_O2")
    with pytest.raises(pcrem.ArgumentError, match="'pcs'"):
        pcrem.PCA(n_components=2)
