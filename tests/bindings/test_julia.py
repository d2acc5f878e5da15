def test_package(run_julia):
    assert "Test Summary" in run_julia("bindings/julia/test/runtests.jl")


def test_example_matches_the_tool(run_julia, check_example):
    check_example(run_julia, "bindings/julia/examples/poolfire.jl")
