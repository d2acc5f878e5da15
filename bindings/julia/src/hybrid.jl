"""
    Hybrid(dataset, mechanism; foundation, options...)
    Hybrid(path)

Networks for a few representative species' rates, learned from ignitions, and a small mechanism for
the rest. Index it for `:species`, `:networks`, `:conditions` or `:checks`.
"""
struct Hybrid <: Resource
    handle::Handle{Raw.pcrem_hybrid}
end

Hybrid(path::AbstractString) = Hybrid(create(Raw.pcrem_hybrid, Raw.pcrem_hybrid_load, path))

function Hybrid(dataset::Dataset, mechanism::Mechanism; keywords...)
    f = Raw.pcrem_hybrid_train
    return Hybrid(create_with(Raw.pcrem_hybrid, f, dataset, mechanism; keywords...))
end

Base.getindex(hybrid::Hybrid, name::Name) = fetch_table(Raw.pcrem_hybrid_table, hybrid, name)

save(path::AbstractString, hybrid::Hybrid) = call(Raw.pcrem_hybrid_save, hybrid, path)

outline(hybrid::Hybrid) = "$(length(hybrid[:species].species)) species"

"""
    Ignition(hybrid[, detailed]; temperatures, pressures, phi)

Run a hybrid model in the homogeneous reactor, beside a detailed mechanism if there is one.
[`cases`](@ref) gives a row per case, and `Dataset(ignition)` the model's states.
"""
struct Ignition <: Resource
    handle::Handle{Raw.pcrem_ignition}
end

function Ignition(hybrid::Hybrid, detailed::Union{Mechanism,Nothing} = nothing; keywords...)
    arguments = Raw.pcrem_hybrid_ignite, hybrid, something(detailed, C_NULL)
    return Ignition(create_with(Raw.pcrem_ignition, arguments...; keywords...))
end

cases(ignition::Ignition) = fetch_table(Raw.pcrem_ignition_cases, ignition)
Dataset(ignition::Ignition) = new_dataset(Raw.pcrem_ignition_dataset, ignition)
save(path::AbstractString, ignition::Ignition) = call(Raw.pcrem_ignition_save, ignition, path)

outline(ignition::Ignition) = "$(length(cases(ignition).case)) cases"
