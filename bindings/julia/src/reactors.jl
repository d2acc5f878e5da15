"""
    Simulation(mechanism, reactors = :ignition; fuel, temperatures, pressures, phi, tau, ...)

Run `:ignition`, `:psr` or both for every combination of the conditions. [`cases`](@ref) gives a row
per case, and `Dataset(simulation)` their states and sources.
"""
struct Simulation <: Resource
    handle::Handle{Raw.pcrem_simulation}
end

function Simulation(mechanism::Mechanism, reactors = :ignition; keywords...)
    arguments = Raw.pcrem_simulate, mechanism, option_text(reactors)
    return Simulation(create_with(Raw.pcrem_simulation, arguments...; keywords...))
end

"A table with a row per case: its conditions, status, ignition delays and final temperature."
cases(simulation::Simulation) = fetch_table(Raw.pcrem_simulation_cases, simulation)

Dataset(simulation::Simulation) = new_dataset(Raw.pcrem_simulation_dataset, simulation)

outline(simulation::Simulation) = "$(length(cases(simulation).case)) cases"
