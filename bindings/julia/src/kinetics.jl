"""
    Kinetics(mechanism; outputs = :sources)

A choice of rates and properties, such as `[:sources, :rho, :D]`, and one task's scratch memory.
"""
struct Kinetics <: Resource
    handle::Handle{Raw.pcrem_kinetics}
    n_species::Int
    n_outputs::Int
end

function Kinetics(mechanism::Mechanism; outputs = :sources)
    handle = create(Raw.pcrem_kinetics, Raw.pcrem_kinetics_create, mechanism, option_text(outputs))
    return Kinetics(handle, nspecies(mechanism), holding(Raw.pcrem_kinetics_output_count, handle))
end

function outputs(kinetics::Kinetics)
    return list_names(Raw.pcrem_kinetics_output_count, Raw.pcrem_kinetics_output_name, kinetics)
end

outline(kinetics::Kinetics) = "$(kinetics.n_species) species, $(kinetics.n_outputs) outputs"

"""
    evaluate!(values, kinetics, temperature, pressure, fractions)

Fill `values` (cells × outputs) from mass fractions (cells × species), without allocating. The
temperature and the pressure are each one number, or one per cell.
"""
function evaluate!(
    values::AbstractArray{<:Float}, kinetics::Kinetics, temperature, pressure,
    fractions::AbstractVecOrMat,
)
    check_size("fractions", fractions, per_cell(fractions, kinetics.n_species))
    check_output("values", values, per_cell(fractions, kinetics.n_outputs))
    f = Raw.pcrem_kinetics_evaluate
    return evaluate_gas!(f, values, kinetics, temperature, pressure, fractions)
end

@inline function evaluate_gas!(f::F, values, owner, temperature, pressure, fractions) where {F}
    source, n_cells = input_for(values, fractions), cell_count(fractions)
    temperatures = one_or_each("temperature", temperature, values, n_cells)
    pressures = one_or_each("pressure", pressure, values, n_cells)
    GC.@preserve source values holding(owner, WRITER) do pointer
        check(@inline f(
            pointer, n_cells, type_code(eltype(values)), temperatures..., pressures...,
            address(source), cell_strides(source, source)...,
            address(values), cell_strides(source, values)...,
        ))
    end
    return values
end

function evaluate(kinetics::Kinetics, temperature, pressure, fractions::AbstractVecOrMat)
    values = new_output(fractions, kinetics.n_outputs)
    return evaluate!(values, kinetics, temperature, pressure, fractions)
end

"The cell reached the end of its step."
const OUTCOME_ADVANCED = Raw.PCREM_OUTCOME_ADVANCED
"The cell's state or step is not valid, and it is unchanged."
const OUTCOME_INVALID = Raw.PCREM_OUTCOME_INVALID
"The tolerances could not be met, and the cell is unchanged."
const OUTCOME_STALLED = Raw.PCREM_OUTCOME_STALLED

"""
    Integrator(mechanism; rtol, atol)

Advances the detailed chemistry of many cells, for one task at a time.
"""
struct Integrator <: Resource
    handle::Handle{Raw.pcrem_integrator}
    n_species::Int
end

function Integrator(mechanism::Mechanism; keywords...)
    handle = create_with(Raw.pcrem_integrator, Raw.pcrem_integrator_create, mechanism; keywords...)
    return Integrator(handle, nspecies(mechanism))
end

outline(integrator::Integrator) = "$(integrator.n_species) species"

"""
    advance!(temperature, fractions, integrator, step, pressure; outcomes)

Advance a vector of temperatures and the mass fractions (cells × species) in place, at constant
pressure. The step and the pressure are each one number, or one per cell. A cell that cannot be
advanced is an error, unless there is a vector of `Int32` to fill with `outcomes`.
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
