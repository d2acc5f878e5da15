"""
A failure in the library, with its `message`. The `status` is `:argument`, `:memory`, `:io`,
`:format`, `:data`, `:numeric` or `:unsupported`.
"""
struct PCREMError <: Exception
    status::Symbol
    message::String
end

Base.showerror(io::IO, error::PCREMError) = print(io, "PCREMError: ", error.message)

const STATUS_NAMES = Dict(
    getglobal(Raw, name) => Symbol(lowercase(chopprefix(string(name), "PCREM_ERR_"))) for
    name in names(Raw; all = true) if startswith(string(name), "PCREM_ERR_")
)

# The message belongs to the thread, so the task must not yield between a call and its check.
@noinline function throw_last_error(status)
    message = unsafe_string(Raw.pcrem_last_error())
    throw(PCREMError(get(STATUS_NAMES, status, :unknown), message))
end

check(status) = status == Raw.PCREM_OK ? nothing : throw_last_error(status)
