"""
    Reduction(dataset or path; options...)

Run the whole job: fit, train, score, rank, and refit the candidates. Index the result for a table,
as in `reduction[:ranking]`. A notebook shows it as its report.
"""
struct Reduction <: Reported
    handle::Handle{Raw.pcrem_reduction}
end

function Reduction(dataset::Dataset; keywords...)
    return Reduction(create_with(Raw.pcrem_reduction, Raw.pcrem_reduce, dataset; keywords...))
end

function Reduction(path::AbstractString; progress = nothing, communicator = nothing, keywords...)
    load() = Dataset(path; keywords...)
    dataset = isnothing(communicator) ? load() : together(load, communicator)
    return Reduction(dataset; progress, communicator, keywords...)
end

function Base.getindex(reduction::Reduction, name::Name)
    return fetch_table(Raw.pcrem_reduction_table, reduction, name)
end

"The report of a reduction or a selection, as one HTML page."
report(reduction::Reduction) = String(fetch_bytes(Raw.pcrem_reduction_report, reduction))

save(path::AbstractString, reduction::Reduction) = call(Raw.pcrem_reduction_save, reduction, path)

outline(reduction::Reduction) = join(reduction[:candidates].name, ", ")

Model(reduction::Reduction) = new_model(Raw.pcrem_reduction_model, reduction, C_NULL)
function Model(reduction::Reduction, name::AbstractString)
    return new_model(Raw.pcrem_reduction_model, reduction, name)
end
