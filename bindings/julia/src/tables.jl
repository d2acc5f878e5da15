# Results as named tuples of columns, which DataFrames and the like take as they are.

function read_column(table, column)
    rows = 0:Raw.pcrem_table_row_count(table)-1
    if Raw.pcrem_table_column_is_text(table, column) == 1
        return String[unsafe_string(Raw.pcrem_table_text(table, row, column)) for row in rows]
    end
    return Float64[Raw.pcrem_table_number(table, row, column) for row in rows]
end

fetch_table(f, arguments...) = read_table(create(Raw.pcrem_table, f, arguments...))

"Copy a table, and close it."
function read_table(owned::Handle{Raw.pcrem_table})
    closing(owned) do handle
        names = list_names(Raw.pcrem_table_column_count, Raw.pcrem_table_column_name, handle)
        holding(handle) do table
            columns = (read_column(table, column) for column in 0:length(names)-1)
            NamedTuple{Tuple(Symbol.(names))}(Tuple(columns))
        end
    end
end

"Copy columns of numbers or of text into a table of the library's."
function write_table(columns::NamedTuple)
    n_rows, names = maximum(length, columns; init = 0), String[string(key) for key in keys(columns)]
    numbers, texts = zeros(n_rows, length(names)), fill(Cstring(C_NULL), n_rows, length(names))
    strings = Vector{String}[]
    for (k, (name, column)) in enumerate(pairs(columns))
        check_size("column $name", column, (n_rows,))
        if eltype(column) <: Name
            push!(strings, String.(column))
            texts[:, k] .= Base.unsafe_convert.(Cstring, strings[end])
        else
            numbers[:, k] = column
        end
    end
    arguments = n_rows, length(names), names, numbers, texts
    return GC.@preserve strings create(Raw.pcrem_table, Raw.pcrem_table_create, arguments...)
end

function save(path::AbstractString, table::NamedTuple)
    return closing(handle -> call(Raw.pcrem_table_save, handle, path), write_table(table))
end
