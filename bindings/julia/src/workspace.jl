"An input of the cell is NaN or infinite, and its outputs are NaN."
const FLAG_NOT_FINITE = Raw.PCREM_FLAG_NOT_FINITE
"The cell lies outside the training data."
const FLAG_OUTSIDE = Raw.PCREM_FLAG_OUTSIDE
"The cell's pressure lies outside those trained at."
const FLAG_PRESSURE = Raw.PCREM_FLAG_PRESSURE

"""
    Workspace(model; outputs = nothing)

A choice of outputs, and one task's scratch memory for them. `outputs` lists targets, and `:state`,
`:sources`, `:diffusion` or `:extra` for all of a kind. `copy` makes another for another task.
"""
struct Workspace <: Scratch
    handle::Handle{Raw.pcrem_workspace}
    model::Model # a reference of its own, so that closing the caller's does no harm
    n_variables::Int
    n_pcs::Int
    n_outputs::Int
end

function Workspace(model::Model; outputs = nothing)
    list = isnothing(outputs) ? C_NULL : option_text(outputs)
    handle = create(Raw.pcrem_workspace, Raw.pcrem_workspace_create, model, list)
    n_outputs = holding(Raw.pcrem_workspace_output_count, handle)
    own = closing(Model, Ensemble(model))
    return Workspace(handle, own, closing(nvariables, PCA(own)), npcs(own), n_outputs)
end

Base.close(workspace::Workspace) = foreach(close, (workspace.handle, workspace.model))
Base.copy(workspace::Workspace) = Workspace(workspace.model; outputs = outputs(workspace))

"The names of the outputs, in the order of their columns."
function outputs(workspace::Workspace)
    return list_names(Raw.pcrem_workspace_output_count, Raw.pcrem_workspace_output_name, workspace)
end

outline(workspace::Workspace) = "$(workspace.n_pcs) PCs, $(workspace.n_outputs) outputs"

@inline function run_cells!(f::F, output, workspace, input, pressure, diagnostics...) where {F}
    source, n_cells = input_for(output, input), cell_count(input)
    pressures, pressure_stride = one_or_each("pressure", pressure, output, n_cells)
    GC.@preserve source output holding(workspace, WRITER) do pointer
        check(@inline f(
            pointer, n_cells, type_code(eltype(output)),
            address(source), cell_strides(source, source)..., pressures, pressure_stride,
            address(output), cell_strides(source, output)..., diagnostics...,
        ))
    end
    return output
end

@inline function evaluate_cells!(
    f::F, values, workspace, input; pressure = nothing, distance = nothing, flags = nothing,
) where {F}
    check_output("values", values, per_cell(input, workspace.n_outputs))
    return run_cells!(
        f, values, workspace, input, pressure,
        diagnostic_argument("distance", distance, eltype(values), cell_count(input)),
        diagnostic_argument("flags", flags, Int32, cell_count(input)),
    )
end

"""
    evaluate!(values, workspace, scores; pressure, distance, flags)

Fill `values` (cells × outputs) from `scores` (cells × PCs), without allocating. Vectors are one
cell. `pressure` is in Pa, one number or one per cell. `distance` and `flags` are vectors to fill,
of the type of `values` and of `Int32`.
"""
function evaluate!(
    values::AbstractArray{<:Float}, workspace::Workspace, scores::AbstractVecOrMat; keywords...,
)
    check_size("scores", scores, per_cell(scores, workspace.n_pcs))
    return evaluate_cells!(Raw.pcrem_workspace_evaluate, values, workspace, scores; keywords...)
end

"As [`evaluate!`](@ref), from states (cells × variables), which it projects."
function evaluate_states!(
    values::AbstractArray{<:Float}, workspace::Workspace, states::AbstractVecOrMat; keywords...,
)
    check_size("states", states, per_cell(states, workspace.n_variables))
    f = Raw.pcrem_workspace_evaluate_states
    return evaluate_cells!(f, values, workspace, states; keywords...)
end

"""
    jacobian!(derivatives, workspace, scores; pressure)

Fill `derivatives` (cells × outputs × PCs, or outputs × PCs for a vector), without allocating.
"""
function jacobian!(
    derivatives::AbstractArray{<:Float}, workspace::Workspace, scores::AbstractVecOrMat;
    pressure = nothing,
)
    check_size("scores", scores, per_cell(scores, workspace.n_pcs))
    check_output("derivatives", derivatives, per_cell(scores, workspace.n_outputs, workspace.n_pcs))
    return run_cells!(Raw.pcrem_workspace_jacobian, derivatives, workspace, scores, pressure)
end

"""
    evaluate(workspace, scores; pressure, distance, flags)
    evaluate(model, scores; outputs, pressure, distance, flags)

As [`evaluate!`](@ref), into a new array. Given a model it makes a workspace for the call, so any
number of tasks may call it at once.
"""
function evaluate(workspace::Workspace, scores::AbstractVecOrMat; keywords...)
    return evaluate!(new_output(scores, workspace.n_outputs), workspace, scores; keywords...)
end

"As [`evaluate`](@ref), from states."
function evaluate_states(workspace::Workspace, states::AbstractVecOrMat; keywords...)
    return evaluate_states!(new_output(states, workspace.n_outputs), workspace, states; keywords...)
end

"As [`jacobian!`](@ref), into a new array. Like [`evaluate`](@ref), it also takes a model."
function jacobian(workspace::Workspace, scores::AbstractVecOrMat; keywords...)
    derivatives = new_output(scores, workspace.n_outputs, workspace.n_pcs)
    return jacobian!(derivatives, workspace, scores; keywords...)
end

for f in (:evaluate, :evaluate_states, :jacobian)
    @eval function $f(model::Model, input; outputs = nothing, keywords...)
        return closing(workspace -> $f(workspace, input; keywords...), Workspace(model; outputs))
    end
end
