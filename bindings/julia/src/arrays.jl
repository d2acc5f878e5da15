# Julia's arrays as the pointers and strides that the library takes.

const Float = Union{Float32,Float64}

type_code(::Type{Float64}) = Raw.PCREM_FLOAT64
type_code(::Type{Float32}) = Raw.PCREM_FLOAT32

float_type(array) = eltype(array) == Float32 ? Float32 : Float64

is_strided(array) = array isa StridedArray
is_strided(array::Union{Adjoint,Transpose,PermutedDimsArray}) = is_strided(parent(array))
function is_strided(array::SubArray)
    regular = parentindices(array) isa Tuple{Vararg{Union{Int,AbstractRange{Int}}}}
    return regular && is_strided(parent(array))
end

"The array itself if the library can read it as `T`, and otherwise a copy that it can."
function readable(::Type{T}, array::AbstractArray) where {T}
    return eltype(array) == T && is_strided(array) ? array : convert(Array{T}, array)
end

"An input for a call that writes to `output`. One that shares its memory is copied first."
input_for(output, array) = Base.unalias(output, readable(eltype(output), array))

@noinline function throw_shape(what, actual, expected)
    throw(DimensionMismatch("$what has size $actual, but must have size $expected"))
end

function check_size(what, array, expected)
    return size(array) == expected ? nothing : throw_shape(what, size(array), expected)
end

function check_output(what, array, expected)
    is_strided(array) || throw(ArgumentError("$what must be a strided array"))
    return check_size(what, array, expected)
end

# A matrix has a row per cell. A vector is one cell, whose results lack the first dimension too.
cell_count(input::AbstractVecOrMat) = input isa AbstractVector ? 1 : size(input, 1)
per_cell(input::AbstractVector, widths...) = widths
per_cell(input::AbstractMatrix, widths...) = (size(input, 1), widths...)
cell_strides(input::AbstractVector, array) = (0, strides(array)...)
cell_strides(input::AbstractMatrix, array) = strides(array)

new_output(input, widths...) = Array{float_type(input)}(undef, per_cell(input, widths...))

address(array) = Ptr{Cvoid}(pointer(array))

# One value for all cells or one each, as something that ccall takes for a pointer, and its stride.
one_or_each(_, ::Nothing, _, _) = C_NULL, 0
one_or_each(_, value::Real, output, _) = Ref{eltype(output)}(value), 0
function one_or_each(what, values::AbstractVector, output, n_cells)
    check_size(what, values, (n_cells,))
    column = input_for(output, values)
    return column, stride(column, 1)
end

diagnostic_argument(_, ::Nothing, _, _) = C_NULL
function diagnostic_argument(what, array::AbstractArray, ::Type{T}, n_cells) where {T}
    eltype(array) == T || throw(ArgumentError("$what must hold $T, not $(eltype(array))"))
    check_output(what, array, (n_cells,))
    n_cells <= 1 || stride(array, 1) == 1 || throw(ArgumentError("$what must be contiguous"))
    return array
end

function map_cells!(f::F, output, owner, input, input_width, output_width) where {F}
    check_size("the input", input, per_cell(input, input_width))
    check_output("the output", output, per_cell(input, output_width))
    source = input_for(output, input)
    GC.@preserve source output holding(owner) do pointer
        check(f(
            pointer, cell_count(source), type_code(eltype(output)),
            address(source), cell_strides(source, source)...,
            address(output), cell_strides(source, output)...,
        ))
    end
    return output
end
