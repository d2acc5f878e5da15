# `measure evaluate` through the Julia package:
#   julia --project=bindings/julia tests/bench/evaluate.jl MODEL DATA CELLS...
using PCREM

const N_CELLS, N_REPEATS = 10240, 400

# As in C, each cell's numbers are adjacent, which is the layout that costs most to convert.
function seconds_per_cell(values, workspace, scores, size)
    start, done = time_ns(), 0
    while done + size <= N_CELLS && done < N_CELLS ÷ 4
        cells = done+1:done+size
        @views evaluate!(transpose(values[:, cells]), workspace, transpose(scores[:, cells]))
        done += size
    end
    return 1e-9 * (time_ns() - start) / done
end

function main(model_path, data_path, sizes...)
    model = Model(model_path)
    workspace = Workspace(model)
    scores = permutedims(project(model, PCREM.sample(Dataset(data_path), N_CELLS; seed = 1)))
    values = zeros(length(targets(model)), N_CELLS)
    for size in parse.(Int, sizes)
        best = minimum(seconds_per_cell(values, workspace, scores, size) for _ in 1:N_REPEATS)
        println(size, ' ', round(best; sigdigits = 6))
    end
end

main(ARGS...)
