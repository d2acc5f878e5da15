every = Mechanism(joinpath(TESTS, "mechanism", "data", "every.inp"))
gases = PCREM.species(every)
place(name) = PCREM.find_species(every, name)

sent(value) = deserialize(IOBuffer(sprint(serialize, value)))

function hydrogen_air(n_cells)
    fractions = zeros(n_cells, length(gases))
    fractions[:, place.(["H2", "O2", "N2", "H"])] .= [0.028 0.226 0.7459 0.0001]
    return fractions
end

@testset "mechanisms" begin
    @test PCREM.equations(every)[1] == "H + O2 <=> O + OH"
    @test gases[place(:h2o)] == "H2O" && isnothing(place("NO"))
    @test PCREM.equations(sent(every)) == PCREM.equations(every)
    path = joinpath(mktempdir(), "part.yaml")
    PCREM.save(path, PCREM.restrict(every, [:OH, :H, :O, :O2]))
    @test sprint(show, Mechanism(path)) == "Mechanism(4 species, 2 reactions)"
    @test PCREM.classify(Topology(every)).equation == PCREM.equations(every)
    @test status_of(() -> Mechanism("absent.inp")) == :io
end

@testset "rates and properties" begin
    kinetics = Kinetics(every; outputs = [:rho, :sources])
    @test outputs(kinetics)[1:2] == ["rho", "S_T"]
    T, Y = collect(1000.0:50:1500), hydrogen_air(11)
    values = evaluate(kinetics, T, 2e5, Y)
    amounts = Y * inv.(PCREM.describe(every).molar_mass)
    @test values[:, 1] ≈ 2e5 ./ (8314.46261815324T .* amounts)
    @test evaluate(kinetics, T[3], 2e5, Y[3, :]) ≈ values[3, :]
    @test evaluate(kinetics, T, fill(2e5, 11), permutedims(Float32.(Y))') ≈ values rtol = 1e-4
    twin = deepcopy(kinetics)
    @test evaluate(twin, T, 2e5, Y) == values
    close(twin)
    allocated(arguments...) = @allocated evaluate!(arguments...)
    @test minimum(allocated(values, kinetics, T, 2e5, Y) for _ in 1:2) == 0
    @test_throws DimensionMismatch evaluate(kinetics, T[2:end], 2e5, Y)

    dataset = Dataset(["T" => T; "p" => 2e5; gases .=> eachcol(Y)])
    @test Dataset(dataset, every; add = :rho)[outputs(kinetics)] ≈ values
    @test Dataset(view(dataset, 3:4), every)["S_T"] ≈ values[3:4, 2]
    major = PCREM.select(dataset, [:T, :p, :H2, :O2, :N2, :H])
    @test_logs (:warn, r"count as zero") Dataset(major, every)
end

@testset "advancing cells" begin
    integrator, enthalpy = Integrator(every; rtol = 1e-6), Kinetics(every; outputs = :h)
    T, Y, outcomes = [1300.0, NaN, 1300.0], hydrogen_air(3), zeros(Int32, 3)
    before = evaluate(enthalpy, T[1], 1e5, Y[1, :])
    advance!(T, Y, integrator, [1e-3, 1e-3, 0], 1e5; outcomes)
    again, confined = [1300.0], [1300.0]
    advance!(again, hydrogen_air(1), copy(integrator), 1e-3, 1e5)
    advance!(confined, hydrogen_air(1), Integrator(every; hold = :density), 1e-3, 1e5)
    @test again[1] ≈ T[1] && confined[1] > T[1] + 50
    @test outcomes == [PCREM.OUTCOME_ADVANCED, PCREM.OUTCOME_INVALID, PCREM.OUTCOME_ADVANCED]
    @test T[1] > 1800 && T[3] == 1300
    @test evaluate(enthalpy, T[1], 1e5, Y[1, :]) ≈ before rtol = 1e-4
    @test status_of(() -> advance!(T, Y, integrator, 1e-6, 1e5)) == :numeric
end

@testset "reactors and selections" begin
    sweep = (fuel = :H2, oxidizer = (O2 = 1, AR = 4), temperatures = 1200:200:1400)
    simulation = Simulation(every; rows_per_case = 50, sweep...)
    @test PCREM.cases(simulation).T0 == [1200, 1400]
    data = Dataset(simulation)
    @test data["AR"][1] ≈ 4 * 39.95 / (4 * 39.95 + 31.998 + 2 * 2.016)

    selection = Selection(data, :drg; mechanism = every, targets = :H2, threshold = [0.01, 0.9])
    @test join(PCREM.species(selection, 2), ' ') == selection[:selection].species[2]
    @test variables(selection, 2) == join(["T"; PCREM.species(selection, 2)], ',')
    @test_throws BoundsError PCREM.species(selection, 3)
    @test join.(collect(selection), ' ') == selection[:selection].species
    other = Selection(data, "two-step-pca"; variances = 0.99, cutoff = 0.9)
    @test length(Selection([selection, other])) == 3
    ranked = Selection(DATASET, Sensitivity(MODEL, DATASET); count = 3)
    @test length(ranked[end]) == 3
    by_hand = (variable = [:H2, :O2, :H2O, :OH], importance = [4, 3, 1, 2])
    @test Selection(DATASET, by_hand; count = 3)[1] == ["H2", "O2", "OH"]
    @test !any(contains('C'), PCREM.species(Mechanism(Skeleton(data, every; error = 0.05))))
    @test_throws "foundation" Hybrid(data, every)

    x = range(-1, 1, 400)
    folds = Dataset((line = x, fold = abs.(x .- 0.001), T = 1000 .+ 500x))
    line, fold = (manifold_cost(folds; manifold_axes = a, targets = :T) for a in (:line, :fold))
    @test only(fold.targets.feature_size) < 0.01 < 0.3 < only(line.targets.feature_size)
    @test line.targets.cost == [line.cost]
    @test length(line.curves.bandwidth) == 200
end

@testset "two ranks, played by tasks" begin
    mail = [Channel{Vector{Float64}}(1) for _ in 1:2]
    function exchange!(rank, values, op)
        put!(mail[2-rank], copy(values))
        return values .= op.(values, take!(mail[rank+1]))
    end
    ranks = [Collective(rank, 2, (values, op) -> exchange!(rank, values, op)) for rank in 0:1]
    on_both(f) = fetch.([Threads.@spawn(f(communicator)) for communicator in ranks])

    bases = on_both() do communicator
        PCA(view(DATASET, (1:700, 701:2000)[communicator.rank+1]); pcs = 3, communicator)
    end
    @test project(bases[1], STATES) == project(bases[2], STATES) ≈ SCORES
    load(ranks) = PCREM.together(() -> ranks.rank == 0 || Dataset("absent.npz"), ranks)
    @test on_both(communicator -> status_of(() -> load(communicator))) == [:data, :io]
    @test status_of(() -> Reduction("absent.npz"; communicator = Collective(0, 1, tuple))) == :io
    broken = Collective(0, 1, (_, _) -> throw(EOFError()))
    @test_throws EOFError PCA(DATASET; communicator = broken)
end

@testset "closures" begin
    path = joinpath(TESTS, "closure", "version1", "closure.npz")
    closure = sent(Closure(read(path)))
    @test PCREM.retained(closure) == ["H2", "O2", "H2O", "H", "OH", "N2"]
    @test all(extrema(closure, :step) .≈ (1e-7, 1e-6))

    # Early in ignition, where its own mechanism and this one nearly agree.
    integrator, workspace = Integrator(every; rtol = 1e-6), copy(Workspace(closure))
    T, whole, order = [1300.0], hydrogen_air(1), place.(PCREM.species(closure))
    advance!(T, whole, integrator, 2e-6, 1e5)
    ours, Y, flags = copy(T), PCREM.fold(closure, whole[:, order]), Int32[-1]
    @test PCREM.fold(closure, PCREM.retrieve(workspace, T, 1e5, Y)) ≈ Y
    estimate = similar(whole, 1, length(order))
    round_trip!(Y, whole, closure, workspace) =
        @allocated PCREM.fold!(Y, closure, PCREM.retrieve!(whole, workspace, 1300.0, 1e5, Y))
    @test minimum(round_trip!(copy(Y), estimate, closure, workspace) for _ in 1:2) == 0
    before, chemical_time = copy(Y), [0.0]
    advance!(ours, Y, workspace, 1e-6, 1e5; chemical_time, flags)
    advance!(T, whole, integrator, 1e-6, 1e5)
    @test Y - before ≈ PCREM.fold(closure, whole[:, order]) - before rtol = 0.5
    @test flags[1] >= 0 && 0 < chemical_time[1] < 1
    @test status_of(() -> Closure(DATASET, every; variables = :H2)) == :data
end

@testset "a hybrid model" begin
    hybrid = sent(Hybrid(joinpath(TESTS, "hybrid", "version1", "hybrid.npz")))
    ignition = Ignition(hybrid)
    @test sprint(show, ignition) == "Ignition(1 cases)"
    @test PCREM.cases(ignition).T_final == Dataset(ignition)["T"][end:end]
    directory = mktempdir()
    PCREM.save(directory, ignition)
    @test Dataset(joinpath(directory, "profiles.npz"))["T"] == Dataset(ignition)["T"]
    @test sprint(show, hybrid) == "Hybrid($(length(hybrid[:species].species)) species)"
end
