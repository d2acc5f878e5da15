"The cell reached the end of its step."
const OUTCOME_ADVANCED = Raw.PCREM_OUTCOME_ADVANCED
"The cell's state or step is not valid, and it is unchanged."
const OUTCOME_INVALID = Raw.PCREM_OUTCOME_INVALID
"The tolerances could not be met, and the cell is unchanged."
const OUTCOME_STALLED = Raw.PCREM_OUTCOME_STALLED

"""
    Integrator(mechanism; rtol, atol, hold)

Advances the detailed chemistry of many cells, for one task at a time.
"""
struct Integrator <: Scratch
    handle::Handle{Raw.pcrem_integrator}
    mechanism::Mechanism
    keywords::NamedTuple
    n_species::Int
end

function Integrator(mechanism::Mechanism; keywords...)
    handle = create_with(Raw.pcrem_integrator, Raw.pcrem_integrator_create, mechanism; keywords...)
    return Integrator(handle, mechanism, NamedTuple(keywords), nspecies(mechanism))
end

Base.copy(integrator::Integrator) = Integrator(integrator.mechanism; integrator.keywords...)

outline(integrator::Integrator) = "$(integrator.n_species) species"

"""
    advance!(temperature, fractions, integrator, step, pressure; outcomes)

Advance a vector of temperatures and the mass fractions (cells × species) in place. The step and
the pressure are each one number, or one per cell. A cell that cannot be advanced is an error,
unless there is a vector of `Int32` to fill with `outcomes`.
"""
function advance!(
    temperature::AbstractVector{T}, fractions::AbstractVecOrMat{T}, integrator::Integrator,
    step, pressure; outcomes = nothing,
) where {T<:Float}
    return advance_cells!(
        Raw.pcrem_integrator_advance, integrator, integrator.n_species,
        temperature, fractions, step, pressure,
        diagnostic_argument("outcomes", outcomes, Int32, cell_count(fractions)),
    )
end

@inline function advance_cells!(
    f::F, owner, n_species, temperature, fractions, step, pressure, diagnostics...,
) where {F}
    T, n_cells = eltype(fractions), cell_count(fractions)
    check_output("fractions", fractions, per_cell(fractions, n_species))
    check_output("temperature", temperature, (n_cells,))
    steps = one_or_each("step", step, fractions, n_cells)
    pressures = one_or_each("pressure", pressure, fractions, n_cells)
    GC.@preserve temperature fractions holding(owner, WRITER) do pointer
        check(@inline f(
            pointer, n_cells, type_code(T), steps..., address(temperature), stride(temperature, 1),
            pressures..., address(fractions), cell_strides(fractions, fractions)..., diagnostics...,
        ))
    end
    return nothing
end
