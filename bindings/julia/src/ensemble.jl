"""
    Ensemble(dataset, pca, networks; imported_units)
    Ensemble(model)

Networks that give the state and its sources from the PCs, made by [`train`](@ref) or imported.
Each of `networks` is a pair `targets => layers`, such as `"T" => [Layer(...), Layer(...)]`.
"""
struct Ensemble <: Resource
    handle::Handle{Raw.pcrem_ensemble}
end

function new_ensemble(f, arguments...; keywords...)
    return Ensemble(create_with(Raw.pcrem_ensemble, f, arguments...; keywords...))
end

"Train an [`Ensemble`](@ref) on the scores of a basis."
function train(dataset::Dataset, pca::PCA; keywords...)
    return new_ensemble(Raw.pcrem_ensemble_train, dataset, pca; keywords...)
end

"""
    Layer(weights, biases, activation = :linear)

The layer `activation.(weights * x + biases)`: `:swish`, `:tanh`, `:sigmoid`, `:relu` or `:linear`.
"""
struct Layer
    weights::Matrix{Float64}
    biases::Vector{Float64}
    activation::Symbol
end

Layer(weights, biases) = Layer(weights, biases, :linear)

function build_network(names, layers)
    isempty(layers) && throw(ArgumentError("the network of $(join(names, ", ")) has no layers"))
    width = size(first(layers).weights, 2)
    network = create(Raw.pcrem_network, Raw.pcrem_network_create, width)
    for (index, (; weights, biases, activation)) in enumerate(layers)
        check_size("the weight matrix of layer $index", weights, (length(biases), width))
        width = length(biases)
        call(
            Raw.pcrem_network_add_layer, network, width, weights, strides(weights)..., biases,
            activation,
        )
    end
    width == length(names) ||
        throw(DimensionMismatch("the network of $(join(names, ", ")) has $width outputs"))
    return network
end

function Ensemble(dataset::Dataset, pca::PCA, networks; keywords...)
    built, names = Handle{Raw.pcrem_network}[], String[]
    for (outputs, layers) in networks
        push!(built, build_network(name_list(outputs), layers))
        append!(names, name_list(outputs))
    end
    arguments = (dataset, pca, length(built), built, length(names), names)
    return new_ensemble(Raw.pcrem_ensemble_import, arguments...; keywords...)
end

PCA(ensemble::Ensemble) = PCA(create(Raw.pcrem_pca, Raw.pcrem_ensemble_pca, ensemble))

"The names of the targets of an ensemble or a model."
targets(ensemble::Ensemble) = describe(ensemble).target

outline(ensemble::Ensemble) = "$(length(targets(ensemble))) targets"

describe(ensemble::Ensemble) = fetch_table(Raw.pcrem_ensemble_targets, ensemble)

"The training curves, as a table."
history(ensemble::Ensemble) = fetch_table(Raw.pcrem_ensemble_history, ensemble)

function rows(ensemble::Ensemble, dataset::Dataset, part::Symbol)
    return new_dataset(Raw.pcrem_ensemble_rows, ensemble, dataset, part_code(part))
end

"A table of each target's errors. For any `rows` but `:all`, the data must be that of the training."
function score(ensemble::Ensemble, dataset::Dataset; rows::Symbol = :all, keywords...)
    return with_options(; keywords...) do options
        fetch_table(Raw.pcrem_ensemble_score, ensemble, dataset, part_code(rows), options)
    end
end

"Project each row's state and evaluate every target, as a dataset."
function predict(ensemble::Ensemble, dataset::Dataset; keywords...)
    f = Raw.pcrem_ensemble_predict
    return Dataset(create_with(Raw.pcrem_dataset, f, ensemble, dataset; keywords...))
end

"What [`predict`](@ref) should give, from the dataset's own columns."
function reference(ensemble::Ensemble, dataset::Dataset; keywords...)
    f = Raw.pcrem_ensemble_reference
    return Dataset(create_with(Raw.pcrem_dataset, f, ensemble, dataset; keywords...))
end
