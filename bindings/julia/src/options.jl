# Keywords as the library's options, with progress and interrupts.

"The keywords of the long calls: a table of key, type, range, default and help."
options() = fetch_table(Raw.pcrem_options_describe)

const Name = Union{AbstractString,Symbol}
const List = Union{AbstractVector,Tuple,AbstractSet}

name_list(::Nothing) = String[]
name_list(names) = names isa List ? String[String(name) for name in names] : [String(names)]

option_text(value) = string(value)
option_text(value::Real) = value isa Integer ? string(value) : string(Float64(value))
option_text(value::AbstractFloat) = isinteger(value) ? string(BigInt(value)) : string(value)
option_text(pair::Pair) = "$(pair.first)=$(option_text(pair.second))"
option_text(named::Union{AbstractDict,NamedTuple}) = option_text(collect(pairs(named)))
function option_text(list::List)
    return join((option_text(item) for item in list), any(item -> item isa List, list) ? ';' : ',')
end

# Mixtures are written as species:moles.
function option_text(key::Symbol, value)
    is_mixture = key in (:fuel, :oxidizer) && value isa Union{AbstractDict,NamedTuple}
    is_mixture || return option_text(value)
    return join(("$name:$(option_text(moles))" for (name, moles) in pairs(value)), ',')
end

mutable struct Listener
    const progress::Any
    const communicator::Any
    exception::Any
end

# An exception must not unwind through C. It cancels the call instead, and is thrown again after.
function guarded(f, listener::Listener)
    try
        f()
        return Cint(0)
    catch exception
        listener.exception = exception
        return Cint(1)
    end
end

function report_progress(listener::Listener, stage::Cstring, fraction::Float64)
    guarded(listener) do
        reenable_sigint() do
            isnothing(listener.progress) || listener.progress(unsafe_string(stage), fraction)
        end
    end
end

# The library keeps its error and its floating-point environment per thread, so a task must stay
# on its thread even if a callback yields.
function on_this_thread(f)
    task = current_task()
    was_sticky, task.sticky = task.sticky, true
    try
        return f()
    finally
        task.sticky = was_sticky
    end
end

"Call `f` with C options made of the keywords."
function with_options(
    f; progress = nothing, communicator = nothing, threads = isnothing(communicator) ? 0 : 1,
    keywords...,
)
    listener = Listener(progress, communicator, nothing)
    closing(create(Raw.pcrem_options, Raw.pcrem_options_create)) do options
        for (key, value) in pairs((; threads, keywords...))
            isnothing(value) || call(Raw.pcrem_options_set, options, key, option_text(key, value))
        end
        isnothing(communicator) || make_collective(options, listener, communicator)
        callback = @cfunction(report_progress, Cint, (Ref{Listener}, Cstring, Cdouble))
        call(Raw.pcrem_options_set_progress, options, callback, pointer_from_objref(listener))
        try
            GC.@preserve listener on_this_thread(() -> disable_sigint(() -> f(options)))
        catch
            isnothing(listener.exception) ? rethrow() : rethrow(listener.exception)
        end
    end
end

"`create`, for a raw function that takes options just before its output."
function create_with(::Type{T}, f, arguments...; keywords...) where {T}
    return with_options(options -> create(T, f, arguments..., options); keywords...)
end
