"""
    Collective(rank, size, allreduce!)

As the keyword `communicator`, it lets ranks, numbered from 0, each give their own rows to one fit.
`allreduce!(values, op)` combines a vector in place over all ranks, by `+`, `min` or `max`.
For MPI.jl:

    Collective(MPI.Comm_rank(comm), MPI.Comm_size(comm), (v, op) -> MPI.Allreduce!(v, op, comm))
"""
struct Collective
    rank::Int
    size::Int
    allreduce!::Any
end

const OPERATIONS = Dict(
    Raw.PCREM_OPERATION_SUM => +,
    Raw.PCREM_OPERATION_MINIMUM => min,
    Raw.PCREM_OPERATION_MAXIMUM => max,
)

function combine(listener::Listener, operation::Cint, count::Int64, values::Ptr{Float64})
    return guarded(listener) do
        listener.communicator.allreduce!(unsafe_wrap(Array, values, count), OPERATIONS[operation])
    end
end

function make_collective(options, listener::Listener, ranks::Collective)
    callback = @cfunction(combine, Cint, (Ref{Listener}, Cint, Int64, Ptr{Float64}))
    user = pointer_from_objref(listener)
    return call(Raw.pcrem_options_set_collective, options, ranks.rank, ranks.size, callback, user)
end

"""
    together(f, communicator)

Call `f` on every rank for its result, such as a share of the data. If it throws on one rank then
`together` throws on all, so that none is left waiting.
"""
function together(f, communicator::Collective)
    agree(status) = with_options(o -> lend(Raw.pcrem_collective_agree, o, status); communicator)
    result = try
        f()
    catch
        agree(Raw.PCREM_ERR_DATA)
        rethrow()
    end
    agree(Raw.PCREM_OK) == Raw.PCREM_OK && return result
    throw(PCREMError(:data, "another rank failed, and has thrown the reason"))
end
