"""
Principal components and small networks that make combustion chemistry cheap for CFD.

Arrays have a row per cell. Start from [`Reduction`](@ref) to fit a model, and from
[`Workspace`](@ref) to use one in a solver.
"""
module PCREM

using Libdl: dlext, dlopen, dlsym
using LinearAlgebra: Adjoint, Transpose
using Serialization: Serialization, AbstractSerializer, deserialize, serialize

export PCREMError, Dataset, PCA, Ensemble, Layer, Sensitivity, Candidate, Topology, Reduction
export Model, Workspace, Mechanism, Kinetics, Integrator, Simulation, Selection, Collective
export variables, npcs, variance, loadings, targets, outputs, train, score, ranking, refit
export project, project!, invert, invert!, project_rates, project_rates!
export project_diffusivities, project_diffusivities!
export evaluate, evaluate!, evaluate_states, evaluate_states!, jacobian, jacobian!, advance!
export Skeleton, Closure, Hybrid, Ignition, manifold_cost

# Names that other packages commonly export are used with the prefix `PCREM.`.
public Raw, version, simd, options, save, describe, select, between, sample, rows
public predict, reference, history, matrix, stability, name, classify, report
public pressure_range, needs_pressure, FLAG_NOT_FINITE, FLAG_OUTSIDE, FLAG_PRESSURE
public notes, save_fields, together, cases, species, find_species, equations, restrict
public retained, fold, fold!, retrieve, retrieve!
public OUTCOME_ADVANCED, OUTCOME_INVALID, OUTCOME_STALLED

include("Raw.jl")
include("errors.jl")
include("handles.jl")
include("arrays.jl")
include("tables.jl")
include("options.jl")
include("collective.jl")
include("dataset.jl")
include("borrowing.jl")
include("views.jl")
include("mechanism.jl")
include("kinetics.jl")
include("integrator.jl")
include("reactors.jl")
include("pca.jl")
include("ensemble.jl")
include("ranking.jl")
include("model.jl")
include("workspace.jl")
include("closure.jl")
include("reports.jl")
include("reduction.jl")
include("selection.jl")
include("skeletal.jl")
include("manifold.jl")
include("hybrid.jl")
include("serialization.jl")

function find_library()
    named = get(ENV, "PCREM_LIBRARY", "")
    isempty(named) || return named
    built = normpath(@__DIR__, "..", "..", "..", "build", "libpcrem.$dlext")
    return isfile(built) ? built : "libpcrem.so.0"
end

function __init__()
    Raw.library = find_library()
    library = try
        dlopen(Raw.library)
    catch cause
        error("$(sprint(showerror, cause))\nInstall libpcrem, or set PCREM_LIBRARY to its path.")
    end
    # The library's own threads fill the cores. Julia's OpenBLAS is another, with other names.
    set_threads = dlsym(library, :openblas_set_num_threads; throw_error = false)
    isnothing(set_threads) || @ccall $set_threads(1::Cint)::Cvoid
end

"The C library's version."
version() = VersionNumber(unsafe_string(Raw.pcrem_version()))

"The kernels in use: `\"avx512\"`, `\"avx2\"` or `\"baseline\"`."
simd() = unsafe_string(Raw.pcrem_simd())

end
