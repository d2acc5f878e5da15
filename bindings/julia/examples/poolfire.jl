# The pool fire, from data to a solver's time loop:
#   julia --project=.. -t auto poolfire.jl DATA DIR [key=value...]
using PCREM

function fit(dataset, directory; options...)
    pca = PCA(dataset; options...)
    ensemble = train(dataset, pca; options...)
    PCREM.save(joinpath(directory, "model.npz"), Model(ensemble))
    metrics = score(ensemble, dataset)
    println("R2 of T: ", metrics.r2[findfirst(==("T"), metrics.target)])

    sensitivity = Sensitivity(ensemble, dataset; options...)
    println("Ranking: ", join(ranking(sensitivity).variable, ' '))

    candidate = Candidate(sensitivity; keep = 15)
    model = Model(refit(candidate, dataset; options...))
    PCREM.save(joinpath(directory, PCREM.name(candidate) * ".npz"), model)
    return model
end

# There is no flow here: the cells just react. The sources are stiff, and this loop is explicit.
function react!(scores, temperatures, model; time_step = 1e-7)
    workspace = Workspace(model; outputs = [:sources, :T])
    values = similar(scores, size(scores, 1), npcs(model) + 1)
    for step in axes(temperatures, 2)
        evaluate!(values, workspace, scores; pressure = 101325)
        @views scores .+= time_step .* values[:, 1:end-1]
        @views temperatures[:, step] .= values[:, end]
    end
    close(workspace)
end

function main(data, directory, settings...)
    options = (Symbol(key) => value for (key, value) in split.(settings, '='; limit = 2))
    dataset = Dataset(data)
    model = fit(dataset, mkpath(directory); pcs = 10, options...)

    scores = project(model, PCREM.between(dataset, "T", 1500, Inf))
    n_cells = size(scores, 1)
    temperatures = zeros(n_cells, 101)
    Threads.@threads for cells in collect(Iterators.partition(1:n_cells, 128))
        @views react!(scores[cells, :], temperatures[cells, :], model)
    end
    println("Mean T at first: ", sum(temperatures[:, 1]) / n_cells)
    println("Mean T after 10 us: ", sum(temperatures[:, end]) / n_cells)
end

length(ARGS) >= 2 || error("usage: poolfire.jl DATA DIR [key=value...]")
main(ARGS...)
