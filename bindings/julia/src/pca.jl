"""
    PCA(dataset; pcs, variance, variables, scaling, ...)
    PCA(model), PCA(ensemble)

A basis of the state. Immutable, so tasks may share one.
"""
struct PCA <: Resource
    handle::Handle{Raw.pcrem_pca}
end

function PCA(dataset::Dataset; keywords...)
    return PCA(create_with(Raw.pcrem_pca, Raw.pcrem_pca_fit, dataset; keywords...))
end

"The names of the state's variables, in the order of its columns."
variables(pca::PCA) = list_names(Raw.pcrem_pca_variable_count, Raw.pcrem_pca_variable_name, pca)

"The number of principal components."
npcs(pca::PCA) = holding(Raw.pcrem_pca_pc_count, pca)

nvariables(pca::PCA) = holding(Raw.pcrem_pca_variable_count, pca)

outline(pca::PCA) = "$(nvariables(pca)) variables, $(npcs(pca)) PCs"

"A table of pc, eigenvalue and cumulative share."
variance(pca::PCA) = fetch_table(Raw.pcrem_pca_variance, pca)

"A table of variable, center, scale, minimum, maximum, PC1, PC2 and so on."
loadings(pca::PCA) = fetch_table(Raw.pcrem_pca_loadings, pca)

matrix_width(pca::PCA) = npcs(pca)^2

for (name, raw, input_width, output_width, meaning) in (
    (:project, Raw.pcrem_pca_project, nvariables, npcs, "Scores from states."),
    (:invert, Raw.pcrem_pca_invert, npcs, nvariables, "The linear estimate of states from scores."),
    (
        :project_rates, Raw.pcrem_pca_project_rates, nvariables, npcs,
        "The PCs' sources or fluxes from those of the variables.",
    ),
    (
        :project_diffusivities, Raw.pcrem_pca_project_diffusivities, nvariables, matrix_width,
        "Aᵀ diag(D) A, as PCs² columns.",
    ),
)
    name! = Symbol(name, :!)
    @eval begin
        @doc $("    $name!(output, pca, input)\n\nAs [`$name`](@ref), without allocating.")
        function $name!(output::AbstractArray{<:Float}, pca::PCA, input::AbstractVecOrMat)
            return map_cells!($raw, output, pca, input, $input_width(pca), $output_width(pca))
        end

        @doc $("    $name(pca, input)\n\n$meaning")
        function $name(pca::PCA, input::AbstractVecOrMat)
            return $name!(new_output(input, $output_width(pca)), pca, input)
        end
    end
end

project(pca::PCA, dataset::Dataset) = project(pca, dataset[variables(pca)])
