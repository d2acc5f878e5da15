# A small made-up flame, and networks whose outputs the tests can compute for themselves.

function flame(n_rows = 2000)
    mixing, progress, ripple = (mod.(step .* (1:n_rows), 1) for step in (√2, √3, √5))
    T = @. 300 + 1500 * mixing * progress
    H2 = @. 0.1 * mixing * (1 - progress) + 0.001
    O2 = @. 0.23 * (1 - mixing) + 0.001
    H2O = @. 0.2 * progress * mixing + 0.01 * ripple
    OH = @. 0.01 * progress^2
    rate = @. mixing * progress * (1 - progress) + 0.1
    return (;
        T, H2, O2, H2O, OH,
        S_T = 1e4rate, S_H2 = -rate, S_O2 = -8rate, S_H2O = 8.9rate, S_OH = 0.1rate, p = 1e5,
    )
end

const COLUMNS = flame()
const STATES = hcat(COLUMNS.T, COLUMNS.H2, COLUMNS.O2, COLUMNS.H2O, COLUMNS.OH)
const DATASET = Dataset(COLUMNS)
const BASIS = PCA(DATASET; pcs = 3)
const SCORES = project(BASIS, STATES)

const HIDDEN = Layer([sin(i + 3j) / 2 for i in 1:4, j in 1:3], cos.(1:4) / 4, :tanh)
const LAST = Layer([50 -30 20 40; 0.01 0.02 -0.01 0.005], [1000, 0.1])
const MODEL = Model(Ensemble(DATASET, BASIS, [["T", "O2"] => [HIDDEN, LAST]]))

hidden_units(scores) = tanh.(HIDDEN.weights * scores + HIDDEN.biases)
exact_values(scores) = LAST.weights * hidden_units(scores) + LAST.biases
exact_jacobian(scores) = LAST.weights * Diagonal(1 .- hidden_units(scores) .^ 2) * HIDDEN.weights

function status_of(f)
    try
        f()
    catch error
        return error.status
    end
end
