"Results with a [`report`](@ref), which a notebook shows."
abstract type Reported <: Resource end

# In a frame, so that the page's styles stay out of the notebook.
function Base.show(io::IO, ::MIME"text/html", results::Reported)
    page = replace(report(results), '&' => "&amp;", '"' => "&quot;")
    print(io, "<iframe style=\"width:100%;height:80vh;border:0\" srcdoc=\"", page, "\"></iframe>")
end

Base.showable(::MIME"text/html", results::Reported) = isopen(results)
