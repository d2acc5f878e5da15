@testset "closed handles" begin
    model = Model(Ensemble(MODEL))
    workspace, pca = Workspace(model), PCA(model)
    close(model)
    close(model)
    @test !isopen(model) && sprint(show, model) == "Model(closed)"
    @test_throws "the model is closed" Workspace(model)
    @test evaluate(copy(workspace), SCORES) == VALUES
    twin = deepcopy(workspace)
    foreach(close, (workspace, pca))
    @test evaluate(twin, SCORES) == VALUES
    @test_throws "the workspace is closed" evaluate(workspace, SCORES)
    @test_throws "the pca is closed" train(DATASET, pca)
    @test_throws "Workspace cannot be serialized" sprint(serialize, twin)
end

@noinline function view_of_temporary()
    values = collect(1.0:100_000)
    dataset = Dataset((; a = values))
    view = PCREM.select(dataset, ["a"])
    close(dataset)
    memory = WeakRef(values.ref.mem)
    resize!(values, 1_000_000)
    return view, memory
end

@noinline is_alive(reference) = (GC.gc(); GC.gc(); !isnothing(reference.value))
@noinline forgotten() = view_of_temporary()[2]

@testset "borrowed memory lives as long as the library needs it" begin
    view, memory = view_of_temporary()
    @test is_alive(memory) && view["a"] == 1:100_000
    close(view)
    @test !is_alive(memory)
    @test !is_alive(forgotten())
end

@testset "a call in progress keeps its handles" begin
    dataset = deepcopy(DATASET)
    appending(_...) = append!(dataset, DATASET)
    @test_throws ConcurrencyViolationError PCA(dataset; progress = appending)
    pca = PCA(dataset; pcs = 3, progress = (_...) -> close(dataset))
    @test !isopen(dataset) && project(pca, STATES) == SCORES
end

@testset "many tasks" begin
    function work(_)
        workspace = Workspace(MODEL)
        return all(1:20) do _
            Dataset((; a = ones(1000))) # garbage, for finalisers on any thread
            GC.gc(false)
            evaluate(workspace, SCORES) == evaluate(MODEL, SCORES) == VALUES
        end
    end
    @test all(fetch, [Threads.@spawn work(task) for task in 1:8])

    # Sharing or closing a workspace in use is refused, and never gives other numbers.
    shared = Workspace(MODEL)
    function misuse(turn)
        turn == 150 && close(shared)
        try
            return evaluate(shared, SCORES) == VALUES
        catch error
            return error isa Union{ConcurrencyViolationError,ArgumentError}
        end
    end
    @test all(fetch, [Threads.@spawn misuse(turn) for turn in 1:200])
end
