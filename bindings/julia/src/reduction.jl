"""
    Reduction(dataset; options...)

Run the whole job: fit, train, score, rank, and refit the candidates. Index the result for a table,
as in `reduction[:ranking]`. A notebook shows it as its report.
"""
struct Reduction <: Resource
    handle::Handle{Raw.pcrem_reduction}
end

function Reduction(dataset::Dataset; keywords...)
    return Reduction(create_with(Raw.pcrem_reduction, Raw.pcrem_reduce, dataset; keywords...))
end

function Base.getindex(reduction::Reduction, name::Union{AbstractString,Symbol})
    return fetch_table(Raw.pcrem_reduction_table, reduction, name)
end

outline(reduction::Reduction) = join(reduction[:candidates].name, ", ")

Model(reduction::Reduction) = new_model(Raw.pcrem_reduction_model, reduction, C_NULL)
function Model(reduction::Reduction, name::AbstractString)
    return new_model(Raw.pcrem_reduction_model, reduction, name)
end

"The report, as one HTML page."
report(reduction::Reduction) = String(fetch_bytes(Raw.pcrem_reduction_report, reduction))

# In a frame, so that the page's styles stay out of the notebook.
function Base.show(io::IO, ::MIME"text/html", reduction::Reduction)
    page = replace(report(reduction), '&' => "&amp;", '"' => "&quot;")
    print(io, "<iframe style=\"width:100%;height:80vh;border:0\" srcdoc=\"", page, "\"></iframe>")
end

function save(directory::AbstractString, reduction::Reduction)
    return call(Raw.pcrem_reduction_save, reduction, directory)
end
