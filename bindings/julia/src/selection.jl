"""
    Selection(dataset, methods; mechanism, options...)
    Selection(dataset, sensitivity; mechanism, options...)
    Selection(selections)

Sweep some of `"two-step-pca"`, `:drg`, `:drgep`, `:pfa`, `:gps`, `:manifold` and `"pca-ann"`;
follow a ranking; or put selections side by side. Index the result for a table, such as `:common`.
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
    closing(create(Raw.pcrem_table, Raw.pcrem_sensitivity_ranking, sensitivity)) do table
        new_selection(Raw.pcrem_select_by_ranking, dataset, table; keywords...)
    end
end

function Selection(parts::AbstractVector{Selection})
    return Selection(create(Raw.pcrem_selection, Raw.pcrem_selection_join, length(parts), parts))
end

Base.length(selection::Selection) = holding(Raw.pcrem_selection_row_count, selection)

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

"""
    Skeleton(dataset, mechanism; error, options...)

Shrink a mechanism as far as `error` allows, in the dataset's reactor cases. Index the result for
`:stages`, `:errors` or `:species`; `Mechanism(skeleton)` is what remains.
"""
struct Skeleton <: Results
    handle::Handle{Raw.pcrem_skeleton}
end

function Skeleton(dataset::Dataset, mechanism::Mechanism; keywords...)
    f = Raw.pcrem_skeleton_find
    return Skeleton(create_with(Raw.pcrem_skeleton, f, dataset, mechanism; keywords...))
end

function Mechanism(skeleton::Skeleton)
    return Mechanism(create(Raw.pcrem_mechanism, Raw.pcrem_skeleton_mechanism, skeleton))
end

outline(skeleton::Skeleton) = closing(outline, Mechanism(skeleton))

"""
    manifold_cost(dataset; options...)

How poorly the state's first PCs, or the columns in `manifold_axes`, represent the targets: `cost`,
and the tables `targets` and `curves`.
"""
function manifold_cost(dataset::Dataset; keywords...)
    cost, curves = Ref(NaN), Ref(Ptr{Raw.pcrem_table}(C_NULL))
    measure(data, options, targets) = Raw.pcrem_manifold_cost(data, options, cost, targets, curves)
    targets = create_with(Raw.pcrem_table, measure, dataset; keywords...)
    owned = Handle{Raw.pcrem_table}(output -> (output[] = curves[]; Raw.PCREM_OK))
    return (; cost = cost[], targets = read_table(targets), curves = read_table(owned))
end
