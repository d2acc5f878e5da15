"""
    manifold_cost(dataset; options...)

How poorly the state's first PCs, or the columns in `manifold_axes`, represent the targets: `cost`,
and the tables `targets` and `curves`.
"""
function manifold_cost(dataset::Dataset; keywords...)
    cost, curves = Ref(NaN), Ref(Ptr{Raw.pcrem_table}(C_NULL))
    measure(data, options, targets) = Raw.pcrem_manifold_cost(data, options, cost, targets, curves)
    targets = create_with(Raw.pcrem_table, measure, dataset; keywords...)
    owned = Handle{Raw.pcrem_table}(output -> (output[] = curves[]; Raw.PCREM_OK))
    return (; cost = cost[], targets = read_table(targets), curves = read_table(owned))
end
