using LinearAlgebra
using PCREM
using Serialization
using Test

const TESTS = joinpath(@__DIR__, "..", "..", "..", "tests")

include("flame.jl")

@testset "PCREM" begin
    for name in ("datasets", "fitting", "solver", "lifetimes", "chemistry")
        @testset "$name" include("$name.jl")
    end
end
