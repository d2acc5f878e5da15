"""
    Dataset(path or paths; rename, pressure, times, ...)
    Dataset(columns)
    Dataset(matrix, names)

Rows of named columns, from files or an OpenFOAM case, from a dictionary, named tuple or vector of
pairs, or from a matrix.

Strided `Float32` and `Float64` columns are borrowed, not copied: leave their
values unchanged while the dataset is in use. A number stands for a constant column.

`dataset["T"]` copies out a column, and `dataset[names]` a matrix.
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

"What loading left out or converted."
notes(dataset::Dataset) = fetch_table(Raw.pcrem_dataset_notes, dataset).note

function warn_of_notes(dataset::Dataset, n_known = 0)
    foreach(note -> @warn(note), notes(dataset)[n_known+1:end])
    return dataset
end

Dataset(columns::Union{AbstractDict,NamedTuple}) = Dataset(collect(Pair, pairs(columns)))

function Dataset(columns::AbstractVector{<:Pair})
    sized = findfirst(column -> column.second isa AbstractArray, columns)
    n_rows = isnothing(sized) ? 1 : length(columns[sized].second)
    dataset = Dataset()
    for (name, values) in columns
        borrow!(dataset, string(name), values, n_rows)
    end
    return dataset
end

function Dataset(matrix::AbstractMatrix, names)
    check_size("matrix", matrix, (size(matrix, 1), length(names)))
    return Dataset(Pair[name => column for (name, column) in zip(names, eachcol(matrix))])
end

# Views and reductions outlive the dataset they came from, so only the library knows when it has
# finished with an array. Until then a loan stays in this set. Finalisers end loans and cannot
# yield, hence the spin lock.
mutable struct Loan
    const memory::Any
end

const LOANS = IdSet{Loan}()
const LOANS_LOCK = Threads.SpinLock()

end_loan(loan::Loan) = (@lock LOANS_LOCK delete!(LOANS, loan); nothing)

# A vector that is resized lets go of its memory, so holding the vector would not do.
memory_of(array::Array) = array.ref
memory_of(array) = parent(array) === array ? array : memory_of(parent(array))

function borrow!(dataset, name, values::AbstractVector, _)
    column = readable(float_type(values), values)
    return borrow!(dataset, name, column, length(column), stride(column, 1))
end

function borrow!(dataset, name, value::Real, n_rows)
    return borrow!(dataset, name, float_type(value)[value], n_rows, 0)
end

function borrow!(_, name, values, _)
    throw(ArgumentError("column $name must be a vector or a number, not a $(typeof(values))"))
end

function borrow!(dataset, name, column, n_rows, stride)
    loan = Loan(memory_of(column))
    @lock LOANS_LOCK push!(LOANS, loan)
    try
        call(
            Raw.pcrem_dataset_borrow, dataset, name, n_rows, type_code(eltype(column)),
            address(column), stride, @cfunction(end_loan, Cvoid, (Ref{Loan},)),
            pointer_from_objref(loan),
        )
    catch
        end_loan(loan)
        rethrow()
    end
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

Base.getindex(dataset::Dataset, name::Union{AbstractString,Symbol}) = vec(dataset[[name]])

function Base.getindex(dataset::Dataset, names::AbstractVector)
    n_rows, distinct = size(dataset, 1), unique(String.(names))
    matrix = Matrix{Float64}(undef, n_rows, length(distinct))
    isempty(names) || closing(select(dataset, distinct)) do chosen
        call(Raw.pcrem_dataset_read_rows, chosen, 0, n_rows, Raw.PCREM_FLOAT64, matrix, 1, n_rows)
    end
    return length(distinct) == length(names) ? matrix : matrix[:, indexin(String.(names), distinct)]
end

"""
    save(path, dataset)
    save(path, model)
    save(directory, reduction)

Write atomically. A dataset becomes `.npz` or `.csv`, as the path's ending says.
"""
save(path::AbstractString, dataset::Dataset) = call(Raw.pcrem_dataset_save, dataset, path)

"A table of column, role, minimum, mean and maximum."
function describe(dataset::Dataset; keywords...)
    return with_options(o -> fetch_table(Raw.pcrem_dataset_summary, dataset, o); keywords...)
end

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
    rows(ensemble, dataset, part)

View the `:training`, `:validation` or `:held_out` rows of a split.
"""
function rows(dataset::Dataset, part::Symbol; keywords...)
    return with_options(; keywords...) do options
        new_dataset(Raw.pcrem_dataset_split, dataset, options, part_code(part))
    end
end
