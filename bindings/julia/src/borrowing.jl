# Julia's arrays as a dataset's columns.

function Dataset(columns::Union{AbstractDict,NamedTuple}; keywords...)
    return Dataset(collect(Pair, pairs(columns)); keywords...)
end

function Dataset(columns::AbstractVector{<:Pair}; ignore = nothing, keywords...)
    kept = filter(column -> string(column.first) ∉ name_list(ignore), columns)
    sized = findfirst(column -> column.second isa AbstractArray, kept)
    n_rows = isnothing(sized) ? 1 : length(kept[sized].second)
    closing(Dataset()) do dataset
        for (name, values) in kept
            borrow!(dataset, string(name), values, n_rows)
        end
        Dataset(dataset; ignore, keywords...)
    end
end

function Dataset(matrix::AbstractMatrix, names; keywords...)
    check_size("matrix", matrix, (size(matrix, 1), length(names)))
    columns = Pair[name => column for (name, column) in zip(names, eachcol(matrix))]
    return Dataset(columns; keywords...)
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
    if !(eltype(values) <: Real)
        values = [coalesce(value, NaN) for value in values]
        all(value -> value isa Real, values) || throw(
            ArgumentError("column $name must hold numbers, or be named in the keyword ignore"),
        )
    end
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
