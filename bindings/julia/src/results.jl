"Has tables by name, and a directory of files to save."
abstract type Results <: Resource end

"Also has a report, which a notebook shows."
abstract type Reported <: Results end

raw_function(::Handle{T}, verb) where {T} = getglobal(Raw, Symbol(nameof(T), :_, verb))

function Base.getindex(results::Results, name::Union{AbstractString,Symbol})
    return fetch_table(raw_function(results.handle, :table), results, name)
end

"The report, as one HTML page."
report(results::Reported) = String(fetch_bytes(raw_function(results.handle, :report), results))

# In a frame, so that the page's styles stay out of the notebook.
function Base.show(io::IO, ::MIME"text/html", results::Reported)
    page = replace(report(results), '&' => "&amp;", '"' => "&quot;")
    print(io, "<iframe style=\"width:100%;height:80vh;border:0\" srcdoc=\"", page, "\"></iframe>")
end

function save(directory::AbstractString, results::Results)
    return call(raw_function(results.handle, :save), results, directory)
end
