# Generated from include/pcrem by `python3 -m bindings.generate`. Do not edit.

"The C interface as it is, under its own names. Nothing here guards a pointer."
module Raw

"The path or name of the library, set when the package loads."
library::String = ""

abstract type pcrem_buffer end
abstract type pcrem_candidate end
abstract type pcrem_closure end
abstract type pcrem_closure_workspace end
abstract type pcrem_dataset end
abstract type pcrem_ensemble end
abstract type pcrem_hybrid end
abstract type pcrem_ignition end
abstract type pcrem_integrator end
abstract type pcrem_kinetics end
abstract type pcrem_mechanism end
abstract type pcrem_model end
abstract type pcrem_network end
abstract type pcrem_options end
abstract type pcrem_pca end
abstract type pcrem_simulation end
abstract type pcrem_reduction end
abstract type pcrem_selection end
abstract type pcrem_sensitivity end
abstract type pcrem_skeleton end
abstract type pcrem_table end
abstract type pcrem_topology end
abstract type pcrem_workspace end

const pcrem_allreduce_fn = Ptr{Cvoid}
const pcrem_release_fn = Ptr{Cvoid}
const pcrem_progress_fn = Ptr{Cvoid}

const pcrem_operation = Cint
const PCREM_OPERATION_SUM = Cint(0)
const PCREM_OPERATION_MINIMUM = Cint(1)
const PCREM_OPERATION_MAXIMUM = Cint(2)

const pcrem_status = Cint
const PCREM_OK = Cint(0)
const PCREM_ERR_ARGUMENT = Cint(1)
const PCREM_ERR_MEMORY = Cint(2)
const PCREM_ERR_IO = Cint(3)
const PCREM_ERR_FORMAT = Cint(4)
const PCREM_ERR_DATA = Cint(5)
const PCREM_ERR_NUMERIC = Cint(6)
const PCREM_ERR_CANCELLED = Cint(7)
const PCREM_ERR_UNSUPPORTED = Cint(8)

const pcrem_type = Cint
const PCREM_FLOAT64 = Cint(0)
const PCREM_FLOAT32 = Cint(1)

const pcrem_rows = Cint
const PCREM_ROWS_ALL = Cint(0)
const PCREM_ROWS_TRAINING = Cint(1)
const PCREM_ROWS_VALIDATION = Cint(2)
const PCREM_ROWS_HELD_OUT = Cint(3)

const pcrem_outcome = Cint
const PCREM_OUTCOME_ADVANCED = Cint(0)
const PCREM_OUTCOME_INVALID = Cint(1)
const PCREM_OUTCOME_STALLED = Cint(2)

const pcrem_flag = Cint
const PCREM_FLAG_NOT_FINITE = Cint(1)
const PCREM_FLAG_OUTSIDE = Cint(2)
const PCREM_FLAG_PRESSURE = Cint(4)

pcrem_buffer_data(buffer) =
    @ccall library.pcrem_buffer_data(
        buffer::Ptr{pcrem_buffer},
    )::Ptr{Cvoid}

pcrem_buffer_size(buffer) =
    @ccall library.pcrem_buffer_size(
        buffer::Ptr{pcrem_buffer},
    )::Int64

pcrem_buffer_destroy(buffer) =
    @ccall library.pcrem_buffer_destroy(
        buffer::Ptr{Ptr{pcrem_buffer}},
    )::Cvoid

pcrem_candidate_by_count(sensitivity, n_species, options, candidate) =
    @ccall gc_safe=true library.pcrem_candidate_by_count(
        sensitivity::Ptr{pcrem_sensitivity},
        n_species::Int64,
        options::Ptr{pcrem_options},
        candidate::Ptr{Ptr{pcrem_candidate}},
    )::pcrem_status

pcrem_candidate_by_share(sensitivity, share, options, candidate) =
    @ccall gc_safe=true library.pcrem_candidate_by_share(
        sensitivity::Ptr{pcrem_sensitivity},
        share::Cdouble,
        options::Ptr{pcrem_options},
        candidate::Ptr{Ptr{pcrem_candidate}},
    )::pcrem_status

pcrem_candidate_by_names(sensitivity, dropped, options, candidate) =
    @ccall gc_safe=true library.pcrem_candidate_by_names(
        sensitivity::Ptr{pcrem_sensitivity},
        dropped::Cstring,
        options::Ptr{pcrem_options},
        candidate::Ptr{Ptr{pcrem_candidate}},
    )::pcrem_status

pcrem_candidate_name(candidate) =
    @ccall library.pcrem_candidate_name(
        candidate::Ptr{pcrem_candidate},
    )::Cstring

pcrem_candidate_variables(candidate, table) =
    @ccall gc_safe=true library.pcrem_candidate_variables(
        candidate::Ptr{pcrem_candidate},
        table::Ptr{Ptr{pcrem_table}},
    )::pcrem_status

pcrem_candidate_refit(candidate, dataset, options, ensemble) =
    @ccall gc_safe=true library.pcrem_candidate_refit(
        candidate::Ptr{pcrem_candidate},
        dataset::Ptr{pcrem_dataset},
        options::Ptr{pcrem_options},
        ensemble::Ptr{Ptr{pcrem_ensemble}},
    )::pcrem_status

pcrem_candidate_destroy(candidate) =
    @ccall library.pcrem_candidate_destroy(
        candidate::Ptr{Ptr{pcrem_candidate}},
    )::Cvoid

pcrem_closure_train(mechanism, dataset, options, closure) =
    @ccall gc_safe=true library.pcrem_closure_train(
        mechanism::Ptr{pcrem_mechanism},
        dataset::Ptr{pcrem_dataset},
        options::Ptr{pcrem_options},
        closure::Ptr{Ptr{pcrem_closure}},
    )::pcrem_status

pcrem_closure_retrain(earlier, mechanism, dataset, flagged, options, closure) =
    @ccall gc_safe=true library.pcrem_closure_retrain(
        earlier::Ptr{pcrem_closure},
        mechanism::Ptr{pcrem_mechanism},
        dataset::Ptr{pcrem_dataset},
        flagged::Ptr{pcrem_dataset},
        options::Ptr{pcrem_options},
        closure::Ptr{Ptr{pcrem_closure}},
    )::pcrem_status

pcrem_closure_save(closure, path) =
    @ccall gc_safe=true library.pcrem_closure_save(
        closure::Ptr{pcrem_closure},
        path::Cstring,
    )::pcrem_status

pcrem_closure_load(path, closure) =
    @ccall gc_safe=true library.pcrem_closure_load(
        path::Cstring,
        closure::Ptr{Ptr{pcrem_closure}},
    )::pcrem_status

pcrem_closure_load_memory(bytes, size, closure) =
    @ccall gc_safe=true library.pcrem_closure_load_memory(
        bytes::Ptr{Cvoid},
        size::Int64,
        closure::Ptr{Ptr{pcrem_closure}},
    )::pcrem_status

pcrem_closure_retained_count(closure) =
    @ccall library.pcrem_closure_retained_count(
        closure::Ptr{pcrem_closure},
    )::Int64

pcrem_closure_species_count(closure) =
    @ccall library.pcrem_closure_species_count(
        closure::Ptr{pcrem_closure},
    )::Int64

pcrem_closure_species_name(closure, species) =
    @ccall library.pcrem_closure_species_name(
        closure::Ptr{pcrem_closure},
        species::Int64,
    )::Cstring

pcrem_closure_range(closure, quantity, least, greatest) =
    @ccall gc_safe=true library.pcrem_closure_range(
        closure::Ptr{pcrem_closure},
        quantity::Cstring,
        least::Ptr{Cdouble},
        greatest::Ptr{Cdouble},
    )::pcrem_status

pcrem_closure_describe(closure, table) =
    @ccall gc_safe=true library.pcrem_closure_describe(
        closure::Ptr{pcrem_closure},
        table::Ptr{Ptr{pcrem_table}},
    )::pcrem_status

pcrem_closure_fold(closure, n_cells, type, whole, whole_row_stride, whole_column_stride, fractions, fractions_row_stride, fractions_column_stride) =
    @ccall gc_safe=true library.pcrem_closure_fold(
        closure::Ptr{pcrem_closure},
        n_cells::Int64,
        type::pcrem_type,
        whole::Ptr{Cvoid},
        whole_row_stride::Int64,
        whole_column_stride::Int64,
        fractions::Ptr{Cvoid},
        fractions_row_stride::Int64,
        fractions_column_stride::Int64,
    )::pcrem_status

pcrem_closure_destroy(closure) =
    @ccall library.pcrem_closure_destroy(
        closure::Ptr{Ptr{pcrem_closure}},
    )::Cvoid

pcrem_closure_workspace_create(closure, workspace) =
    @ccall gc_safe=true library.pcrem_closure_workspace_create(
        closure::Ptr{pcrem_closure},
        workspace::Ptr{Ptr{pcrem_closure_workspace}},
    )::pcrem_status

pcrem_closure_advance(workspace, n_cells, type, step, step_stride, temperature, temperature_stride, pressure, pressure_stride, fractions, fractions_row_stride, fractions_column_stride, chemical_time, flags) =
    @ccall gc_safe=true library.pcrem_closure_advance(
        workspace::Ptr{pcrem_closure_workspace},
        n_cells::Int64,
        type::pcrem_type,
        step::Ptr{Cvoid},
        step_stride::Int64,
        temperature::Ptr{Cvoid},
        temperature_stride::Int64,
        pressure::Ptr{Cvoid},
        pressure_stride::Int64,
        fractions::Ptr{Cvoid},
        fractions_row_stride::Int64,
        fractions_column_stride::Int64,
        chemical_time::Ptr{Cvoid},
        flags::Ptr{Int32},
    )::pcrem_status

pcrem_closure_retrieve(workspace, n_cells, type, temperature, temperature_stride, pressure, pressure_stride, fractions, fractions_row_stride, fractions_column_stride, whole, whole_row_stride, whole_column_stride) =
    @ccall gc_safe=true library.pcrem_closure_retrieve(
        workspace::Ptr{pcrem_closure_workspace},
        n_cells::Int64,
        type::pcrem_type,
        temperature::Ptr{Cvoid},
        temperature_stride::Int64,
        pressure::Ptr{Cvoid},
        pressure_stride::Int64,
        fractions::Ptr{Cvoid},
        fractions_row_stride::Int64,
        fractions_column_stride::Int64,
        whole::Ptr{Cvoid},
        whole_row_stride::Int64,
        whole_column_stride::Int64,
    )::pcrem_status

pcrem_closure_workspace_destroy(workspace) =
    @ccall library.pcrem_closure_workspace_destroy(
        workspace::Ptr{Ptr{pcrem_closure_workspace}},
    )::Cvoid

pcrem_options_set_collective(options, rank, size, allreduce, user) =
    @ccall gc_safe=true library.pcrem_options_set_collective(
        options::Ptr{pcrem_options},
        rank::Int64,
        size::Int64,
        allreduce::pcrem_allreduce_fn,
        user::Ptr{Cvoid},
    )::pcrem_status

pcrem_collective_agree(options, status) =
    @ccall gc_safe=true library.pcrem_collective_agree(
        options::Ptr{pcrem_options},
        status::pcrem_status,
    )::pcrem_status

pcrem_version() =
    @ccall library.pcrem_version()::Cstring

pcrem_last_error() =
    @ccall library.pcrem_last_error()::Cstring

pcrem_simd() =
    @ccall library.pcrem_simd()::Cstring

pcrem_dataset_create(dataset) =
    @ccall gc_safe=true library.pcrem_dataset_create(
        dataset::Ptr{Ptr{pcrem_dataset}},
    )::pcrem_status

pcrem_dataset_borrow(dataset, name, n_rows, type, values, stride, release, user) =
    @ccall gc_safe=true library.pcrem_dataset_borrow(
        dataset::Ptr{pcrem_dataset},
        name::Cstring,
        n_rows::Int64,
        type::pcrem_type,
        values::Ptr{Cvoid},
        stride::Int64,
        release::pcrem_release_fn,
        user::Ptr{Cvoid},
    )::pcrem_status

pcrem_dataset_append(dataset, snapshot) =
    @ccall gc_safe=true library.pcrem_dataset_append(
        dataset::Ptr{pcrem_dataset},
        snapshot::Ptr{pcrem_dataset},
    )::pcrem_status

pcrem_dataset_load(path, options, dataset) =
    @ccall gc_safe=true library.pcrem_dataset_load(
        path::Cstring,
        options::Ptr{pcrem_options},
        dataset::Ptr{Ptr{pcrem_dataset}},
    )::pcrem_status

pcrem_dataset_load_many(n_paths, paths, options, dataset) =
    @ccall gc_safe=true library.pcrem_dataset_load_many(
        n_paths::Int64,
        paths::Ptr{Cstring},
        options::Ptr{pcrem_options},
        dataset::Ptr{Ptr{pcrem_dataset}},
    )::pcrem_status

pcrem_dataset_interpret(dataset, options, view) =
    @ccall gc_safe=true library.pcrem_dataset_interpret(
        dataset::Ptr{pcrem_dataset},
        options::Ptr{pcrem_options},
        view::Ptr{Ptr{pcrem_dataset}},
    )::pcrem_status

pcrem_dataset_save(dataset, path) =
    @ccall gc_safe=true library.pcrem_dataset_save(
        dataset::Ptr{pcrem_dataset},
        path::Cstring,
    )::pcrem_status

pcrem_dataset_row_count(dataset) =
    @ccall library.pcrem_dataset_row_count(
        dataset::Ptr{pcrem_dataset},
    )::Int64

pcrem_dataset_column_count(dataset) =
    @ccall library.pcrem_dataset_column_count(
        dataset::Ptr{pcrem_dataset},
    )::Int64

pcrem_dataset_column_name(dataset, column) =
    @ccall library.pcrem_dataset_column_name(
        dataset::Ptr{pcrem_dataset},
        column::Int64,
    )::Cstring

pcrem_dataset_read(dataset, name, first, n_rows, type, values, stride) =
    @ccall gc_safe=true library.pcrem_dataset_read(
        dataset::Ptr{pcrem_dataset},
        name::Cstring,
        first::Int64,
        n_rows::Int64,
        type::pcrem_type,
        values::Ptr{Cvoid},
        stride::Int64,
    )::pcrem_status

pcrem_dataset_read_rows(dataset, first, n_rows, type, values, row_stride, column_stride) =
    @ccall gc_safe=true library.pcrem_dataset_read_rows(
        dataset::Ptr{pcrem_dataset},
        first::Int64,
        n_rows::Int64,
        type::pcrem_type,
        values::Ptr{Cvoid},
        row_stride::Int64,
        column_stride::Int64,
    )::pcrem_status

pcrem_dataset_summary(dataset, options, table) =
    @ccall gc_safe=true library.pcrem_dataset_summary(
        dataset::Ptr{pcrem_dataset},
        options::Ptr{pcrem_options},
        table::Ptr{Ptr{pcrem_table}},
    )::pcrem_status

pcrem_dataset_notes(dataset, table) =
    @ccall gc_safe=true library.pcrem_dataset_notes(
        dataset::Ptr{pcrem_dataset},
        table::Ptr{Ptr{pcrem_table}},
    )::pcrem_status

pcrem_dataset_select(dataset, n_names, names, view) =
    @ccall gc_safe=true library.pcrem_dataset_select(
        dataset::Ptr{pcrem_dataset},
        n_names::Int64,
        names::Ptr{Cstring},
        view::Ptr{Ptr{pcrem_dataset}},
    )::pcrem_status

pcrem_dataset_slice(dataset, first, n_rows, view) =
    @ccall gc_safe=true library.pcrem_dataset_slice(
        dataset::Ptr{pcrem_dataset},
        first::Int64,
        n_rows::Int64,
        view::Ptr{Ptr{pcrem_dataset}},
    )::pcrem_status

pcrem_dataset_filter(dataset, name, minimum, maximum, view) =
    @ccall gc_safe=true library.pcrem_dataset_filter(
        dataset::Ptr{pcrem_dataset},
        name::Cstring,
        minimum::Cdouble,
        maximum::Cdouble,
        view::Ptr{Ptr{pcrem_dataset}},
    )::pcrem_status

pcrem_dataset_sample(dataset, n_rows, seed, view) =
    @ccall gc_safe=true library.pcrem_dataset_sample(
        dataset::Ptr{pcrem_dataset},
        n_rows::Int64,
        seed::Int64,
        view::Ptr{Ptr{pcrem_dataset}},
    )::pcrem_status

pcrem_dataset_split(dataset, options, rows, view) =
    @ccall gc_safe=true library.pcrem_dataset_split(
        dataset::Ptr{pcrem_dataset},
        options::Ptr{pcrem_options},
        rows::pcrem_rows,
        view::Ptr{Ptr{pcrem_dataset}},
    )::pcrem_status

pcrem_dataset_destroy(dataset) =
    @ccall library.pcrem_dataset_destroy(
        dataset::Ptr{Ptr{pcrem_dataset}},
    )::Cvoid

pcrem_ensemble_train(dataset, pca, options, ensemble) =
    @ccall gc_safe=true library.pcrem_ensemble_train(
        dataset::Ptr{pcrem_dataset},
        pca::Ptr{pcrem_pca},
        options::Ptr{pcrem_options},
        ensemble::Ptr{Ptr{pcrem_ensemble}},
    )::pcrem_status

pcrem_ensemble_import(dataset, pca, n_networks, networks, n_targets, targets, options, ensemble) =
    @ccall gc_safe=true library.pcrem_ensemble_import(
        dataset::Ptr{pcrem_dataset},
        pca::Ptr{pcrem_pca},
        n_networks::Int64,
        networks::Ptr{Ptr{pcrem_network}},
        n_targets::Int64,
        targets::Ptr{Cstring},
        options::Ptr{pcrem_options},
        ensemble::Ptr{Ptr{pcrem_ensemble}},
    )::pcrem_status

pcrem_ensemble_pca(ensemble, pca) =
    @ccall gc_safe=true library.pcrem_ensemble_pca(
        ensemble::Ptr{pcrem_ensemble},
        pca::Ptr{Ptr{pcrem_pca}},
    )::pcrem_status

pcrem_ensemble_targets(ensemble, table) =
    @ccall gc_safe=true library.pcrem_ensemble_targets(
        ensemble::Ptr{pcrem_ensemble},
        table::Ptr{Ptr{pcrem_table}},
    )::pcrem_status

pcrem_ensemble_history(ensemble, table) =
    @ccall gc_safe=true library.pcrem_ensemble_history(
        ensemble::Ptr{pcrem_ensemble},
        table::Ptr{Ptr{pcrem_table}},
    )::pcrem_status

pcrem_ensemble_rows(ensemble, dataset, rows, view) =
    @ccall gc_safe=true library.pcrem_ensemble_rows(
        ensemble::Ptr{pcrem_ensemble},
        dataset::Ptr{pcrem_dataset},
        rows::pcrem_rows,
        view::Ptr{Ptr{pcrem_dataset}},
    )::pcrem_status

pcrem_ensemble_score(ensemble, dataset, rows, options, table) =
    @ccall gc_safe=true library.pcrem_ensemble_score(
        ensemble::Ptr{pcrem_ensemble},
        dataset::Ptr{pcrem_dataset},
        rows::pcrem_rows,
        options::Ptr{pcrem_options},
        table::Ptr{Ptr{pcrem_table}},
    )::pcrem_status

pcrem_ensemble_predict(ensemble, dataset, options, predicted) =
    @ccall gc_safe=true library.pcrem_ensemble_predict(
        ensemble::Ptr{pcrem_ensemble},
        dataset::Ptr{pcrem_dataset},
        options::Ptr{pcrem_options},
        predicted::Ptr{Ptr{pcrem_dataset}},
    )::pcrem_status

pcrem_ensemble_reference(ensemble, dataset, options, reference) =
    @ccall gc_safe=true library.pcrem_ensemble_reference(
        ensemble::Ptr{pcrem_ensemble},
        dataset::Ptr{pcrem_dataset},
        options::Ptr{pcrem_options},
        reference::Ptr{Ptr{pcrem_dataset}},
    )::pcrem_status

pcrem_ensemble_destroy(ensemble) =
    @ccall library.pcrem_ensemble_destroy(
        ensemble::Ptr{Ptr{pcrem_ensemble}},
    )::Cvoid

pcrem_dataset_save_fields(dataset, path, options) =
    @ccall gc_safe=true library.pcrem_dataset_save_fields(
        dataset::Ptr{pcrem_dataset},
        path::Cstring,
        options::Ptr{pcrem_options},
    )::pcrem_status

pcrem_ensemble_save_fields(ensemble, dataset, path, options) =
    @ccall gc_safe=true library.pcrem_ensemble_save_fields(
        ensemble::Ptr{pcrem_ensemble},
        dataset::Ptr{pcrem_dataset},
        path::Cstring,
        options::Ptr{pcrem_options},
    )::pcrem_status

pcrem_hybrid_train(dataset, mechanism, options, hybrid) =
    @ccall gc_safe=true library.pcrem_hybrid_train(
        dataset::Ptr{pcrem_dataset},
        mechanism::Ptr{pcrem_mechanism},
        options::Ptr{pcrem_options},
        hybrid::Ptr{Ptr{pcrem_hybrid}},
    )::pcrem_status

pcrem_hybrid_table(hybrid, name, table) =
    @ccall gc_safe=true library.pcrem_hybrid_table(
        hybrid::Ptr{pcrem_hybrid},
        name::Cstring,
        table::Ptr{Ptr{pcrem_table}},
    )::pcrem_status

pcrem_hybrid_save(hybrid, path) =
    @ccall gc_safe=true library.pcrem_hybrid_save(
        hybrid::Ptr{pcrem_hybrid},
        path::Cstring,
    )::pcrem_status

pcrem_hybrid_load(path, hybrid) =
    @ccall gc_safe=true library.pcrem_hybrid_load(
        path::Cstring,
        hybrid::Ptr{Ptr{pcrem_hybrid}},
    )::pcrem_status

pcrem_hybrid_destroy(hybrid) =
    @ccall library.pcrem_hybrid_destroy(
        hybrid::Ptr{Ptr{pcrem_hybrid}},
    )::Cvoid

pcrem_hybrid_ignite(hybrid, detailed, options, ignition) =
    @ccall gc_safe=true library.pcrem_hybrid_ignite(
        hybrid::Ptr{pcrem_hybrid},
        detailed::Ptr{pcrem_mechanism},
        options::Ptr{pcrem_options},
        ignition::Ptr{Ptr{pcrem_ignition}},
    )::pcrem_status

pcrem_ignition_cases(ignition, table) =
    @ccall gc_safe=true library.pcrem_ignition_cases(
        ignition::Ptr{pcrem_ignition},
        table::Ptr{Ptr{pcrem_table}},
    )::pcrem_status

pcrem_ignition_dataset(ignition, dataset) =
    @ccall gc_safe=true library.pcrem_ignition_dataset(
        ignition::Ptr{pcrem_ignition},
        dataset::Ptr{Ptr{pcrem_dataset}},
    )::pcrem_status

pcrem_ignition_save(ignition, directory) =
    @ccall gc_safe=true library.pcrem_ignition_save(
        ignition::Ptr{pcrem_ignition},
        directory::Cstring,
    )::pcrem_status

pcrem_ignition_destroy(ignition) =
    @ccall library.pcrem_ignition_destroy(
        ignition::Ptr{Ptr{pcrem_ignition}},
    )::Cvoid

pcrem_integrator_create(mechanism, options, integrator) =
    @ccall gc_safe=true library.pcrem_integrator_create(
        mechanism::Ptr{pcrem_mechanism},
        options::Ptr{pcrem_options},
        integrator::Ptr{Ptr{pcrem_integrator}},
    )::pcrem_status

pcrem_integrator_advance(integrator, n_cells, type, step, step_stride, temperature, temperature_stride, pressure, pressure_stride, fractions, fractions_row_stride, fractions_column_stride, outcomes) =
    @ccall gc_safe=true library.pcrem_integrator_advance(
        integrator::Ptr{pcrem_integrator},
        n_cells::Int64,
        type::pcrem_type,
        step::Ptr{Cvoid},
        step_stride::Int64,
        temperature::Ptr{Cvoid},
        temperature_stride::Int64,
        pressure::Ptr{Cvoid},
        pressure_stride::Int64,
        fractions::Ptr{Cvoid},
        fractions_row_stride::Int64,
        fractions_column_stride::Int64,
        outcomes::Ptr{Int32},
    )::pcrem_status

pcrem_integrator_destroy(integrator) =
    @ccall library.pcrem_integrator_destroy(
        integrator::Ptr{Ptr{pcrem_integrator}},
    )::Cvoid

pcrem_kinetics_create(mechanism, outputs, kinetics) =
    @ccall gc_safe=true library.pcrem_kinetics_create(
        mechanism::Ptr{pcrem_mechanism},
        outputs::Cstring,
        kinetics::Ptr{Ptr{pcrem_kinetics}},
    )::pcrem_status

pcrem_kinetics_output_count(kinetics) =
    @ccall library.pcrem_kinetics_output_count(
        kinetics::Ptr{pcrem_kinetics},
    )::Int64

pcrem_kinetics_output_name(kinetics, output) =
    @ccall library.pcrem_kinetics_output_name(
        kinetics::Ptr{pcrem_kinetics},
        output::Int64,
    )::Cstring

pcrem_kinetics_evaluate(kinetics, n_cells, type, temperature, temperature_stride, pressure, pressure_stride, fractions, fractions_row_stride, fractions_column_stride, values, values_row_stride, values_column_stride) =
    @ccall gc_safe=true library.pcrem_kinetics_evaluate(
        kinetics::Ptr{pcrem_kinetics},
        n_cells::Int64,
        type::pcrem_type,
        temperature::Ptr{Cvoid},
        temperature_stride::Int64,
        pressure::Ptr{Cvoid},
        pressure_stride::Int64,
        fractions::Ptr{Cvoid},
        fractions_row_stride::Int64,
        fractions_column_stride::Int64,
        values::Ptr{Cvoid},
        values_row_stride::Int64,
        values_column_stride::Int64,
    )::pcrem_status

pcrem_kinetics_fill(mechanism, dataset, options, filled) =
    @ccall gc_safe=true library.pcrem_kinetics_fill(
        mechanism::Ptr{pcrem_mechanism},
        dataset::Ptr{pcrem_dataset},
        options::Ptr{pcrem_options},
        filled::Ptr{Ptr{pcrem_dataset}},
    )::pcrem_status

pcrem_kinetics_destroy(kinetics) =
    @ccall library.pcrem_kinetics_destroy(
        kinetics::Ptr{Ptr{pcrem_kinetics}},
    )::Cvoid

pcrem_manifold_cost(dataset, options, cost, targets, curves) =
    @ccall gc_safe=true library.pcrem_manifold_cost(
        dataset::Ptr{pcrem_dataset},
        options::Ptr{pcrem_options},
        cost::Ptr{Cdouble},
        targets::Ptr{Ptr{pcrem_table}},
        curves::Ptr{Ptr{pcrem_table}},
    )::pcrem_status

pcrem_mechanism_load(path, options, mechanism) =
    @ccall gc_safe=true library.pcrem_mechanism_load(
        path::Cstring,
        options::Ptr{pcrem_options},
        mechanism::Ptr{Ptr{pcrem_mechanism}},
    )::pcrem_status

pcrem_mechanism_save(mechanism, path, options) =
    @ccall gc_safe=true library.pcrem_mechanism_save(
        mechanism::Ptr{pcrem_mechanism},
        path::Cstring,
        options::Ptr{pcrem_options},
    )::pcrem_status

pcrem_mechanism_restrict(mechanism, n_names, names, restricted) =
    @ccall gc_safe=true library.pcrem_mechanism_restrict(
        mechanism::Ptr{pcrem_mechanism},
        n_names::Int64,
        names::Ptr{Cstring},
        restricted::Ptr{Ptr{pcrem_mechanism}},
    )::pcrem_status

pcrem_mechanism_species_count(mechanism) =
    @ccall library.pcrem_mechanism_species_count(
        mechanism::Ptr{pcrem_mechanism},
    )::Int64

pcrem_mechanism_species_name(mechanism, species) =
    @ccall library.pcrem_mechanism_species_name(
        mechanism::Ptr{pcrem_mechanism},
        species::Int64,
    )::Cstring

pcrem_mechanism_find_species(mechanism, name) =
    @ccall library.pcrem_mechanism_find_species(
        mechanism::Ptr{pcrem_mechanism},
        name::Cstring,
    )::Int64

pcrem_mechanism_species(mechanism, table) =
    @ccall gc_safe=true library.pcrem_mechanism_species(
        mechanism::Ptr{pcrem_mechanism},
        table::Ptr{Ptr{pcrem_table}},
    )::pcrem_status

pcrem_mechanism_reaction_count(mechanism) =
    @ccall library.pcrem_mechanism_reaction_count(
        mechanism::Ptr{pcrem_mechanism},
    )::Int64

pcrem_mechanism_equation(mechanism, reaction) =
    @ccall library.pcrem_mechanism_equation(
        mechanism::Ptr{pcrem_mechanism},
        reaction::Int64,
    )::Cstring

pcrem_mechanism_destroy(mechanism) =
    @ccall library.pcrem_mechanism_destroy(
        mechanism::Ptr{Ptr{pcrem_mechanism}},
    )::Cvoid

pcrem_model_create(ensemble, model) =
    @ccall gc_safe=true library.pcrem_model_create(
        ensemble::Ptr{pcrem_ensemble},
        model::Ptr{Ptr{pcrem_model}},
    )::pcrem_status

pcrem_model_load(path, model) =
    @ccall gc_safe=true library.pcrem_model_load(
        path::Cstring,
        model::Ptr{Ptr{pcrem_model}},
    )::pcrem_status

pcrem_model_load_memory(bytes, size, model) =
    @ccall gc_safe=true library.pcrem_model_load_memory(
        bytes::Ptr{Cvoid},
        size::Int64,
        model::Ptr{Ptr{pcrem_model}},
    )::pcrem_status

pcrem_model_save(model, path) =
    @ccall gc_safe=true library.pcrem_model_save(
        model::Ptr{pcrem_model},
        path::Cstring,
    )::pcrem_status

pcrem_model_save_memory(model, buffer) =
    @ccall gc_safe=true library.pcrem_model_save_memory(
        model::Ptr{pcrem_model},
        buffer::Ptr{Ptr{pcrem_buffer}},
    )::pcrem_status

pcrem_model_pca(model, pca) =
    @ccall gc_safe=true library.pcrem_model_pca(
        model::Ptr{pcrem_model},
        pca::Ptr{Ptr{pcrem_pca}},
    )::pcrem_status

pcrem_model_ensemble(model, ensemble) =
    @ccall gc_safe=true library.pcrem_model_ensemble(
        model::Ptr{pcrem_model},
        ensemble::Ptr{Ptr{pcrem_ensemble}},
    )::pcrem_status

pcrem_model_pc_count(model) =
    @ccall library.pcrem_model_pc_count(
        model::Ptr{pcrem_model},
    )::Int64

pcrem_model_target_count(model) =
    @ccall library.pcrem_model_target_count(
        model::Ptr{pcrem_model},
    )::Int64

pcrem_model_target_name(model, target) =
    @ccall library.pcrem_model_target_name(
        model::Ptr{pcrem_model},
        target::Int64,
    )::Cstring

pcrem_model_pressure_range(model, minimum, maximum) =
    @ccall gc_safe=true library.pcrem_model_pressure_range(
        model::Ptr{pcrem_model},
        minimum::Ptr{Cdouble},
        maximum::Ptr{Cdouble},
    )::pcrem_status

pcrem_model_needs_pressure(model) =
    @ccall library.pcrem_model_needs_pressure(
        model::Ptr{pcrem_model},
    )::Int64

pcrem_model_destroy(model) =
    @ccall library.pcrem_model_destroy(
        model::Ptr{Ptr{pcrem_model}},
    )::Cvoid

pcrem_network_create(n_inputs, network) =
    @ccall gc_safe=true library.pcrem_network_create(
        n_inputs::Int64,
        network::Ptr{Ptr{pcrem_network}},
    )::pcrem_status

pcrem_network_add_layer(network, n_units, weights, weights_row_stride, weights_column_stride, biases, activation) =
    @ccall gc_safe=true library.pcrem_network_add_layer(
        network::Ptr{pcrem_network},
        n_units::Int64,
        weights::Ptr{Cdouble},
        weights_row_stride::Int64,
        weights_column_stride::Int64,
        biases::Ptr{Cdouble},
        activation::Cstring,
    )::pcrem_status

pcrem_network_destroy(network) =
    @ccall library.pcrem_network_destroy(
        network::Ptr{Ptr{pcrem_network}},
    )::Cvoid

pcrem_options_create(options) =
    @ccall gc_safe=true library.pcrem_options_create(
        options::Ptr{Ptr{pcrem_options}},
    )::pcrem_status

pcrem_options_set(options, key, value) =
    @ccall gc_safe=true library.pcrem_options_set(
        options::Ptr{pcrem_options},
        key::Cstring,
        value::Cstring,
    )::pcrem_status

pcrem_options_set_progress(options, progress, user) =
    @ccall gc_safe=true library.pcrem_options_set_progress(
        options::Ptr{pcrem_options},
        progress::pcrem_progress_fn,
        user::Ptr{Cvoid},
    )::pcrem_status

pcrem_options_describe(table) =
    @ccall gc_safe=true library.pcrem_options_describe(
        table::Ptr{Ptr{pcrem_table}},
    )::pcrem_status

pcrem_options_destroy(options) =
    @ccall library.pcrem_options_destroy(
        options::Ptr{Ptr{pcrem_options}},
    )::Cvoid

pcrem_pca_fit(dataset, options, pca) =
    @ccall gc_safe=true library.pcrem_pca_fit(
        dataset::Ptr{pcrem_dataset},
        options::Ptr{pcrem_options},
        pca::Ptr{Ptr{pcrem_pca}},
    )::pcrem_status

pcrem_pca_variable_count(pca) =
    @ccall library.pcrem_pca_variable_count(
        pca::Ptr{pcrem_pca},
    )::Int64

pcrem_pca_variable_name(pca, variable) =
    @ccall library.pcrem_pca_variable_name(
        pca::Ptr{pcrem_pca},
        variable::Int64,
    )::Cstring

pcrem_pca_pc_count(pca) =
    @ccall library.pcrem_pca_pc_count(
        pca::Ptr{pcrem_pca},
    )::Int64

pcrem_pca_variance(pca, table) =
    @ccall gc_safe=true library.pcrem_pca_variance(
        pca::Ptr{pcrem_pca},
        table::Ptr{Ptr{pcrem_table}},
    )::pcrem_status

pcrem_pca_loadings(pca, table) =
    @ccall gc_safe=true library.pcrem_pca_loadings(
        pca::Ptr{pcrem_pca},
        table::Ptr{Ptr{pcrem_table}},
    )::pcrem_status

pcrem_pca_project(pca, n_cells, type, states, states_row_stride, states_column_stride, scores, scores_row_stride, scores_column_stride) =
    @ccall gc_safe=true library.pcrem_pca_project(
        pca::Ptr{pcrem_pca},
        n_cells::Int64,
        type::pcrem_type,
        states::Ptr{Cvoid},
        states_row_stride::Int64,
        states_column_stride::Int64,
        scores::Ptr{Cvoid},
        scores_row_stride::Int64,
        scores_column_stride::Int64,
    )::pcrem_status

pcrem_pca_invert(pca, n_cells, type, scores, scores_row_stride, scores_column_stride, states, states_row_stride, states_column_stride) =
    @ccall gc_safe=true library.pcrem_pca_invert(
        pca::Ptr{pcrem_pca},
        n_cells::Int64,
        type::pcrem_type,
        scores::Ptr{Cvoid},
        scores_row_stride::Int64,
        scores_column_stride::Int64,
        states::Ptr{Cvoid},
        states_row_stride::Int64,
        states_column_stride::Int64,
    )::pcrem_status

pcrem_pca_project_rates(pca, n_cells, type, rates, rates_row_stride, rates_column_stride, pc_rates, pc_rates_row_stride, pc_rates_column_stride) =
    @ccall gc_safe=true library.pcrem_pca_project_rates(
        pca::Ptr{pcrem_pca},
        n_cells::Int64,
        type::pcrem_type,
        rates::Ptr{Cvoid},
        rates_row_stride::Int64,
        rates_column_stride::Int64,
        pc_rates::Ptr{Cvoid},
        pc_rates_row_stride::Int64,
        pc_rates_column_stride::Int64,
    )::pcrem_status

pcrem_pca_project_diffusivities(pca, n_cells, type, diffusivities, diffusivities_row_stride, diffusivities_column_stride, matrices, matrices_row_stride, matrices_column_stride) =
    @ccall gc_safe=true library.pcrem_pca_project_diffusivities(
        pca::Ptr{pcrem_pca},
        n_cells::Int64,
        type::pcrem_type,
        diffusivities::Ptr{Cvoid},
        diffusivities_row_stride::Int64,
        diffusivities_column_stride::Int64,
        matrices::Ptr{Cvoid},
        matrices_row_stride::Int64,
        matrices_column_stride::Int64,
    )::pcrem_status

pcrem_pca_destroy(pca) =
    @ccall library.pcrem_pca_destroy(
        pca::Ptr{Ptr{pcrem_pca}},
    )::Cvoid

pcrem_simulate(mechanism, reactors, options, simulation) =
    @ccall gc_safe=true library.pcrem_simulate(
        mechanism::Ptr{pcrem_mechanism},
        reactors::Cstring,
        options::Ptr{pcrem_options},
        simulation::Ptr{Ptr{pcrem_simulation}},
    )::pcrem_status

pcrem_simulation_cases(simulation, table) =
    @ccall gc_safe=true library.pcrem_simulation_cases(
        simulation::Ptr{pcrem_simulation},
        table::Ptr{Ptr{pcrem_table}},
    )::pcrem_status

pcrem_simulation_dataset(simulation, dataset) =
    @ccall gc_safe=true library.pcrem_simulation_dataset(
        simulation::Ptr{pcrem_simulation},
        dataset::Ptr{Ptr{pcrem_dataset}},
    )::pcrem_status

pcrem_simulation_destroy(simulation) =
    @ccall library.pcrem_simulation_destroy(
        simulation::Ptr{Ptr{pcrem_simulation}},
    )::Cvoid

pcrem_reduce(dataset, options, reduction) =
    @ccall gc_safe=true library.pcrem_reduce(
        dataset::Ptr{pcrem_dataset},
        options::Ptr{pcrem_options},
        reduction::Ptr{Ptr{pcrem_reduction}},
    )::pcrem_status

pcrem_reduction_table(reduction, name, table) =
    @ccall gc_safe=true library.pcrem_reduction_table(
        reduction::Ptr{pcrem_reduction},
        name::Cstring,
        table::Ptr{Ptr{pcrem_table}},
    )::pcrem_status

pcrem_reduction_model(reduction, name, model) =
    @ccall gc_safe=true library.pcrem_reduction_model(
        reduction::Ptr{pcrem_reduction},
        name::Cstring,
        model::Ptr{Ptr{pcrem_model}},
    )::pcrem_status

pcrem_reduction_report(reduction, html) =
    @ccall gc_safe=true library.pcrem_reduction_report(
        reduction::Ptr{pcrem_reduction},
        html::Ptr{Ptr{pcrem_buffer}},
    )::pcrem_status

pcrem_reduction_save(reduction, directory) =
    @ccall gc_safe=true library.pcrem_reduction_save(
        reduction::Ptr{pcrem_reduction},
        directory::Cstring,
    )::pcrem_status

pcrem_reduction_destroy(reduction) =
    @ccall library.pcrem_reduction_destroy(
        reduction::Ptr{Ptr{pcrem_reduction}},
    )::Cvoid

pcrem_select(dataset, mechanism, methods, options, selection) =
    @ccall gc_safe=true library.pcrem_select(
        dataset::Ptr{pcrem_dataset},
        mechanism::Ptr{pcrem_mechanism},
        methods::Cstring,
        options::Ptr{pcrem_options},
        selection::Ptr{Ptr{pcrem_selection}},
    )::pcrem_status

pcrem_select_by_ranking(dataset, mechanism, ranking, options, selection) =
    @ccall gc_safe=true library.pcrem_select_by_ranking(
        dataset::Ptr{pcrem_dataset},
        mechanism::Ptr{pcrem_mechanism},
        ranking::Ptr{pcrem_table},
        options::Ptr{pcrem_options},
        selection::Ptr{Ptr{pcrem_selection}},
    )::pcrem_status

pcrem_selection_join(n_selections, selections, joined) =
    @ccall gc_safe=true library.pcrem_selection_join(
        n_selections::Int64,
        selections::Ptr{Ptr{pcrem_selection}},
        joined::Ptr{Ptr{pcrem_selection}},
    )::pcrem_status

pcrem_selection_table(selection, name, table) =
    @ccall gc_safe=true library.pcrem_selection_table(
        selection::Ptr{pcrem_selection},
        name::Cstring,
        table::Ptr{Ptr{pcrem_table}},
    )::pcrem_status

pcrem_selection_row_count(selection) =
    @ccall library.pcrem_selection_row_count(
        selection::Ptr{pcrem_selection},
    )::Int64

pcrem_selection_species_count(selection, row) =
    @ccall library.pcrem_selection_species_count(
        selection::Ptr{pcrem_selection},
        row::Int64,
    )::Int64

pcrem_selection_species_name(selection, row, species) =
    @ccall library.pcrem_selection_species_name(
        selection::Ptr{pcrem_selection},
        row::Int64,
        species::Int64,
    )::Cstring

pcrem_selection_variables(selection, row) =
    @ccall library.pcrem_selection_variables(
        selection::Ptr{pcrem_selection},
        row::Int64,
    )::Cstring

pcrem_selection_report(selection, html) =
    @ccall gc_safe=true library.pcrem_selection_report(
        selection::Ptr{pcrem_selection},
        html::Ptr{Ptr{pcrem_buffer}},
    )::pcrem_status

pcrem_selection_save(selection, directory) =
    @ccall gc_safe=true library.pcrem_selection_save(
        selection::Ptr{pcrem_selection},
        directory::Cstring,
    )::pcrem_status

pcrem_selection_destroy(selection) =
    @ccall library.pcrem_selection_destroy(
        selection::Ptr{Ptr{pcrem_selection}},
    )::Cvoid

pcrem_sensitivity_compute(ensemble, dataset, options, sensitivity) =
    @ccall gc_safe=true library.pcrem_sensitivity_compute(
        ensemble::Ptr{pcrem_ensemble},
        dataset::Ptr{pcrem_dataset},
        options::Ptr{pcrem_options},
        sensitivity::Ptr{Ptr{pcrem_sensitivity}},
    )::pcrem_status

pcrem_sensitivity_matrix(sensitivity, table) =
    @ccall gc_safe=true library.pcrem_sensitivity_matrix(
        sensitivity::Ptr{pcrem_sensitivity},
        table::Ptr{Ptr{pcrem_table}},
    )::pcrem_status

pcrem_sensitivity_ranking(sensitivity, table) =
    @ccall gc_safe=true library.pcrem_sensitivity_ranking(
        sensitivity::Ptr{pcrem_sensitivity},
        table::Ptr{Ptr{pcrem_table}},
    )::pcrem_status

pcrem_sensitivity_stability(n_runs, runs, table) =
    @ccall gc_safe=true library.pcrem_sensitivity_stability(
        n_runs::Int64,
        runs::Ptr{Ptr{pcrem_sensitivity}},
        table::Ptr{Ptr{pcrem_table}},
    )::pcrem_status

pcrem_sensitivity_destroy(sensitivity) =
    @ccall library.pcrem_sensitivity_destroy(
        sensitivity::Ptr{Ptr{pcrem_sensitivity}},
    )::Cvoid

pcrem_skeleton_find(dataset, mechanism, options, skeleton) =
    @ccall gc_safe=true library.pcrem_skeleton_find(
        dataset::Ptr{pcrem_dataset},
        mechanism::Ptr{pcrem_mechanism},
        options::Ptr{pcrem_options},
        skeleton::Ptr{Ptr{pcrem_skeleton}},
    )::pcrem_status

pcrem_skeleton_mechanism(skeleton, mechanism) =
    @ccall gc_safe=true library.pcrem_skeleton_mechanism(
        skeleton::Ptr{pcrem_skeleton},
        mechanism::Ptr{Ptr{pcrem_mechanism}},
    )::pcrem_status

pcrem_skeleton_table(skeleton, name, table) =
    @ccall gc_safe=true library.pcrem_skeleton_table(
        skeleton::Ptr{pcrem_skeleton},
        name::Cstring,
        table::Ptr{Ptr{pcrem_table}},
    )::pcrem_status

pcrem_skeleton_save(skeleton, directory) =
    @ccall gc_safe=true library.pcrem_skeleton_save(
        skeleton::Ptr{pcrem_skeleton},
        directory::Cstring,
    )::pcrem_status

pcrem_skeleton_destroy(skeleton) =
    @ccall library.pcrem_skeleton_destroy(
        skeleton::Ptr{Ptr{pcrem_skeleton}},
    )::Cvoid

pcrem_table_create(n_rows, n_columns, names, numbers, texts, table) =
    @ccall gc_safe=true library.pcrem_table_create(
        n_rows::Int64,
        n_columns::Int64,
        names::Ptr{Cstring},
        numbers::Ptr{Cdouble},
        texts::Ptr{Cstring},
        table::Ptr{Ptr{pcrem_table}},
    )::pcrem_status

pcrem_table_row_count(table) =
    @ccall library.pcrem_table_row_count(
        table::Ptr{pcrem_table},
    )::Int64

pcrem_table_column_count(table) =
    @ccall library.pcrem_table_column_count(
        table::Ptr{pcrem_table},
    )::Int64

pcrem_table_column_name(table, column) =
    @ccall library.pcrem_table_column_name(
        table::Ptr{pcrem_table},
        column::Int64,
    )::Cstring

pcrem_table_find_column(table, name) =
    @ccall library.pcrem_table_find_column(
        table::Ptr{pcrem_table},
        name::Cstring,
    )::Int64

pcrem_table_column_is_text(table, column) =
    @ccall library.pcrem_table_column_is_text(
        table::Ptr{pcrem_table},
        column::Int64,
    )::Int64

pcrem_table_number(table, row, column) =
    @ccall library.pcrem_table_number(
        table::Ptr{pcrem_table},
        row::Int64,
        column::Int64,
    )::Cdouble

pcrem_table_text(table, row, column) =
    @ccall library.pcrem_table_text(
        table::Ptr{pcrem_table},
        row::Int64,
        column::Int64,
    )::Cstring

pcrem_table_read_column(table, column, numbers, texts) =
    @ccall gc_safe=true library.pcrem_table_read_column(
        table::Ptr{pcrem_table},
        column::Int64,
        numbers::Ptr{Cdouble},
        texts::Ptr{Cstring},
    )::pcrem_status

pcrem_table_save(table, path) =
    @ccall gc_safe=true library.pcrem_table_save(
        table::Ptr{pcrem_table},
        path::Cstring,
    )::pcrem_status

pcrem_table_destroy(table) =
    @ccall library.pcrem_table_destroy(
        table::Ptr{Ptr{pcrem_table}},
    )::Cvoid

pcrem_topology_load(path, topology) =
    @ccall gc_safe=true library.pcrem_topology_load(
        path::Cstring,
        topology::Ptr{Ptr{pcrem_topology}},
    )::pcrem_status

pcrem_topology_parse(text, topology) =
    @ccall gc_safe=true library.pcrem_topology_parse(
        text::Cstring,
        topology::Ptr{Ptr{pcrem_topology}},
    )::pcrem_status

pcrem_topology_from_mechanism(mechanism, topology) =
    @ccall gc_safe=true library.pcrem_topology_from_mechanism(
        mechanism::Ptr{pcrem_mechanism},
        topology::Ptr{Ptr{pcrem_topology}},
    )::pcrem_status

pcrem_topology_classify(topology, candidate, table) =
    @ccall gc_safe=true library.pcrem_topology_classify(
        topology::Ptr{pcrem_topology},
        candidate::Ptr{pcrem_candidate},
        table::Ptr{Ptr{pcrem_table}},
    )::pcrem_status

pcrem_topology_destroy(topology) =
    @ccall library.pcrem_topology_destroy(
        topology::Ptr{Ptr{pcrem_topology}},
    )::Cvoid

pcrem_workspace_create(model, outputs, workspace) =
    @ccall gc_safe=true library.pcrem_workspace_create(
        model::Ptr{pcrem_model},
        outputs::Cstring,
        workspace::Ptr{Ptr{pcrem_workspace}},
    )::pcrem_status

pcrem_workspace_output_count(workspace) =
    @ccall library.pcrem_workspace_output_count(
        workspace::Ptr{pcrem_workspace},
    )::Int64

pcrem_workspace_output_name(workspace, output) =
    @ccall library.pcrem_workspace_output_name(
        workspace::Ptr{pcrem_workspace},
        output::Int64,
    )::Cstring

pcrem_workspace_evaluate(workspace, n_cells, type, scores, scores_row_stride, scores_column_stride, pressure, pressure_stride, values, values_row_stride, values_column_stride, distance, flags) =
    @ccall gc_safe=true library.pcrem_workspace_evaluate(
        workspace::Ptr{pcrem_workspace},
        n_cells::Int64,
        type::pcrem_type,
        scores::Ptr{Cvoid},
        scores_row_stride::Int64,
        scores_column_stride::Int64,
        pressure::Ptr{Cvoid},
        pressure_stride::Int64,
        values::Ptr{Cvoid},
        values_row_stride::Int64,
        values_column_stride::Int64,
        distance::Ptr{Cvoid},
        flags::Ptr{Int32},
    )::pcrem_status

pcrem_workspace_evaluate_states(workspace, n_cells, type, states, states_row_stride, states_column_stride, pressure, pressure_stride, values, values_row_stride, values_column_stride, distance, flags) =
    @ccall gc_safe=true library.pcrem_workspace_evaluate_states(
        workspace::Ptr{pcrem_workspace},
        n_cells::Int64,
        type::pcrem_type,
        states::Ptr{Cvoid},
        states_row_stride::Int64,
        states_column_stride::Int64,
        pressure::Ptr{Cvoid},
        pressure_stride::Int64,
        values::Ptr{Cvoid},
        values_row_stride::Int64,
        values_column_stride::Int64,
        distance::Ptr{Cvoid},
        flags::Ptr{Int32},
    )::pcrem_status

pcrem_workspace_jacobian(workspace, n_cells, type, scores, scores_row_stride, scores_column_stride, pressure, pressure_stride, jacobian, jacobian_cell_stride, jacobian_output_stride, jacobian_pc_stride) =
    @ccall gc_safe=true library.pcrem_workspace_jacobian(
        workspace::Ptr{pcrem_workspace},
        n_cells::Int64,
        type::pcrem_type,
        scores::Ptr{Cvoid},
        scores_row_stride::Int64,
        scores_column_stride::Int64,
        pressure::Ptr{Cvoid},
        pressure_stride::Int64,
        jacobian::Ptr{Cvoid},
        jacobian_cell_stride::Int64,
        jacobian_output_stride::Int64,
        jacobian_pc_stride::Int64,
    )::pcrem_status

pcrem_workspace_destroy(workspace) =
    @ccall library.pcrem_workspace_destroy(
        workspace::Ptr{Ptr{pcrem_workspace}},
    )::Cvoid

end
