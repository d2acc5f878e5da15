"""
    Skeleton(dataset, mechanism; error, options...)

Shrink a mechanism as far as `error` allows, in the dataset's reactor cases. Index the result for
`:stages`, `:errors` or `:species`; `Mechanism(skeleton)` is what remains.
"""
struct Skeleton <: Resource
    handle::Handle{Raw.pcrem_skeleton}
end

function Skeleton(dataset::Dataset, mechanism::Mechanism; keywords...)
    f = Raw.pcrem_skeleton_find
    return Skeleton(create_with(Raw.pcrem_skeleton, f, dataset, mechanism; keywords...))
end

function Mechanism(skeleton::Skeleton)
    return Mechanism(create(Raw.pcrem_mechanism, Raw.pcrem_skeleton_mechanism, skeleton))
end

function Base.getindex(skeleton::Skeleton, name::Name)
    return fetch_table(Raw.pcrem_skeleton_table, skeleton, name)
end

save(path::AbstractString, skeleton::Skeleton) = call(Raw.pcrem_skeleton_save, skeleton, path)

outline(skeleton::Skeleton) = closing(outline, Mechanism(skeleton))
