# The pool fire, from data to a solver's loop over cells:
#   julia --project=.. -t auto poolfire.jl DATA DIR [key=value...]
using PCREM

function fit(dataset, directory; options...)
    pca = PCA(dataset; options...)
    ensemble = train(dataset, pca; options...)
    PCREM.save(joinpath(directory, "model.npz"), Model(ensemble))
    metrics = score(ensemble, dataset; rows = :held_out)
    println("R2 of T: ", metrics.r2[findfirst(==("T"), metrics.target)])

    sensitivity = Sensitivity(ensemble, dataset; options...)
    println("Ranking: ", join(ranking(sensitivity).variable, ' '))

    candidate = Candidate(sensitivity; keep = 15)
    model = Model(refit(candidate, dataset; options...))
    PCREM.save(joinpath(directory, PCREM.name(candidate) * ".npz"), model)
    return model
end

# Tasks share the model, and each has a workspace of its own.
function evaluate_share!(values, model, scores)
    workspace = Workspace(model; outputs = [:T, :sources])
    evaluate!(values, workspace, scores; pressure = 101325)
    close(workspace)
end

function main(data, directory, settings...)
    options = (Symbol(key) => value for (key, value) in split.(settings, '='; limit = 2))
    dataset = Dataset(data)
    model = fit(dataset, mkpath(directory); pcs = 10, options...)

    scores = project(model, PCREM.between(dataset, "T", 1500, Inf))
    n_cells = size(scores, 1)
    values = zeros(n_cells, 1 + npcs(model))
    Threads.@threads for cells in collect(Iterators.partition(1:n_cells, 1024))
        @views evaluate_share!(values[cells, :], model, scores[cells, :])
    end
    println("Mean T: ", sum(values[:, 1]) / n_cells)
    println("Mean S_PC1: ", sum(values[:, 2]) / n_cells)
end

length(ARGS) >= 2 || error("usage: poolfire.jl DATA DIR [key=value...]")
main(ARGS...)
