"""
    Dataset(path or paths; rename, pressure, times, ...)
    Dataset(columns; rename, ignore, fractions, pressure)
    Dataset(matrix, names; ...)

Rows of named columns, from files or an OpenFOAM case, from a dictionary, named tuple or vector of
pairs, or from a matrix. Headings such as `"Y(CO2)"` and `"Temp [C]"` become the library's names and
units.

Strided `Float32` and `Float64` columns are borrowed, not copied: leave their values unchanged while
the dataset is in use. A number stands for a constant column.

`dataset["T"]` copies out a column, `dataset[names]` a matrix, and `NamedTuple(dataset)` a table.
"""
struct Dataset <: Resource
    handle::Handle{Raw.pcrem_dataset}
end

new_dataset(f, arguments...) = Dataset(create(Raw.pcrem_dataset, f, arguments...))

Dataset() = new_dataset(Raw.pcrem_dataset_create)

Dataset(path::AbstractString; keywords...) = Dataset([path]; keywords...)

function Dataset(paths::AbstractVector{<:AbstractString}; keywords...)
    arguments = Raw.pcrem_dataset_load_many, length(paths), String.(paths)
    return warn_of_notes(Dataset(create_with(Raw.pcrem_dataset, arguments...; keywords...)))
end

function Dataset(dataset::Dataset; keywords...)
    f = Raw.pcrem_dataset_interpret
    view = Dataset(create_with(Raw.pcrem_dataset, f, dataset; keywords...))
    return warn_of_notes(view, length(notes(dataset)))
end

"What loading left out or converted."
notes(dataset::Dataset) = fetch_table(Raw.pcrem_dataset_notes, dataset).note

function warn_of_notes(dataset::Dataset, n_known = 0)
    foreach(note -> @warn(note), notes(dataset)[n_known+1:end])
    return dataset
end

"Copy a snapshot's rows onto the end, so that a solver can reuse its arrays."
function Base.append!(dataset::Dataset, snapshot::Dataset)
    holding(pointer -> call(Raw.pcrem_dataset_append, pointer, snapshot), dataset, WRITER)
    return dataset
end

function Base.append!(dataset::Dataset, columns)
    return closing(snapshot -> append!(dataset, snapshot), Dataset(columns))
end

function Base.deepcopy_internal(dataset::Dataset, copies::IdDict)
    return get!(copies, dataset) do
        size(dataset, 2) == 0 ? Dataset() : append!(Dataset(), dataset)
    end
end

function Base.size(dataset::Dataset)
    return holding(dataset) do pointer
        Raw.pcrem_dataset_row_count(pointer), Raw.pcrem_dataset_column_count(pointer)
    end
end

Base.size(dataset::Dataset, dimension) = size(dataset)[dimension]

function Base.names(dataset::Dataset)
    return list_names(Raw.pcrem_dataset_column_count, Raw.pcrem_dataset_column_name, dataset)
end

outline(dataset::Dataset) = "$(size(dataset, 1)) rows, $(size(dataset, 2)) columns"

Base.getindex(dataset::Dataset, name::Name) = vec(dataset[[name]])

function Base.getindex(dataset::Dataset, names::AbstractVector)
    distinct = unique(String.(names))
    matrix = Matrix{Float64}(undef, size(dataset, 1), length(distinct))
    isempty(names) || closing(chosen -> copy!(matrix, chosen), select(dataset, distinct))
    return length(distinct) == length(names) ? matrix : matrix[:, indexin(String.(names), distinct)]
end

"Fill a matrix of a dataset's size with its values."
function Base.copy!(matrix::AbstractMatrix{T}, dataset::Dataset) where {T<:Float}
    check_output("matrix", matrix, size(dataset))
    GC.@preserve matrix call(
        Raw.pcrem_dataset_read_rows, dataset, 0, size(matrix, 1), type_code(T),
        address(matrix), strides(matrix)...,
    )
    return matrix
end

function Base.NamedTuple(dataset::Dataset)
    return (; (Symbol.(names(dataset)) .=> eachcol(dataset[names(dataset)]))...)
end

"""
    save(path, dataset)
    save(path, table, model, mechanism, closure or hybrid)
    save(directory, reduction, selection, skeleton or ignition)

Write atomically. A dataset becomes `.npz` or `.csv`, as the path's ending says.
"""
save(path::AbstractString, dataset::Dataset) = call(Raw.pcrem_dataset_save, dataset, path)

"A table of a dataset's columns, a model's targets, a candidate's variables or a gas's species."
function describe(dataset::Dataset; keywords...)
    return with_options(o -> fetch_table(Raw.pcrem_dataset_summary, dataset, o); keywords...)
end
