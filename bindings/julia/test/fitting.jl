const QUICK = (steps = 200, sensitivity_rows = 200)

@testset "the basis and its maps" begin
    table = loadings(BASIS)
    basis = [table.PC1 table.PC2 table.PC3]
    scaled = (STATES .- table.center') ./ table.scale'
    @test variables(BASIS) == ["T", "H2", "O2", "H2O", "OH"]
    @test variance(BASIS).eigenvalue ≈ svdvals(scaled) .^ 2 / 1999
    @test SCORES ≈ scaled * basis
    @test project(MODEL, DATASET) == SCORES
    @test project(BASIS, STATES[7, :]) ≈ SCORES[7, :]
    @test invert(BASIS, SCORES) ≈ SCORES * basis' .* table.scale' .+ table.center'
    @test project_rates(BASIS, STATES) ≈ (STATES ./ table.scale') * basis
    @test reshape(project_diffusivities(BASIS, 1:5), 3, 3) ≈ basis' * Diagonal(1:5) * basis
    @test_throws DimensionMismatch project(BASIS, SCORES)
    @test_throws DimensionMismatch project!(zeros(5, 3), BASIS, STATES)
end

@testset "every public name has help" begin
    @test isempty(Docs.undocumented_names(PCREM))
end

@testset "keywords" begin
    @test npcs(PCA(DATASET; pcs = 2.0, recenter = false, scaling = :auto, seed = nothing)) == 2
    @test variables(PCA(DATASET; variables = (:T, "OH"))) == ["T", "OH"]
    @test "steps" in PCREM.options().key
    @test_throws "'scaling'" PCA(DATASET; scalling = :auto)
    @test status_of(() -> PCA(DATASET; pcs = 0)) == :argument
end

@testset "step by step" begin
    ensemble = train(DATASET, BASIS; hidden = [8, 8], QUICK...)
    @test PCREM.describe(ensemble).network[1] == "3-8-8-1"
    @test maximum(PCREM.history(ensemble).step) == 200

    held_out = PCREM.rows(ensemble, DATASET, :held_out)
    errors = PCREM.predict(ensemble, held_out)["T"] - PCREM.reference(ensemble, held_out)["T"]
    metrics = score(Model(ensemble), DATASET; rows = :held_out)
    @test score(ensemble, DATASET).rows[1] == 2000
    row = findfirst(@. (metrics.target == "T") & (metrics.units == "physical"))
    @test metrics.rmse[row] ≈ norm(errors) / √length(errors) rtol = 1e-4
    @test metrics.r2[row] > 0.9

    sensitivity = Sensitivity(ensemble, DATASET; weights = (; T = 2), QUICK...)
    @test sum(ranking(sensitivity).importance) ≈ 1
    @test PCREM.matrix(sensitivity).target == targets(ensemble)
    @test PCREM.stability([sensitivity, sensitivity]).worst_rank == 1:5

    candidate = Candidate(sensitivity; drop = [:OH])
    @test PCREM.name(candidate) == PCREM.name(Candidate(sensitivity; keep = 3)) == "PCREM-3"
    @test all(==("retained"), PCREM.describe(Candidate(sensitivity; keep_share = 1)).status)
    @test_throws ArgumentError Candidate(sensitivity; keep = 3, drop = [:OH])
    topology = parse(Topology, "I: 2 H2 + O2 -> 2 H2O\nII: H2 + O2 -> 2 OH")
    @test PCREM.classify(topology, candidate).closure == ["direct", "ann"]
    @test length(PCREM.classify(Topology("mm17")).label) == 15

    model = Model(refit(candidate, DATASET; QUICK...))
    @test "OH" ∉ variables(model) && "OH" in targets(model)
end

@testset "in one call" begin
    heard = Float64[]
    progress(stage, fraction) = (push!(heard, fraction); yield())
    drop = [["OH"], ["OH", "H2O"]]
    path = joinpath(mktempdir(), "flame.npz")
    PCREM.save(path, DATASET)
    reduction = Reduction(path; drop, stability_runs = 0, progress, QUICK...)
    @test issorted(heard) && heard[end] == 1
    @test reduction[:candidates].name ⊇ ["PCREM-3", "PCREM-2"]
    @test sort(variables(Model(reduction, "PCREM-2"))) == ["H2", "O2", "T"]
    directory = mktempdir()
    PCREM.save(joinpath(directory, "own.csv"), reduction[:metrics])
    PCREM.save(directory, reduction)
    @test read(joinpath(directory, "report.html"), String) == PCREM.report(reduction)
    @test read(joinpath(directory, "model.npz")) == codeunits(sprint(write, Model(reduction)))
    @test read(joinpath(directory, "own.csv")) == read(joinpath(directory, "metrics.csv"))
    @test count('"', repr("text/html", reduction)) == 4
end

@testset "an exception in the callback stops the call" begin
    progress(stage, fraction) = throw(DomainError(fraction))
    @test_throws DomainError train(DATASET, BASIS; steps = 1e6, progress)
end

@testset "Ctrl-C stops the call" begin
    script = """
        using PCREM
        include($(repr(joinpath(@__DIR__, "flame.jl"))))
        Base.exit_on_sigint(false)
        # The signal comes from outside, once the library is at work, and no callback is listening.
        train(DATASET, BASIS; steps = 1e1)
        try
            run(`sh -c "sleep 2; kill -INT \$(getpid())"`; wait = false)
            train(DATASET, BASIS; steps = 3e6)
        catch error
            print(typeof(error), " ", npcs(PCA(DATASET; pcs = 2)))
        end
        """
    command = `$(Base.julia_cmd()) --project=$(Base.active_project()) -e $script`
    @test read(`timeout 120 $command`, String) == "InterruptException 2"
end

@testset "imports that do not fit" begin
    @test_throws DimensionMismatch Ensemble(DATASET, BASIS, ["T" => [HIDDEN, LAST]])
    @test_throws DimensionMismatch Ensemble(DATASET, BASIS, [[:T, :O2] => [HIDDEN, HIDDEN, LAST]])
    @test_throws ArgumentError Ensemble(DATASET, BASIS, ["T" => []])
    @test_throws PCREMError Ensemble(DATASET, BASIS, [[:T, :O2] => [LAST]])
end
