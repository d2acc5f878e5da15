"""Every function of the C API is called by each binding's own code, or is excused here."""

import re

import pytest

from bindings.generate.headers import ROOT, parse

# Each language's sources without the generated ones, what is not code in them, and a call of C.
SOURCES = {
    "Python": ("python/pcrem/*.py", r'(?s:""".*?""")|#.*', r"raw\.(pcrem_\w+)"),
    "Julia": ("julia/src/*.jl", r'(?s:""".*?""")|#.*', r"\bRaw\.(pcrem_\w+)"),
    "Fortran": ("fortran/[rf]*/*.f90", r"!.*|(?m:^ *(public|private).*)", r"\b(pcrem_\w+)"),
}
GENERATED = {"_raw.py", "Raw.jl", "1_raw.f90"}

DROPPED_BY_KIND = {
    f"{handle.name}_destroy": "the owner of a handle finds this by the handle's kind"
    for handle in parse().handles
}
NOT_NEEDED = {
    "Python": DROPPED_BY_KIND
    | {
        "pcrem_dataset_load": "pcrem_dataset_load_many takes one path too",
        "pcrem_table_find_column": "a table is a dict",
        "pcrem_table_number": "pcrem_table_read_column reads all the rows",
        "pcrem_table_text": "likewise",
        "pcrem_ensemble_pca": "an ensemble is always a Model, which has its basis",
        "pcrem_model_pc_count": "the model's basis has the count",
    },
    "Julia": DROPPED_BY_KIND
    | {
        "pcrem_dataset_load": "pcrem_dataset_load_many takes one path too",
        "pcrem_dataset_read": "pcrem_dataset_read_rows reads a view of one column",
        "pcrem_table_find_column": "a table is a named tuple",
        "pcrem_table_read_column": "a call for each cell is as fast",
    },
    "Fortran": {
        "pcrem_table_create": "tables stay handles, and the option ranking reads a user's own",
        "pcrem_table_read_column": "a call for each cell is as fast",
    },
}


def functions_called(language):
    pattern, comment, call = SOURCES[language]
    paths = [path for path in (ROOT / "bindings").glob(pattern) if path.name not in GENERATED]
    return set(re.findall(call, "".join(re.sub(comment, "", p.read_text("utf-8")) for p in paths)))


@pytest.mark.parametrize("language", SOURCES)
def test_a_binding_lacks_only_what_it_has_no_need_of(language):
    missing = {function.name for function in parse().functions} - functions_called(language)
    assert missing == NOT_NEEDED[language].keys()
