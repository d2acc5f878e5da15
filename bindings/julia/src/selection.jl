"""
    Selection(dataset, methods; mechanism, options...)
    Selection(dataset, sensitivity or ranking; mechanism, options...)
    Selection(selections)

Sweep some of `"two-step-pca"`, `:drg`, `:drgep`, `:pfa`, `:gps`, `:manifold` and `"pca-ann"`;
follow a table of variable and importance; or put selections side by side. Index the result by a
name for a table, such as `:common`, or by a row of `:selection` for its species.
"""
struct Selection <: Reported
    handle::Handle{Raw.pcrem_selection}
end

function new_selection(f, dataset, rule; mechanism = nothing, keywords...)
    arguments = dataset, something(mechanism, C_NULL), rule
    return Selection(create_with(Raw.pcrem_selection, f, arguments...; keywords...))
end

function Selection(dataset::Dataset, methods; keywords...)
    return new_selection(Raw.pcrem_select, dataset, option_text(methods); keywords...)
end

function Selection(dataset::Dataset, sensitivity::Sensitivity; keywords...)
    return Selection(dataset, ranking(sensitivity); keywords...)
end

function Selection(dataset::Dataset, ranking::NamedTuple; keywords...)
    closing(write_table(ranking)) do table
        new_selection(Raw.pcrem_select_by_ranking, dataset, table; keywords...)
    end
end

function Selection(parts::AbstractVector{Selection})
    return Selection(create(Raw.pcrem_selection, Raw.pcrem_selection_join, length(parts), parts))
end

function Base.getindex(selection::Selection, name::Name)
    return fetch_table(Raw.pcrem_selection_table, selection, name)
end

report(selection::Selection) = String(fetch_bytes(Raw.pcrem_selection_report, selection))

save(path::AbstractString, selection::Selection) = call(Raw.pcrem_selection_save, selection, path)

Base.length(selection::Selection) = holding(Raw.pcrem_selection_row_count, selection)
Base.lastindex(selection::Selection) = length(selection)
Base.eltype(::Type{Selection}) = Vector{String}
Base.getindex(selection::Selection, row::Integer) = species(selection, row)
function Base.iterate(selection::Selection, row = 1)
    return row > length(selection) ? nothing : (selection[row], row + 1)
end

outline(selection::Selection) = "$(length(selection)) rows"

function row_index(selection, row)
    return row in 1:length(selection) ? row - 1 : throw(BoundsError(selection, row))
end

"The species of a row of `selection[:selection]`."
function species(selection::Selection, row::Integer)
    index = row_index(selection, row)
    count(pointer) = Raw.pcrem_selection_species_count(pointer, index)
    return list_names(count, (p, k) -> Raw.pcrem_selection_species_name(p, index, k), selection)
end

"T and a row's species, for the keyword `variables` of a reduction."
function variables(selection::Selection, row::Integer)
    index = row_index(selection, row)
    return holding(p -> unsafe_string(Raw.pcrem_selection_variables(p, index)), selection)
end
