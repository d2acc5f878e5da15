"""
    Model(path), Model(bytes), Model(ensemble), Model(reduction[, candidate_name])

A basis and its networks: all that a solver needs. Immutable, so tasks may share one.
`write(io, model)` gives the file's bytes.
"""
struct Model <: Resource
    handle::Handle{Raw.pcrem_model}
end

new_model(f, arguments...) = Model(create(Raw.pcrem_model, f, arguments...))

Model(path::AbstractString) = new_model(Raw.pcrem_model_load, path)
Model(ensemble::Ensemble) = new_model(Raw.pcrem_model_create, ensemble)
function Model(bytes::AbstractVector{UInt8})
    return new_model(Raw.pcrem_model_load_memory, convert(Vector{UInt8}, bytes), length(bytes))
end

PCA(model::Model) = PCA(create(Raw.pcrem_pca, Raw.pcrem_model_pca, model))
Ensemble(model::Model) = Ensemble(create(Raw.pcrem_ensemble, Raw.pcrem_model_ensemble, model))

save(path::AbstractString, model::Model) = call(Raw.pcrem_model_save, model, path)

Base.write(io::IO, model::Model) = write(io, fetch_bytes(Raw.pcrem_model_save_memory, model))

npcs(model::Model) = holding(Raw.pcrem_model_pc_count, model)
variables(model::Model) = closing(variables, PCA(model))
targets(model::Model) = list_names(Raw.pcrem_model_target_count, Raw.pcrem_model_target_name, model)

outline(model::Model) = "$(npcs(model)) PCs, $(length(targets(model))) targets"

for f in (:project, :invert, :project_rates, :project_diffusivities)
    @eval $f(model::Model, input) = closing(pca -> $f(pca, input), PCA(model))
end

for f in (:Sensitivity, :describe, :history, :rows, :score, :predict, :reference)
    @eval function $f(model::Model, arguments...; keywords...)
        return closing(ensemble -> $f(ensemble, arguments...; keywords...), Ensemble(model))
    end
end

"Whether pressure is an input, because it varied in the training data."
needs_pressure(model::Model) = holding(Raw.pcrem_model_needs_pressure, model) == 1

"The least and greatest pressure of the training data in Pa; both 0 if it had no `p`."
function pressure_range(model::Model)
    minimum, maximum = Ref(0.0), Ref(0.0)
    call(Raw.pcrem_model_pressure_range, model, minimum, maximum)
    return minimum[], maximum[]
end

"""
    save_fields(case, dataset; options...)
    save_fields(case, model, dataset; options...)

Write into the OpenFOAM case that the rows came from: each column, or a model's scores, predictions
and errors. The fields' names start with `pcrem_`.
"""
function save_fields(case::AbstractString, dataset::Dataset; keywords...)
    return with_options(o -> call(Raw.pcrem_dataset_save_fields, dataset, case, o); keywords...)
end

function save_fields(case::AbstractString, model::Model, dataset::Dataset; keywords...)
    closing(Ensemble(model)) do ensemble
        with_options(; keywords...) do options
            call(Raw.pcrem_ensemble_save_fields, ensemble, dataset, case, options)
        end
    end
end
