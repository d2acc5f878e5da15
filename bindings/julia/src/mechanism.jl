"""
    Mechanism(path; thermo, transport, phase)

An ideal-gas mechanism, from Chemkin's files or Cantera's YAML. Immutable, so tasks may share one.
"""
struct Mechanism <: Resource
    handle::Handle{Raw.pcrem_mechanism}
end

function Mechanism(path::AbstractString; keywords...)
    return Mechanism(create_with(Raw.pcrem_mechanism, Raw.pcrem_mechanism_load, path; keywords...))
end

"The names of a mechanism's species, in the order of their columns."
function species(mechanism::Mechanism)
    count, name = Raw.pcrem_mechanism_species_count, Raw.pcrem_mechanism_species_name
    return list_names(count, name, mechanism)
end

"The index of a species, or `nothing`. An exact name wins over one that differs in case."
function find_species(mechanism::Mechanism, name::Name)
    index = lend(Raw.pcrem_mechanism_find_species, mechanism, name)
    return index < 0 ? nothing : index + 1
end

"Each reaction's equation."
function equations(mechanism::Mechanism)
    return list_names(Raw.pcrem_mechanism_reaction_count, Raw.pcrem_mechanism_equation, mechanism)
end

nspecies(mechanism::Mechanism) = holding(Raw.pcrem_mechanism_species_count, mechanism)

function outline(mechanism::Mechanism)
    n_reactions = holding(Raw.pcrem_mechanism_reaction_count, mechanism)
    return "$(nspecies(mechanism)) species, $n_reactions reactions"
end

describe(mechanism::Mechanism) = fetch_table(Raw.pcrem_mechanism_species, mechanism)

"Keep the named species, and the reactions among them."
function restrict(mechanism::Mechanism, names::AbstractVector)
    f = Raw.pcrem_mechanism_restrict
    return Mechanism(create(Raw.pcrem_mechanism, f, mechanism, length(names), String.(names)))
end

"Write YAML, or else Chemkin's format, whose data may go to the files `thermo` and `transport`."
function save(path::AbstractString, mechanism::Mechanism; keywords...)
    return with_options(o -> call(Raw.pcrem_mechanism_save, mechanism, path, o); keywords...)
end

"""
    Dataset(dataset, mechanism; add)

View a dataset with its sources, `D` and whatever `add` names, computed as they are read.
"""
function Dataset(dataset::Dataset, mechanism::Mechanism; keywords...)
    f = Raw.pcrem_kinetics_fill
    filled = Dataset(create_with(Raw.pcrem_dataset, f, mechanism, dataset; keywords...))
    return warn_of_notes(filled, length(notes(dataset)))
end
