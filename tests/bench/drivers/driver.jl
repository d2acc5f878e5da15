# Times jobs through the Julia package. ../harness.py describes them, and how they are timed.
using PCREM
using PCREM: describe, save, save_fields

const LINES = (:operation, :word, :settings, :data, :cells, :mechanism, :model, :closure)
const ATMOSPHERE = 101325.0

cpu_seconds() = 1e-6 * @ccall clock()::Clong

function seconds_of(run::F, calls) where {F}
    start = cpu_seconds()
    foreach(_ -> run(), 1:calls)
    return cpu_seconds() - start
end

function best_seconds(run)
    best, spent, calls = Inf, 0.0, 1
    seconds_of(run, 1)
    while spent < 0.05
        seconds = seconds_of(run, calls)
        spent += seconds
        seconds < 1e-3 ? (calls *= 2) : (best = min(best, seconds / calls))
    end
    return best
end

bind(f, arguments...) = () -> f(arguments...)

# As in C, each cell's numbers are adjacent.
by_rows(matrix::AbstractMatrix) = transpose(permutedims(matrix))
by_rows(array) = PermutedDimsArray(permutedims(array, (3, 2, 1)), (3, 2, 1))

function advance_copy!(after, cells, stepper, step)
    copyto!(parent(after), parent(cells))
    @views advance!(after[:, 1], after[:, 2:end], stepper, step, ATMOSPHERE)
end

function prepare_cells(job, options)
    table = Dataset(job.cells)
    cells = by_rows(table[names(table)])
    if !isempty(job.model)
        owner = (job.operation == "project" ? PCA : Workspace)(Model(job.model))
        f, f! = (getglobal(PCREM, Symbol(job.operation, ending)) for ending in ("", "!"))
        return bind(f!, by_rows(f(owner, cells)), owner, cells)
    elseif job.operation == "kinetics"
        kinetics = Kinetics(Mechanism(job.mechanism); outputs = job.word)
        arguments = @views kinetics, cells[:, 1], ATMOSPHERE, cells[:, 2:end]
        return bind(evaluate!, by_rows(evaluate(arguments...)), arguments...)
    end
    stepper = isempty(job.closure) ? Integrator(Mechanism(job.mechanism); options...) :
              Workspace(Closure(job.closure))
    return bind(advance_copy!, by_rows(cells), cells, stepper, parse(Float64, job.word))
end

function prepare(job)
    settings = split.(split("threads=1 $(job.settings)"), '=')
    options = Dict(Symbol(key) => String(value) for (key, value) in settings)
    isempty(job.cells) || return prepare_cells(job, options)
    load(kind, path) = isempty(path) ? nothing : kind(path)
    word, data = job.word, load(Dataset, job.data)
    gas, model = load(Mechanism, job.mechanism), load(Model, job.model)
    job.operation == "report" && return bind(save, word, Reduction(data; options...))
    hybrid = job.operation == "ignite" ? Hybrid(word) : nothing
    summarise(dataset) = (describe(dataset; options...); close(dataset))
    return Dict(
        "read" => () -> summarise(Dataset(word; options...)),
        "write" => () -> save(word, data),
        "write_fields" => () -> save_fields(word, data; options...),
        "read_mechanism" => () -> close(Mechanism(word; options...)),
        "write_mechanism" => () -> save(word, gas),
        "read_model" => () -> close(Model(word)),
        "write_model" => () -> save(word, model),
        "pca" => () -> close(PCA(data; options...)),
        "train" => () -> close(train(data, PCA(data; options...); options...)),
        "score" => () -> score(Ensemble(model), data; rows = :all, options...),
        "rank" => () -> close(Sensitivity(Ensemble(model), data; options...)),
        "reduce" => () -> close(Reduction(data; options...)),
        "fill" => () -> summarise(Dataset(data, gas; options...)),
        "simulate" => () -> close(Simulation(gas, word; options...)),
        "select" => () -> close(Selection(data, word; mechanism = gas, options...)),
        "skeleton" => () -> close(Skeleton(data, gas; options...)),
        "train_closure" => () -> close(Closure(data, gas; options...)),
        "train_hybrid" => () -> close(Hybrid(data, gas; options...)),
        "ignite" => () -> close(Ignition(hybrid; options...)),
    )[job.operation]
end

while !eof(stdin)
    println(best_seconds(prepare(NamedTuple{LINES}(readline() for _ in LINES))))
    flush(stdout)
end
