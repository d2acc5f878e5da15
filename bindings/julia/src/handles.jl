# The lifetime of C handles.

# A handle's state is the sum of these. Whichever of `close` and the calls in progress comes last
# destroys it, so no thread can pull a pointer from under another.
const CLOSED = 1
const WRITER = 2
const READER = 4

mutable struct Handle{T}
    const pointer::Ptr{T}
    const destroy::Function
    @atomic state::Int
end

"Have `make(output)` fill in a pointer to a `T`, and own it."
function Handle{T}(make) where {T}
    output = Ref(Ptr{T}(C_NULL))
    check(make(output))
    destroy = getglobal(Raw, Symbol(nameof(T), :_destroy))
    return finalizer(close, Handle{T}(output[], destroy, 0))
end

@noinline destroy(handle::Handle) = (handle.destroy(Ref(handle.pointer)); nothing)

function Base.close(handle::Handle)
    before, _ = @atomic handle.state | CLOSED
    before == 0 && destroy(handle)
    return nothing
end

# Precompilation nulls pointers, which leaves a handle as good as closed.
Base.isopen(handle::Handle) = (@atomic handle.state) & CLOSED == 0 && handle.pointer != C_NULL

# A second owner of the pointer would outlive the first.
Base.deepcopy_internal(handle::Handle, ::IdDict) = handle

@noinline function throw_unavailable(handle::Handle{T}) where {T}
    what = chopprefix(string(nameof(T)), "pcrem_")
    isopen(handle) || throw(ArgumentError("the $what is closed"))
    throw(ConcurrencyViolationError("the $what is in use by another call"))
end

@inline function acquire(handle::Handle, role)
    state = @atomic :monotonic handle.state
    while true
        conflicts = role == WRITER ? state : state & (CLOSED | WRITER)
        conflicts == 0 && handle.pointer != C_NULL || throw_unavailable(handle)
        state, swapped = @atomicreplace handle.state state => state + role
        swapped && return nothing
    end
end

@inline release(handle::Handle, role) = (@atomic handle.state -= role) == CLOSED && destroy(handle)

"Holds a C handle, which `close` or else the garbage collector drops."
abstract type Resource end

Base.close(resource::Resource) = close(resource.handle)
Base.isopen(resource::Resource) = isopen(resource.handle)
Base.broadcastable(resource::Resource) = Ref(resource)

function Base.show(io::IO, resource::Resource)
    print(io, nameof(typeof(resource)), "(", isopen(resource) ? outline(resource) : "closed", ")")
end

"A resource that serves one task at a time, and so is made anew when it is copied."
abstract type Scratch <: Resource end

function Base.deepcopy_internal(scratch::Scratch, copies::IdDict)
    return get!(() -> copy(scratch), copies, scratch)
end

"Call `f` with the pointer, which stays valid meanwhile. A `WRITER` excludes every other call."
@inline function holding(f::F, handle::Handle, role = READER) where {F}
    acquire(handle, role)
    try
        return f(handle.pointer)
    finally
        release(handle, role)
    end
end

@inline holding(f::F, owner::Resource, role = READER) where {F} = holding(f, owner.handle, role)

# Several arguments at once: resources become pointers, and the rest pass as they are.
@inline lend(f::F) where {F} = f()
@inline lend(f::F, first, rest...) where {F} = lend((others...) -> f(first, others...), rest...)
@inline function lend(f::F, first::Union{Resource,Handle}, rest...) where {F}
    return holding(pointer -> lend((others...) -> f(pointer, others...), rest...), first)
end

function lend(f, list::AbstractVector{<:Union{Resource,Handle}}, rest...)
    held = Handle[]
    try
        for item in list
            handle = item isa Handle ? item : item.handle
            acquire(handle, READER)
            push!(held, handle)
        end
        return lend(f, Ptr{Cvoid}[handle.pointer for handle in held], rest...)
    finally
        foreach(handle -> release(handle, READER), held)
    end
end

"Call a raw function that returns a status."
call(f, arguments...) = lend((raw...) -> check(f(raw...)), arguments...)

"Call a raw function whose last argument gives a new `T`."
create(::Type{T}, f, arguments...) where {T} = Handle{T}(output -> lend(f, arguments..., output))

function closing(f, resource)
    try
        return f(resource)
    finally
        close(resource)
    end
end

function list_names(count, name, owner)
    return holding(owner) do pointer
        String[unsafe_string(name(pointer, index)) for index in 0:count(pointer)-1]
    end
end

function fetch_bytes(f, owner)
    closing(create(Raw.pcrem_buffer, f, owner)) do handle
        holding(handle) do buffer
            bytes = Ptr{UInt8}(Raw.pcrem_buffer_data(buffer))
            copy(unsafe_wrap(Array, bytes, Raw.pcrem_buffer_size(buffer)))
        end
    end
end
