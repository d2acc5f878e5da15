# Some of a dataset's columns or rows, without a copy of their values.

"View the named columns."
function select(dataset::Dataset, names::AbstractVector)
    return new_dataset(Raw.pcrem_dataset_select, dataset, length(names), String.(names))
end

"View a range of rows, such as one rank's share."
function Base.view(dataset::Dataset, range::AbstractUnitRange{<:Integer})
    return new_dataset(Raw.pcrem_dataset_slice, dataset, first(range) - 1, length(range))
end

"View the rows where `minimum <= dataset[name] <= maximum`."
function between(dataset::Dataset, name, minimum::Real, maximum::Real)
    return new_dataset(Raw.pcrem_dataset_filter, dataset, name, minimum, maximum)
end

"View `n_rows` rows drawn without replacement."
function sample(dataset::Dataset, n_rows::Integer; seed::Integer = 0)
    return new_dataset(Raw.pcrem_dataset_sample, dataset, n_rows, seed)
end

const PARTS = (
    all = Raw.PCREM_ROWS_ALL,
    training = Raw.PCREM_ROWS_TRAINING,
    validation = Raw.PCREM_ROWS_VALIDATION,
    held_out = Raw.PCREM_ROWS_HELD_OUT,
)

function part_code(part::Symbol)
    haskey(PARTS, part) || throw(ArgumentError("rows must be one of $(keys(PARTS)), not :$part"))
    return PARTS[part]
end

"""
    rows(dataset, part; options...)
    rows(ensemble or model, dataset, part)

View the `:training`, `:validation` or `:held_out` rows of a split.
"""
function rows(dataset::Dataset, part::Symbol; keywords...)
    return with_options(; keywords...) do options
        new_dataset(Raw.pcrem_dataset_split, dataset, options, part_code(part))
    end
end
