"""
    Closure(path), Closure(bytes)
    Closure(dataset, mechanism; variables, options...)
    Closure(earlier, dataset, mechanism, flagged; options...)

Learned chemistry that advances a few species by a time step: load it, train it, or train it again
around the states that it flagged in a run. Immutable, so tasks may share one.
"""
struct Closure <: Resource
    handle::Handle{Raw.pcrem_closure}
end

Closure(path::AbstractString) = Closure(create(Raw.pcrem_closure, Raw.pcrem_closure_load, path))

function Closure(bytes::AbstractVector{UInt8})
    arguments = convert(Vector{UInt8}, bytes), length(bytes)
    return Closure(create(Raw.pcrem_closure, Raw.pcrem_closure_load_memory, arguments...))
end

function Closure(dataset::Dataset, mechanism::Mechanism; keywords...)
    f = Raw.pcrem_closure_train
    return Closure(create_with(Raw.pcrem_closure, f, mechanism, dataset; keywords...))
end

function Closure(
    earlier::Closure, dataset::Dataset, mechanism::Mechanism, flagged::Dataset; keywords...,
)
    arguments = Raw.pcrem_closure_retrain, earlier, mechanism, dataset, flagged
    return Closure(create_with(Raw.pcrem_closure, arguments...; keywords...))
end

save(path::AbstractString, closure::Closure) = call(Raw.pcrem_closure_save, closure, path)
describe(closure::Closure) = fetch_table(Raw.pcrem_closure_describe, closure)

function species(closure::Closure)
    return list_names(Raw.pcrem_closure_species_count, Raw.pcrem_closure_species_name, closure)
end

"The species that a solver transports, with which `species(closure)` starts."
function retained(closure::Closure)
    return list_names(Raw.pcrem_closure_retained_count, Raw.pcrem_closure_species_name, closure)
end

nspecies(closure::Closure) = holding(Raw.pcrem_closure_species_count, closure)
nretained(closure::Closure) = holding(Raw.pcrem_closure_retained_count, closure)

outline(closure::Closure) = "$(nretained(closure)) of $(nspecies(closure)) species"

"The least and the greatest `:T`, `:p` or `:step` that a closure serves."
function Base.extrema(closure::Closure, quantity::Symbol)
    least, greatest = Ref(0.0), Ref(0.0)
    call(Raw.pcrem_closure_range, closure, quantity, least, greatest)
    return least[], greatest[]
end

"Map whole compositions (cells × species) onto the retained species, conserving each element."
fold(closure::Closure, whole) = fold!(new_output(whole, nretained(closure)), closure, whole)

"As [`fold`](@ref), without allocating."
function fold!(fractions::AbstractArray{<:Float}, closure::Closure, whole::AbstractVecOrMat)
    widths = nspecies(closure), nretained(closure)
    return map_cells!(Raw.pcrem_closure_fold, fractions, closure, whole, widths...)
end

"One task's scratch memory for a closure, which `Workspace(closure)` makes."
struct ClosureWorkspace <: Scratch
    handle::Handle{Raw.pcrem_closure_workspace}
    closure::Closure
    n_retained::Int
    n_species::Int
end

function Workspace(closure::Closure)
    handle = create(Raw.pcrem_closure_workspace, Raw.pcrem_closure_workspace_create, closure)
    return ClosureWorkspace(handle, closure, nretained(closure), nspecies(closure))
end

Base.copy(workspace::ClosureWorkspace) = Workspace(workspace.closure)

outline(workspace::ClosureWorkspace) = "$(workspace.n_retained) of $(workspace.n_species) species"

"""
    advance!(temperature, fractions, workspace, step, pressure; chemical_time, flags)

Advance cells (cells × retained species) with a closure. `chemical_time` and `flags` are vectors to
fill, of the type of `fractions` and of `Int32`.
"""
function advance!(
    temperature::AbstractVector{T}, fractions::AbstractVecOrMat{T}, workspace::ClosureWorkspace,
    step, pressure; chemical_time = nothing, flags = nothing,
) where {T<:Float}
    return advance_cells!(
        Raw.pcrem_closure_advance, workspace, workspace.n_retained,
        temperature, fractions, step, pressure,
        diagnostic_argument("chemical_time", chemical_time, T, cell_count(fractions)),
        diagnostic_argument("flags", flags, Int32, cell_count(fractions)),
    )
end

"Estimate whole compositions (cells × species) that fold onto the retained species' `fractions`."
function retrieve(workspace::ClosureWorkspace, temperature, pressure, fractions::AbstractVecOrMat)
    whole = new_output(fractions, workspace.n_species)
    return retrieve!(whole, workspace, temperature, pressure, fractions)
end

"As [`retrieve`](@ref), without allocating."
function retrieve!(
    whole::AbstractArray{<:Float}, workspace::ClosureWorkspace, temperature, pressure,
    fractions::AbstractVecOrMat,
)
    f, widths = Raw.pcrem_closure_retrieve, (workspace.n_retained, workspace.n_species)
    return evaluate_gas!(f, whole, workspace, widths, temperature, pressure, fractions)
end
