# Keywords as the library's options, with progress and interrupts.

"The keywords of the long calls: a table of key, type, range, default and help."
options() = fetch_table(Raw.pcrem_options_describe)

const List = Union{AbstractVector,Tuple,AbstractSet}

option_text(value) = string(value)
option_text(value::Real) = value isa Integer ? string(value) : string(Float64(value))
option_text(value::AbstractFloat) = isinteger(value) ? string(BigInt(value)) : string(value)
option_text(pair::Pair) = "$(pair.first)=$(option_text(pair.second))"
option_text(named::Union{AbstractDict,NamedTuple}) = option_text(collect(pairs(named)))
function option_text(list::List)
    return join((option_text(item) for item in list), any(item -> item isa List, list) ? ';' : ',')
end

mutable struct Listener
    const progress::Any
    exception::Any
end

# An exception must not unwind through C. It cancels the call instead, and is thrown again after.
function report_progress(listener::Listener, stage::Cstring, fraction::Float64)
    try
        reenable_sigint() do
            isnothing(listener.progress) || listener.progress(unsafe_string(stage), fraction)
        end
        return Cint(0)
    catch exception
        listener.exception = exception
        return Cint(1)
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
function with_options(f; progress = nothing, threads = 0, keywords...)
    listener = Listener(progress, nothing)
    closing(create(Raw.pcrem_options, Raw.pcrem_options_create)) do options
        for (key, value) in pairs((; threads, keywords...))
            isnothing(value) || call(Raw.pcrem_options_set, options, key, option_text(value))
        end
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
