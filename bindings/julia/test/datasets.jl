@testset "columns of any kind" begin
    grid = reshape(collect(1.0:12), 4, 3)
    dataset = Dataset([
        "row" => view(permutedims(grid), 2, :), :reversed => view(grid, 4:-1:1, 1),
        "single" => Float32[1, 2, 3, 4], "range" => 1:4, "picked" => view(grid, [4, 1, 1, 2], 1),
        "constant" => 7,
    ])
    @test size(dataset) == (4, 6)
    @test dataset[names(dataset)] == [5:8 4:-1:1 1:4 1:4 [4, 1, 1, 2] fill(7, 4)]
    @test dataset[["range", :row, :range]] == [1:4 5:8 1:4] && size(dataset[[]]) == (4, 0)
    @test Dataset(grid', [:a, :b, :c, :d])[:b] == grid[2, :]
    @test Dataset(Dict("a" => [1, 2]))["a"] == [1, 2]
    @test sprint(show, dataset) == "Dataset(4 rows, 6 columns)"
end

@testset "headings and cells as tables have them" begin
    columns = ["Temp [C]" => [25, 50], "X(O2)" => 0.21, "X(N2)" => 0.79, "label" => ["a", "b"]]
    @test_throws "column label must hold numbers" Dataset(columns)
    air = @test_logs (:warn, r"read as T") (:warn, r"mole") Dataset(columns; ignore = :label)
    @test keys(NamedTuple(air)) == (:T, :O2, :N2) && NamedTuple(air).T ≈ [298.15, 323.15]
    @test copy!(zeros(Float32, 3, 2)', air)[:, 2] ≈ [0.2329, 0.2329] rtol = 1e-4
    @test_throws DimensionMismatch copy!(zeros(3, 2), air)
    @test Dataset(view(air, 2:2); pressure = 2e5)["p"] == [2e5]
    @test_throws "NaN in row 1" Dataset((; T = [300, missing]))["T"]
end

@testset "borrowing copies nothing, and appending copies" begin
    values = [1.0, 2.0]
    borrowed, collected = Dataset((; a = values)), append!(Dataset(), (; a = values))
    values[1] = 5
    @test borrowed["a"] == [5, 2]
    @test append!(collected, borrowed)["a"] == [1, 2, 5, 2]
end

@testset "views" begin
    @test names(PCREM.select(DATASET, [:O2, :T])) == ["O2", "T"]
    @test PCREM.between(DATASET, "T", 1000, Inf)["T"] == filter(>=(1000), COLUMNS.T)
    drawn = PCREM.sample(DATASET, 50; seed = 3)["T"]
    @test length(drawn) == 50 && drawn ⊆ COLUMNS.T && drawn != PCREM.sample(DATASET, 50)["T"]
    last_rows = PCREM.rows(DATASET, :held_out; split = :order, test_share = 1 // 4)
    @test last_rows["T"] == COLUMNS.T[1501:end]
    @test PCREM.describe(DATASET).maximum[1] == maximum(COLUMNS.T)
end

@testset "files" begin
    path = joinpath(mktempdir(), "données.csv")
    PCREM.save(path, DATASET)
    @test Dataset(path; rename = Dict("T" => "heat"))["heat"] == COLUMNS.T
end

@testset "refusals" begin
    @test status_of(() -> Dataset("absent.npz")) == :io
    @test status_of(() -> Dataset((a = [1.0], b = [1.0, 2.0]))) == :data
    @test_throws "CO2" DATASET["CO2"]
    @test_throws DimensionMismatch Dataset(zeros(3, 2), ["a"])
    @test_throws "must be a vector" Dataset((; a = zeros(2, 2)))
    @test_throws ArgumentError Dataset("a\0b")
    @test_throws ArgumentError PCREM.rows(DATASET, :test)
end
