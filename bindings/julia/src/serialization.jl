# What has a file travels to another process as that file's bytes.

const Filed = Union{Model,Closure,Hybrid,Mechanism}

function with_file(f, ::Type{T}) where {T<:Filed}
    name = T == Mechanism ? "sent.yaml" : "sent.npz"
    return mktempdir(directory -> f(joinpath(directory, name)))
end

function Serialization.serialize(serializer::AbstractSerializer, value::T) where {T<:Filed}
    Serialization.serialize_type(serializer, T)
    return serialize(serializer, with_file(path -> (save(path, value); read(path)), T))
end

function Serialization.deserialize(serializer::AbstractSerializer, ::Type{T}) where {T<:Filed}
    return with_file(path -> (write(path, deserialize(serializer)); T(path)), T)
end

function Serialization.serialize(::AbstractSerializer, resource::Resource)
    throw(ArgumentError("a $(nameof(typeof(resource))) cannot be serialized"))
end
