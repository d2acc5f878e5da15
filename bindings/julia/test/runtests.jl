using LinearAlgebra
using PCREM
using Serialization
using Test

include("flame.jl")

@testset "PCREM" begin
    for name in ("datasets", "fitting", "solver", "lifetimes", "chemistry")
        @testset "$name" include("$name.jl")
    end
end
