"""
    Sensitivity(ensemble or model, dataset; perturbation, weights, ...)

How much each state variable matters to the targets.
"""
struct Sensitivity <: Resource
    handle::Handle{Raw.pcrem_sensitivity}
end

function Sensitivity(ensemble::Ensemble, dataset::Dataset; keywords...)
    f = Raw.pcrem_sensitivity_compute
    return Sensitivity(create_with(Raw.pcrem_sensitivity, f, ensemble, dataset; keywords...))
end

"A table of variable, importance and cumulative, best first."
ranking(sensitivity::Sensitivity) = fetch_table(Raw.pcrem_sensitivity_ranking, sensitivity)

outline(sensitivity::Sensitivity) = join(ranking(sensitivity).variable, " ")

"A table of target, then a column per variable."
matrix(sensitivity::Sensitivity) = fetch_table(Raw.pcrem_sensitivity_matrix, sensitivity)

"The first run's ranking, with the range of each variable's rank and importance over all runs."
function stability(runs::AbstractVector{Sensitivity})
    return fetch_table(Raw.pcrem_sensitivity_stability, length(runs), runs)
end

"""
    Candidate(sensitivity; keep | keep_share | drop, fuel, protect)

A reduced set: `keep` species, those that reach a `keep_share` of the importance, or all but those
in `drop`.
"""
struct Candidate <: Resource
    handle::Handle{Raw.pcrem_candidate}
end

function Candidate(
    sensitivity::Sensitivity; keep = nothing, keep_share = nothing, drop = nothing, keywords...,
)
    count(!isnothing, (keep, keep_share, drop)) == 1 ||
        throw(ArgumentError("give one of keep, keep_share and drop"))
    f, choice = if !isnothing(keep)
        Raw.pcrem_candidate_by_count, keep
    elseif !isnothing(keep_share)
        Raw.pcrem_candidate_by_share, keep_share
    else
        Raw.pcrem_candidate_by_names, option_text(drop)
    end
    return Candidate(create_with(Raw.pcrem_candidate, f, sensitivity, choice; keywords...))
end

"The candidate's name, such as `\"PCREM-15\"`."
name(candidate::Candidate) = holding(unsafe_string ∘ Raw.pcrem_candidate_name, candidate)

outline(candidate::Candidate) = name(candidate)

describe(candidate::Candidate) = fetch_table(Raw.pcrem_candidate_variables, candidate)

"Fit a basis and an [`Ensemble`](@ref) to the retained variables alone."
function refit(candidate::Candidate, dataset::Dataset; keywords...)
    return new_ensemble(Raw.pcrem_candidate_refit, candidate, dataset; keywords...)
end

"""
    Topology(path), Topology("mm17"), Topology(mechanism), parse(Topology, text)

A list of labelled global reactions.
"""
struct Topology <: Resource
    handle::Handle{Raw.pcrem_topology}
end

Topology(path::AbstractString) = Topology(create(Raw.pcrem_topology, Raw.pcrem_topology_load, path))

function Topology(mechanism::Mechanism)
    return Topology(create(Raw.pcrem_topology, Raw.pcrem_topology_from_mechanism, mechanism))
end

function Base.parse(::Type{Topology}, text::AbstractString)
    return Topology(create(Raw.pcrem_topology, Raw.pcrem_topology_parse, text))
end

"A table of each reaction's label, equation, closure (direct or ann) and needs."
function classify(topology::Topology, candidate::Union{Candidate,Nothing} = nothing)
    return fetch_table(Raw.pcrem_topology_classify, topology, something(candidate, C_NULL))
end

outline(topology::Topology) = "$(length(classify(topology).label)) reactions"
