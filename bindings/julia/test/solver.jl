const WORKSPACE = Workspace(MODEL)
const VALUES = evaluate(WORKSPACE, SCORES)

agree(a, b) = size(a) == size(b) && all(isapprox.(a, b; rtol = 1e-5))

@testset "values and derivatives" begin
    @test agree(VALUES, stack(exact_values, eachrow(SCORES); dims = 1))
    @test agree(evaluate(WORKSPACE, SCORES[5, :]), VALUES[5, :])
    @test agree(evaluate_states(MODEL, STATES), VALUES)
    @test evaluate(MODEL, SCORES; outputs = [:O2, :T]) == VALUES[:, [2, 1]]
    @test outputs(Workspace(MODEL; outputs = "O2")) == ["O2"]
    @test size(evaluate(WORKSPACE, zeros(0, 3))) == (0, 2)
    @test jacobian(MODEL, SCORES)[5, :, :] ≈ exact_jacobian(SCORES[5, :]) rtol = 1e-4
    @test jacobian(WORKSPACE, SCORES[5, :]) ≈ exact_jacobian(SCORES[5, :]) rtol = 1e-4
end

const LAYOUTS = (
    copy,
    matrix -> transpose(permutedims(matrix)),
    matrix -> PermutedDimsArray(permutedims(matrix), (2, 1)),
    matrix -> @view(repeat(reverse(matrix; dims = 1); inner = (1, 2))[end:-1:1, 1:2:end]),
    matrix -> @view(permutedims([matrix; matrix])'[end÷2+1:end, :]),
)

allocated(f!::F, output, owner, input) where {F} = @allocated f!(output, owner, input)

@testset "layout $index of $T" for (index, layout) in enumerate(LAYOUTS), T in (Float32, Float64)
    scores, values = layout(T.(SCORES)), layout(zeros(T, size(VALUES)))
    @test agree(evaluate!(values, WORKSPACE, scores), VALUES)
    @test allocated(evaluate!, values, WORKSPACE, scores) == 0
end

@testset "nothing is allocated" begin
    distance, flags = zeros(1), zeros(Int32, 1)
    in_full!(values, workspace, scores) =
        evaluate!(values, workspace, scores; pressure = 1e5, distance, flags)
    for (f!, arguments...) in (
        (in_full!, zeros(2), WORKSPACE, SCORES[1, :]),
        (evaluate_states!, zeros(2), WORKSPACE, STATES[1, :]),
        (jacobian!, zeros(2, 3), WORKSPACE, SCORES[1, :]),
        (project!, similar(SCORES), BASIS, STATES),
    )
        f!(arguments...)
        @test allocated(f!, arguments...) == 0
    end
end

@testset "inputs that need a copy" begin
    @test agree(evaluate(WORKSPACE, view(SCORES, [9, 2], :)), VALUES[[9, 2], :])
    @test agree(evaluate(WORKSPACE, [0 0 0]), exact_values(zeros(3))')
    shared = copy(SCORES)
    @test evaluate!(view(shared, 2000:-1:1, 1:2), WORKSPACE, shared) == VALUES
end

@testset "distance, flags and pressure" begin
    scores = [SCORES[1:2, :]; 100 0 0; NaN 0 0]
    distance, flags = zeros(4), zeros(Int32, 4)
    values = evaluate(WORKSPACE, scores; pressure = [1e5, 2e5, 1e5, 1e5], distance, flags)
    @test flags == [0, PCREM.FLAG_PRESSURE, PCREM.FLAG_OUTSIDE, PCREM.FLAG_NOT_FINITE]
    @test distance[1] == 0 && distance[3] > 1
    @test isnan.(values[:, 1]) == [false, false, false, true]
    @test PCREM.pressure_range(MODEL) == (1e5, 1e5) && !PCREM.needs_pressure(MODEL)

    varied = Dataset((; COLUMNS..., p = range(1e5, 1e6, 2000)))
    model = Model(Ensemble(varied, BASIS, ["T" => [Layer([0 0 0 100], [0])]]))
    @test PCREM.needs_pressure(model)
    @test agree(evaluate(model, SCORES[1:2, :]; pressure = 2e5), fill(100log(2e5), 2, 1))
    pressure = view([2e5, 0, 5e5], 1:2:3)
    @test agree(vec(evaluate(model, Float32.(SCORES[1:2, :]); pressure)), 100log.(pressure))
    @test agree(vec(evaluate(model, SCORES[1:2, :]; pressure)), 100log.(pressure))
    @test_throws "pressure" evaluate(model, SCORES)
end

@testset "wrong shapes" begin
    scores = SCORES[1:4, :]
    @test_throws DimensionMismatch evaluate(WORKSPACE, scores')
    @test_throws DimensionMismatch evaluate_states(WORKSPACE, scores)
    @test_throws DimensionMismatch evaluate!(zeros(3, 2), WORKSPACE, scores)
    @test_throws DimensionMismatch evaluate!(zeros(8), WORKSPACE, scores)
    @test_throws DimensionMismatch jacobian!(zeros(4, 3, 2), WORKSPACE, scores)
    @test_throws DimensionMismatch evaluate(WORKSPACE, scores; pressure = ones(3))
    @test_throws DimensionMismatch evaluate(WORKSPACE, scores; distance = zeros(3))
    @test_throws ArgumentError evaluate(WORKSPACE, scores; distance = zeros(Float32, 4))
    @test_throws ArgumentError evaluate(WORKSPACE, scores; flags = zeros(Int8, 4))
    @test_throws ArgumentError evaluate(WORKSPACE, scores; distance = view(zeros(4), 4:-1:1))
    @test_throws ArgumentError evaluate!(view(zeros(4, 2), [1, 2, 3, 4], :), WORKSPACE, scores)
    @test_throws "nearest" Workspace(MODEL; outputs = :O3)
end

@testset "saving and sending" begin
    path = joinpath(mktempdir(), "model.npz")
    PCREM.save(path, MODEL)
    sent = deserialize(IOBuffer(sprint(serialize, MODEL)))
    for model in (Model(path), Model(read(path)), sent)
        @test evaluate(model, SCORES) == VALUES
    end
    @test status_of(() -> Model(read(path)[1:end÷2])) == :format
end

@testset "fields in an OpenFOAM case" begin
    case = cp(joinpath(TESTS, "bindings", "case"), joinpath(mktempdir(), "case"))
    fields = Dataset(case)
    PCREM.save_fields(case, PCREM.select(fields, [:H2]))
    PCREM.save_fields(case, MODEL, fields)
    field(name) = parse(Float64, split(read("$case/1/pcrem_$name", String), ['(', ')'])[2])
    @test field(:H2) == 0.03
    @test field(:T) ≈ exact_values(project(BASIS, [900, 0.03, 0.1, 0.1, 0.005]))[1] rtol = 1e-5
end
