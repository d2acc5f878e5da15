"""
    Kinetics(mechanism; outputs = :sources)

A choice of rates and properties, such as `[:sources, :rho, :D]`, and one task's scratch memory.
"""
struct Kinetics <: Scratch
    handle::Handle{Raw.pcrem_kinetics}
    mechanism::Mechanism
    choice::String
    n_species::Int
    n_outputs::Int
end

function Kinetics(mechanism::Mechanism; outputs = :sources)
    choice = option_text(outputs)
    handle = create(Raw.pcrem_kinetics, Raw.pcrem_kinetics_create, mechanism, choice)
    n_outputs = holding(Raw.pcrem_kinetics_output_count, handle)
    return Kinetics(handle, mechanism, choice, nspecies(mechanism), n_outputs)
end

Base.copy(kinetics::Kinetics) = Kinetics(kinetics.mechanism; outputs = kinetics.choice)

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
    f, widths = Raw.pcrem_kinetics_evaluate, (kinetics.n_species, kinetics.n_outputs)
    return evaluate_gas!(f, values, kinetics, widths, temperature, pressure, fractions)
end

@inline function evaluate_gas!(
    f::F, values, owner, (n_species, n_outputs), temperature, pressure, fractions,
) where {F}
    check_size("fractions", fractions, per_cell(fractions, n_species))
    check_output("the output", values, per_cell(fractions, n_outputs))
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
