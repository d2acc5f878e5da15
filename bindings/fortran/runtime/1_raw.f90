! Generated from include/pcrem by `python3 -m bindings.generate`. Do not edit.

!> The C interface as it is, under its own names. Strings end in c_null_char, and an absent one is
!> null. Interfaces need no symbol until they are called, so this serves libpcrem_rt too.
module pcrem_raw
  use, intrinsic :: iso_c_binding
  implicit none

  enum, bind(c) ! pcrem_operation
    enumerator :: PCREM_OPERATION_SUM = 0
    enumerator :: PCREM_OPERATION_MINIMUM = 1
    enumerator :: PCREM_OPERATION_MAXIMUM = 2
  end enum

  enum, bind(c) ! pcrem_status
    enumerator :: PCREM_OK = 0
    enumerator :: PCREM_ERR_ARGUMENT = 1
    enumerator :: PCREM_ERR_MEMORY = 2
    enumerator :: PCREM_ERR_IO = 3
    enumerator :: PCREM_ERR_FORMAT = 4
    enumerator :: PCREM_ERR_DATA = 5
    enumerator :: PCREM_ERR_NUMERIC = 6
    enumerator :: PCREM_ERR_CANCELLED = 7
    enumerator :: PCREM_ERR_UNSUPPORTED = 8
  end enum

  enum, bind(c) ! pcrem_type
    enumerator :: PCREM_FLOAT64 = 0
    enumerator :: PCREM_FLOAT32 = 1
  end enum

  enum, bind(c) ! pcrem_rows
    enumerator :: PCREM_ROWS_ALL = 0
    enumerator :: PCREM_ROWS_TRAINING = 1
    enumerator :: PCREM_ROWS_VALIDATION = 2
    enumerator :: PCREM_ROWS_HELD_OUT = 3
  end enum

  enum, bind(c) ! pcrem_outcome
    enumerator :: PCREM_OUTCOME_ADVANCED = 0
    enumerator :: PCREM_OUTCOME_INVALID = 1
    enumerator :: PCREM_OUTCOME_STALLED = 2
  end enum

  enum, bind(c) ! pcrem_flag
    enumerator :: PCREM_FLAG_NOT_FINITE = 1
    enumerator :: PCREM_FLAG_OUTSIDE = 2
    enumerator :: PCREM_FLAG_PRESSURE = 4
  end enum

  abstract interface
    function pcrem_allreduce_fn(user, operation, count, values) bind(c)
      import
      type(c_ptr), value :: user
      integer(c_int), value :: operation
      integer(c_int64_t), value :: count
      type(c_ptr), value :: values
      integer(c_int) :: pcrem_allreduce_fn
    end function

    subroutine pcrem_release_fn(user) bind(c)
      import
      type(c_ptr), value :: user
    end subroutine

    function pcrem_progress_fn(user, stage, fraction) bind(c)
      import
      type(c_ptr), value :: user
      character(kind=c_char), intent(in), optional :: stage(*)
      real(c_double), value :: fraction
      integer(c_int) :: pcrem_progress_fn
    end function
  end interface

  interface
    pure function pcrem_buffer_data(buffer) bind(c)
      import
      type(c_ptr), value :: buffer
      type(c_ptr) :: pcrem_buffer_data
    end function

    pure function pcrem_buffer_size(buffer) bind(c)
      import
      type(c_ptr), value :: buffer
      integer(c_int64_t) :: pcrem_buffer_size
    end function

    subroutine pcrem_buffer_destroy(buffer) bind(c)
      import
      type(c_ptr), intent(inout) :: buffer
    end subroutine

    function pcrem_candidate_by_count(sensitivity, n_species, options, candidate) bind(c)
      import
      type(c_ptr), value :: sensitivity
      integer(c_int64_t), value :: n_species
      type(c_ptr), value :: options
      type(c_ptr), intent(inout) :: candidate
      integer(c_int) :: pcrem_candidate_by_count
    end function

    function pcrem_candidate_by_share(sensitivity, share, options, candidate) bind(c)
      import
      type(c_ptr), value :: sensitivity
      real(c_double), value :: share
      type(c_ptr), value :: options
      type(c_ptr), intent(inout) :: candidate
      integer(c_int) :: pcrem_candidate_by_share
    end function

    function pcrem_candidate_by_names(sensitivity, dropped, options, candidate) bind(c)
      import
      type(c_ptr), value :: sensitivity
      character(kind=c_char), intent(in), optional :: dropped(*)
      type(c_ptr), value :: options
      type(c_ptr), intent(inout) :: candidate
      integer(c_int) :: pcrem_candidate_by_names
    end function

    pure function pcrem_candidate_name(candidate) bind(c)
      import
      type(c_ptr), value :: candidate
      type(c_ptr) :: pcrem_candidate_name
    end function

    function pcrem_candidate_variables(candidate, table) bind(c)
      import
      type(c_ptr), value :: candidate
      type(c_ptr), intent(inout) :: table
      integer(c_int) :: pcrem_candidate_variables
    end function

    function pcrem_candidate_refit(candidate, dataset, options, ensemble) bind(c)
      import
      type(c_ptr), value :: candidate
      type(c_ptr), value :: dataset
      type(c_ptr), value :: options
      type(c_ptr), intent(inout) :: ensemble
      integer(c_int) :: pcrem_candidate_refit
    end function

    subroutine pcrem_candidate_destroy(candidate) bind(c)
      import
      type(c_ptr), intent(inout) :: candidate
    end subroutine

    function pcrem_closure_train(mechanism, dataset, options, closure) bind(c)
      import
      type(c_ptr), value :: mechanism
      type(c_ptr), value :: dataset
      type(c_ptr), value :: options
      type(c_ptr), intent(inout) :: closure
      integer(c_int) :: pcrem_closure_train
    end function

    function pcrem_closure_retrain(earlier, mechanism, dataset, flagged, options, closure) bind(c)
      import
      type(c_ptr), value :: earlier
      type(c_ptr), value :: mechanism
      type(c_ptr), value :: dataset
      type(c_ptr), value :: flagged
      type(c_ptr), value :: options
      type(c_ptr), intent(inout) :: closure
      integer(c_int) :: pcrem_closure_retrain
    end function

    function pcrem_closure_save(closure, path) bind(c)
      import
      type(c_ptr), value :: closure
      character(kind=c_char), intent(in), optional :: path(*)
      integer(c_int) :: pcrem_closure_save
    end function

    function pcrem_closure_load(path, closure) bind(c)
      import
      character(kind=c_char), intent(in), optional :: path(*)
      type(c_ptr), intent(inout) :: closure
      integer(c_int) :: pcrem_closure_load
    end function

    function pcrem_closure_load_memory(bytes, size, closure) bind(c)
      import
      type(c_ptr), value :: bytes
      integer(c_int64_t), value :: size
      type(c_ptr), intent(inout) :: closure
      integer(c_int) :: pcrem_closure_load_memory
    end function

    pure function pcrem_closure_retained_count(closure) bind(c)
      import
      type(c_ptr), value :: closure
      integer(c_int64_t) :: pcrem_closure_retained_count
    end function

    pure function pcrem_closure_species_count(closure) bind(c)
      import
      type(c_ptr), value :: closure
      integer(c_int64_t) :: pcrem_closure_species_count
    end function

    pure function pcrem_closure_species_name(closure, species) bind(c)
      import
      type(c_ptr), value :: closure
      integer(c_int64_t), value :: species
      type(c_ptr) :: pcrem_closure_species_name
    end function

    function pcrem_closure_range(closure, quantity, least, greatest) bind(c)
      import
      type(c_ptr), value :: closure
      character(kind=c_char), intent(in), optional :: quantity(*)
      type(c_ptr), value :: least
      type(c_ptr), value :: greatest
      integer(c_int) :: pcrem_closure_range
    end function

    function pcrem_closure_describe(closure, table) bind(c)
      import
      type(c_ptr), value :: closure
      type(c_ptr), intent(inout) :: table
      integer(c_int) :: pcrem_closure_describe
    end function

    function pcrem_closure_fold(closure, n_cells, type, whole, whole_row_stride, &
        whole_column_stride, fractions, fractions_row_stride, fractions_column_stride) bind(c)
      import
      type(c_ptr), value :: closure
      integer(c_int64_t), value :: n_cells
      integer(c_int), value :: type
      type(c_ptr), value :: whole
      integer(c_int64_t), value :: whole_row_stride
      integer(c_int64_t), value :: whole_column_stride
      type(c_ptr), value :: fractions
      integer(c_int64_t), value :: fractions_row_stride
      integer(c_int64_t), value :: fractions_column_stride
      integer(c_int) :: pcrem_closure_fold
    end function

    subroutine pcrem_closure_destroy(closure) bind(c)
      import
      type(c_ptr), intent(inout) :: closure
    end subroutine

    function pcrem_closure_workspace_create(closure, workspace) bind(c)
      import
      type(c_ptr), value :: closure
      type(c_ptr), intent(inout) :: workspace
      integer(c_int) :: pcrem_closure_workspace_create
    end function

    function pcrem_closure_advance(workspace, n_cells, type, step, step_stride, temperature, &
        temperature_stride, pressure, pressure_stride, fractions, fractions_row_stride, &
        fractions_column_stride, chemical_time, flags) bind(c)
      import
      type(c_ptr), value :: workspace
      integer(c_int64_t), value :: n_cells
      integer(c_int), value :: type
      type(c_ptr), value :: step
      integer(c_int64_t), value :: step_stride
      type(c_ptr), value :: temperature
      integer(c_int64_t), value :: temperature_stride
      type(c_ptr), value :: pressure
      integer(c_int64_t), value :: pressure_stride
      type(c_ptr), value :: fractions
      integer(c_int64_t), value :: fractions_row_stride
      integer(c_int64_t), value :: fractions_column_stride
      type(c_ptr), value :: chemical_time
      type(c_ptr), value :: flags
      integer(c_int) :: pcrem_closure_advance
    end function

    function pcrem_closure_retrieve(workspace, n_cells, type, temperature, temperature_stride, &
        pressure, pressure_stride, fractions, fractions_row_stride, fractions_column_stride, &
        whole, whole_row_stride, whole_column_stride) bind(c)
      import
      type(c_ptr), value :: workspace
      integer(c_int64_t), value :: n_cells
      integer(c_int), value :: type
      type(c_ptr), value :: temperature
      integer(c_int64_t), value :: temperature_stride
      type(c_ptr), value :: pressure
      integer(c_int64_t), value :: pressure_stride
      type(c_ptr), value :: fractions
      integer(c_int64_t), value :: fractions_row_stride
      integer(c_int64_t), value :: fractions_column_stride
      type(c_ptr), value :: whole
      integer(c_int64_t), value :: whole_row_stride
      integer(c_int64_t), value :: whole_column_stride
      integer(c_int) :: pcrem_closure_retrieve
    end function

    subroutine pcrem_closure_workspace_destroy(workspace) bind(c)
      import
      type(c_ptr), intent(inout) :: workspace
    end subroutine

    function pcrem_options_set_collective(options, rank, size, allreduce, user) bind(c)
      import
      type(c_ptr), value :: options
      integer(c_int64_t), value :: rank
      integer(c_int64_t), value :: size
      type(c_funptr), value :: allreduce
      type(c_ptr), value :: user
      integer(c_int) :: pcrem_options_set_collective
    end function

    function pcrem_collective_agree(options, status) bind(c)
      import
      type(c_ptr), value :: options
      integer(c_int), value :: status
      integer(c_int) :: pcrem_collective_agree
    end function

    pure function pcrem_version() bind(c)
      import
      type(c_ptr) :: pcrem_version
    end function

    pure function pcrem_last_error() bind(c)
      import
      type(c_ptr) :: pcrem_last_error
    end function

    pure function pcrem_simd() bind(c)
      import
      type(c_ptr) :: pcrem_simd
    end function

    function pcrem_dataset_create(dataset) bind(c)
      import
      type(c_ptr), intent(inout) :: dataset
      integer(c_int) :: pcrem_dataset_create
    end function

    function pcrem_dataset_borrow(dataset, name, n_rows, type, values, stride, release, user) &
        bind(c)
      import
      type(c_ptr), value :: dataset
      character(kind=c_char), intent(in), optional :: name(*)
      integer(c_int64_t), value :: n_rows
      integer(c_int), value :: type
      type(c_ptr), value :: values
      integer(c_int64_t), value :: stride
      type(c_funptr), value :: release
      type(c_ptr), value :: user
      integer(c_int) :: pcrem_dataset_borrow
    end function

    function pcrem_dataset_append(dataset, snapshot) bind(c)
      import
      type(c_ptr), value :: dataset
      type(c_ptr), value :: snapshot
      integer(c_int) :: pcrem_dataset_append
    end function

    function pcrem_dataset_load(path, options, dataset) bind(c)
      import
      character(kind=c_char), intent(in), optional :: path(*)
      type(c_ptr), value :: options
      type(c_ptr), intent(inout) :: dataset
      integer(c_int) :: pcrem_dataset_load
    end function

    function pcrem_dataset_load_many(n_paths, paths, options, dataset) bind(c)
      import
      integer(c_int64_t), value :: n_paths
      type(c_ptr), intent(in) :: paths(*)
      type(c_ptr), value :: options
      type(c_ptr), intent(inout) :: dataset
      integer(c_int) :: pcrem_dataset_load_many
    end function

    function pcrem_dataset_interpret(dataset, options, view) bind(c)
      import
      type(c_ptr), value :: dataset
      type(c_ptr), value :: options
      type(c_ptr), intent(inout) :: view
      integer(c_int) :: pcrem_dataset_interpret
    end function

    function pcrem_dataset_save(dataset, path) bind(c)
      import
      type(c_ptr), value :: dataset
      character(kind=c_char), intent(in), optional :: path(*)
      integer(c_int) :: pcrem_dataset_save
    end function

    pure function pcrem_dataset_row_count(dataset) bind(c)
      import
      type(c_ptr), value :: dataset
      integer(c_int64_t) :: pcrem_dataset_row_count
    end function

    pure function pcrem_dataset_column_count(dataset) bind(c)
      import
      type(c_ptr), value :: dataset
      integer(c_int64_t) :: pcrem_dataset_column_count
    end function

    pure function pcrem_dataset_column_name(dataset, column) bind(c)
      import
      type(c_ptr), value :: dataset
      integer(c_int64_t), value :: column
      type(c_ptr) :: pcrem_dataset_column_name
    end function

    function pcrem_dataset_read(dataset, name, first, n_rows, type, values, stride) bind(c)
      import
      type(c_ptr), value :: dataset
      character(kind=c_char), intent(in), optional :: name(*)
      integer(c_int64_t), value :: first
      integer(c_int64_t), value :: n_rows
      integer(c_int), value :: type
      type(c_ptr), value :: values
      integer(c_int64_t), value :: stride
      integer(c_int) :: pcrem_dataset_read
    end function

    function pcrem_dataset_read_rows(dataset, first, n_rows, type, values, row_stride, &
        column_stride) bind(c)
      import
      type(c_ptr), value :: dataset
      integer(c_int64_t), value :: first
      integer(c_int64_t), value :: n_rows
      integer(c_int), value :: type
      type(c_ptr), value :: values
      integer(c_int64_t), value :: row_stride
      integer(c_int64_t), value :: column_stride
      integer(c_int) :: pcrem_dataset_read_rows
    end function

    function pcrem_dataset_summary(dataset, options, table) bind(c)
      import
      type(c_ptr), value :: dataset
      type(c_ptr), value :: options
      type(c_ptr), intent(inout) :: table
      integer(c_int) :: pcrem_dataset_summary
    end function

    function pcrem_dataset_notes(dataset, table) bind(c)
      import
      type(c_ptr), value :: dataset
      type(c_ptr), intent(inout) :: table
      integer(c_int) :: pcrem_dataset_notes
    end function

    function pcrem_dataset_select(dataset, n_names, names, view) bind(c)
      import
      type(c_ptr), value :: dataset
      integer(c_int64_t), value :: n_names
      type(c_ptr), intent(in) :: names(*)
      type(c_ptr), intent(inout) :: view
      integer(c_int) :: pcrem_dataset_select
    end function

    function pcrem_dataset_slice(dataset, first, n_rows, view) bind(c)
      import
      type(c_ptr), value :: dataset
      integer(c_int64_t), value :: first
      integer(c_int64_t), value :: n_rows
      type(c_ptr), intent(inout) :: view
      integer(c_int) :: pcrem_dataset_slice
    end function

    function pcrem_dataset_filter(dataset, name, minimum, maximum, view) bind(c)
      import
      type(c_ptr), value :: dataset
      character(kind=c_char), intent(in), optional :: name(*)
      real(c_double), value :: minimum
      real(c_double), value :: maximum
      type(c_ptr), intent(inout) :: view
      integer(c_int) :: pcrem_dataset_filter
    end function

    function pcrem_dataset_sample(dataset, n_rows, seed, view) bind(c)
      import
      type(c_ptr), value :: dataset
      integer(c_int64_t), value :: n_rows
      integer(c_int64_t), value :: seed
      type(c_ptr), intent(inout) :: view
      integer(c_int) :: pcrem_dataset_sample
    end function

    function pcrem_dataset_split(dataset, options, rows, view) bind(c)
      import
      type(c_ptr), value :: dataset
      type(c_ptr), value :: options
      integer(c_int), value :: rows
      type(c_ptr), intent(inout) :: view
      integer(c_int) :: pcrem_dataset_split
    end function

    subroutine pcrem_dataset_destroy(dataset) bind(c)
      import
      type(c_ptr), intent(inout) :: dataset
    end subroutine

    function pcrem_ensemble_train(dataset, pca, options, ensemble) bind(c)
      import
      type(c_ptr), value :: dataset
      type(c_ptr), value :: pca
      type(c_ptr), value :: options
      type(c_ptr), intent(inout) :: ensemble
      integer(c_int) :: pcrem_ensemble_train
    end function

    function pcrem_ensemble_import(dataset, pca, n_networks, networks, n_targets, targets, &
        options, ensemble) bind(c)
      import
      type(c_ptr), value :: dataset
      type(c_ptr), value :: pca
      integer(c_int64_t), value :: n_networks
      type(c_ptr), intent(in) :: networks(*)
      integer(c_int64_t), value :: n_targets
      type(c_ptr), intent(in) :: targets(*)
      type(c_ptr), value :: options
      type(c_ptr), intent(inout) :: ensemble
      integer(c_int) :: pcrem_ensemble_import
    end function

    function pcrem_ensemble_pca(ensemble, pca) bind(c)
      import
      type(c_ptr), value :: ensemble
      type(c_ptr), intent(inout) :: pca
      integer(c_int) :: pcrem_ensemble_pca
    end function

    function pcrem_ensemble_targets(ensemble, table) bind(c)
      import
      type(c_ptr), value :: ensemble
      type(c_ptr), intent(inout) :: table
      integer(c_int) :: pcrem_ensemble_targets
    end function

    function pcrem_ensemble_history(ensemble, table) bind(c)
      import
      type(c_ptr), value :: ensemble
      type(c_ptr), intent(inout) :: table
      integer(c_int) :: pcrem_ensemble_history
    end function

    function pcrem_ensemble_rows(ensemble, dataset, rows, view) bind(c)
      import
      type(c_ptr), value :: ensemble
      type(c_ptr), value :: dataset
      integer(c_int), value :: rows
      type(c_ptr), intent(inout) :: view
      integer(c_int) :: pcrem_ensemble_rows
    end function

    function pcrem_ensemble_score(ensemble, dataset, rows, options, table) bind(c)
      import
      type(c_ptr), value :: ensemble
      type(c_ptr), value :: dataset
      integer(c_int), value :: rows
      type(c_ptr), value :: options
      type(c_ptr), intent(inout) :: table
      integer(c_int) :: pcrem_ensemble_score
    end function

    function pcrem_ensemble_predict(ensemble, dataset, options, predicted) bind(c)
      import
      type(c_ptr), value :: ensemble
      type(c_ptr), value :: dataset
      type(c_ptr), value :: options
      type(c_ptr), intent(inout) :: predicted
      integer(c_int) :: pcrem_ensemble_predict
    end function

    function pcrem_ensemble_reference(ensemble, dataset, options, reference) bind(c)
      import
      type(c_ptr), value :: ensemble
      type(c_ptr), value :: dataset
      type(c_ptr), value :: options
      type(c_ptr), intent(inout) :: reference
      integer(c_int) :: pcrem_ensemble_reference
    end function

    subroutine pcrem_ensemble_destroy(ensemble) bind(c)
      import
      type(c_ptr), intent(inout) :: ensemble
    end subroutine

    function pcrem_dataset_save_fields(dataset, path, options) bind(c)
      import
      type(c_ptr), value :: dataset
      character(kind=c_char), intent(in), optional :: path(*)
      type(c_ptr), value :: options
      integer(c_int) :: pcrem_dataset_save_fields
    end function

    function pcrem_ensemble_save_fields(ensemble, dataset, path, options) bind(c)
      import
      type(c_ptr), value :: ensemble
      type(c_ptr), value :: dataset
      character(kind=c_char), intent(in), optional :: path(*)
      type(c_ptr), value :: options
      integer(c_int) :: pcrem_ensemble_save_fields
    end function

    function pcrem_hybrid_train(dataset, mechanism, options, hybrid) bind(c)
      import
      type(c_ptr), value :: dataset
      type(c_ptr), value :: mechanism
      type(c_ptr), value :: options
      type(c_ptr), intent(inout) :: hybrid
      integer(c_int) :: pcrem_hybrid_train
    end function

    function pcrem_hybrid_table(hybrid, name, table) bind(c)
      import
      type(c_ptr), value :: hybrid
      character(kind=c_char), intent(in), optional :: name(*)
      type(c_ptr), intent(inout) :: table
      integer(c_int) :: pcrem_hybrid_table
    end function

    function pcrem_hybrid_save(hybrid, path) bind(c)
      import
      type(c_ptr), value :: hybrid
      character(kind=c_char), intent(in), optional :: path(*)
      integer(c_int) :: pcrem_hybrid_save
    end function

    function pcrem_hybrid_load(path, hybrid) bind(c)
      import
      character(kind=c_char), intent(in), optional :: path(*)
      type(c_ptr), intent(inout) :: hybrid
      integer(c_int) :: pcrem_hybrid_load
    end function

    subroutine pcrem_hybrid_destroy(hybrid) bind(c)
      import
      type(c_ptr), intent(inout) :: hybrid
    end subroutine

    function pcrem_hybrid_ignite(hybrid, detailed, options, ignition) bind(c)
      import
      type(c_ptr), value :: hybrid
      type(c_ptr), value :: detailed
      type(c_ptr), value :: options
      type(c_ptr), intent(inout) :: ignition
      integer(c_int) :: pcrem_hybrid_ignite
    end function

    function pcrem_ignition_cases(ignition, table) bind(c)
      import
      type(c_ptr), value :: ignition
      type(c_ptr), intent(inout) :: table
      integer(c_int) :: pcrem_ignition_cases
    end function

    function pcrem_ignition_dataset(ignition, dataset) bind(c)
      import
      type(c_ptr), value :: ignition
      type(c_ptr), intent(inout) :: dataset
      integer(c_int) :: pcrem_ignition_dataset
    end function

    function pcrem_ignition_save(ignition, directory) bind(c)
      import
      type(c_ptr), value :: ignition
      character(kind=c_char), intent(in), optional :: directory(*)
      integer(c_int) :: pcrem_ignition_save
    end function

    subroutine pcrem_ignition_destroy(ignition) bind(c)
      import
      type(c_ptr), intent(inout) :: ignition
    end subroutine

    function pcrem_integrator_create(mechanism, options, integrator) bind(c)
      import
      type(c_ptr), value :: mechanism
      type(c_ptr), value :: options
      type(c_ptr), intent(inout) :: integrator
      integer(c_int) :: pcrem_integrator_create
    end function

    function pcrem_integrator_advance(integrator, n_cells, type, step, step_stride, temperature, &
        temperature_stride, pressure, pressure_stride, fractions, fractions_row_stride, &
        fractions_column_stride, outcomes) bind(c)
      import
      type(c_ptr), value :: integrator
      integer(c_int64_t), value :: n_cells
      integer(c_int), value :: type
      type(c_ptr), value :: step
      integer(c_int64_t), value :: step_stride
      type(c_ptr), value :: temperature
      integer(c_int64_t), value :: temperature_stride
      type(c_ptr), value :: pressure
      integer(c_int64_t), value :: pressure_stride
      type(c_ptr), value :: fractions
      integer(c_int64_t), value :: fractions_row_stride
      integer(c_int64_t), value :: fractions_column_stride
      type(c_ptr), value :: outcomes
      integer(c_int) :: pcrem_integrator_advance
    end function

    subroutine pcrem_integrator_destroy(integrator) bind(c)
      import
      type(c_ptr), intent(inout) :: integrator
    end subroutine

    function pcrem_kinetics_create(mechanism, outputs, kinetics) bind(c)
      import
      type(c_ptr), value :: mechanism
      character(kind=c_char), intent(in), optional :: outputs(*)
      type(c_ptr), intent(inout) :: kinetics
      integer(c_int) :: pcrem_kinetics_create
    end function

    pure function pcrem_kinetics_output_count(kinetics) bind(c)
      import
      type(c_ptr), value :: kinetics
      integer(c_int64_t) :: pcrem_kinetics_output_count
    end function

    pure function pcrem_kinetics_output_name(kinetics, output) bind(c)
      import
      type(c_ptr), value :: kinetics
      integer(c_int64_t), value :: output
      type(c_ptr) :: pcrem_kinetics_output_name
    end function

    function pcrem_kinetics_evaluate(kinetics, n_cells, type, temperature, temperature_stride, &
        pressure, pressure_stride, fractions, fractions_row_stride, fractions_column_stride, &
        values, values_row_stride, values_column_stride) bind(c)
      import
      type(c_ptr), value :: kinetics
      integer(c_int64_t), value :: n_cells
      integer(c_int), value :: type
      type(c_ptr), value :: temperature
      integer(c_int64_t), value :: temperature_stride
      type(c_ptr), value :: pressure
      integer(c_int64_t), value :: pressure_stride
      type(c_ptr), value :: fractions
      integer(c_int64_t), value :: fractions_row_stride
      integer(c_int64_t), value :: fractions_column_stride
      type(c_ptr), value :: values
      integer(c_int64_t), value :: values_row_stride
      integer(c_int64_t), value :: values_column_stride
      integer(c_int) :: pcrem_kinetics_evaluate
    end function

    function pcrem_kinetics_fill(mechanism, dataset, options, filled) bind(c)
      import
      type(c_ptr), value :: mechanism
      type(c_ptr), value :: dataset
      type(c_ptr), value :: options
      type(c_ptr), intent(inout) :: filled
      integer(c_int) :: pcrem_kinetics_fill
    end function

    subroutine pcrem_kinetics_destroy(kinetics) bind(c)
      import
      type(c_ptr), intent(inout) :: kinetics
    end subroutine

    function pcrem_manifold_cost(dataset, options, cost, targets, curves) bind(c)
      import
      type(c_ptr), value :: dataset
      type(c_ptr), value :: options
      type(c_ptr), value :: cost
      type(c_ptr), intent(inout) :: targets
      type(c_ptr), intent(inout) :: curves
      integer(c_int) :: pcrem_manifold_cost
    end function

    function pcrem_mechanism_load(path, options, mechanism) bind(c)
      import
      character(kind=c_char), intent(in), optional :: path(*)
      type(c_ptr), value :: options
      type(c_ptr), intent(inout) :: mechanism
      integer(c_int) :: pcrem_mechanism_load
    end function

    function pcrem_mechanism_save(mechanism, path, options) bind(c)
      import
      type(c_ptr), value :: mechanism
      character(kind=c_char), intent(in), optional :: path(*)
      type(c_ptr), value :: options
      integer(c_int) :: pcrem_mechanism_save
    end function

    function pcrem_mechanism_restrict(mechanism, n_names, names, restricted) bind(c)
      import
      type(c_ptr), value :: mechanism
      integer(c_int64_t), value :: n_names
      type(c_ptr), intent(in) :: names(*)
      type(c_ptr), intent(inout) :: restricted
      integer(c_int) :: pcrem_mechanism_restrict
    end function

    pure function pcrem_mechanism_species_count(mechanism) bind(c)
      import
      type(c_ptr), value :: mechanism
      integer(c_int64_t) :: pcrem_mechanism_species_count
    end function

    pure function pcrem_mechanism_species_name(mechanism, species) bind(c)
      import
      type(c_ptr), value :: mechanism
      integer(c_int64_t), value :: species
      type(c_ptr) :: pcrem_mechanism_species_name
    end function

    pure function pcrem_mechanism_find_species(mechanism, name) bind(c)
      import
      type(c_ptr), value :: mechanism
      character(kind=c_char), intent(in), optional :: name(*)
      integer(c_int64_t) :: pcrem_mechanism_find_species
    end function

    function pcrem_mechanism_species(mechanism, table) bind(c)
      import
      type(c_ptr), value :: mechanism
      type(c_ptr), intent(inout) :: table
      integer(c_int) :: pcrem_mechanism_species
    end function

    pure function pcrem_mechanism_reaction_count(mechanism) bind(c)
      import
      type(c_ptr), value :: mechanism
      integer(c_int64_t) :: pcrem_mechanism_reaction_count
    end function

    pure function pcrem_mechanism_equation(mechanism, reaction) bind(c)
      import
      type(c_ptr), value :: mechanism
      integer(c_int64_t), value :: reaction
      type(c_ptr) :: pcrem_mechanism_equation
    end function

    subroutine pcrem_mechanism_destroy(mechanism) bind(c)
      import
      type(c_ptr), intent(inout) :: mechanism
    end subroutine

    function pcrem_model_create(ensemble, model) bind(c)
      import
      type(c_ptr), value :: ensemble
      type(c_ptr), intent(inout) :: model
      integer(c_int) :: pcrem_model_create
    end function

    function pcrem_model_load(path, model) bind(c)
      import
      character(kind=c_char), intent(in), optional :: path(*)
      type(c_ptr), intent(inout) :: model
      integer(c_int) :: pcrem_model_load
    end function

    function pcrem_model_load_memory(bytes, size, model) bind(c)
      import
      type(c_ptr), value :: bytes
      integer(c_int64_t), value :: size
      type(c_ptr), intent(inout) :: model
      integer(c_int) :: pcrem_model_load_memory
    end function

    function pcrem_model_save(model, path) bind(c)
      import
      type(c_ptr), value :: model
      character(kind=c_char), intent(in), optional :: path(*)
      integer(c_int) :: pcrem_model_save
    end function

    function pcrem_model_save_memory(model, buffer) bind(c)
      import
      type(c_ptr), value :: model
      type(c_ptr), intent(inout) :: buffer
      integer(c_int) :: pcrem_model_save_memory
    end function

    function pcrem_model_pca(model, pca) bind(c)
      import
      type(c_ptr), value :: model
      type(c_ptr), intent(inout) :: pca
      integer(c_int) :: pcrem_model_pca
    end function

    function pcrem_model_ensemble(model, ensemble) bind(c)
      import
      type(c_ptr), value :: model
      type(c_ptr), intent(inout) :: ensemble
      integer(c_int) :: pcrem_model_ensemble
    end function

    pure function pcrem_model_pc_count(model) bind(c)
      import
      type(c_ptr), value :: model
      integer(c_int64_t) :: pcrem_model_pc_count
    end function

    pure function pcrem_model_target_count(model) bind(c)
      import
      type(c_ptr), value :: model
      integer(c_int64_t) :: pcrem_model_target_count
    end function

    pure function pcrem_model_target_name(model, target) bind(c)
      import
      type(c_ptr), value :: model
      integer(c_int64_t), value :: target
      type(c_ptr) :: pcrem_model_target_name
    end function

    function pcrem_model_pressure_range(model, minimum, maximum) bind(c)
      import
      type(c_ptr), value :: model
      type(c_ptr), value :: minimum
      type(c_ptr), value :: maximum
      integer(c_int) :: pcrem_model_pressure_range
    end function

    pure function pcrem_model_needs_pressure(model) bind(c)
      import
      type(c_ptr), value :: model
      integer(c_int64_t) :: pcrem_model_needs_pressure
    end function

    subroutine pcrem_model_destroy(model) bind(c)
      import
      type(c_ptr), intent(inout) :: model
    end subroutine

    function pcrem_network_create(n_inputs, network) bind(c)
      import
      integer(c_int64_t), value :: n_inputs
      type(c_ptr), intent(inout) :: network
      integer(c_int) :: pcrem_network_create
    end function

    function pcrem_network_add_layer(network, n_units, weights, weights_row_stride, &
        weights_column_stride, biases, activation) bind(c)
      import
      type(c_ptr), value :: network
      integer(c_int64_t), value :: n_units
      type(c_ptr), value :: weights
      integer(c_int64_t), value :: weights_row_stride
      integer(c_int64_t), value :: weights_column_stride
      type(c_ptr), value :: biases
      character(kind=c_char), intent(in), optional :: activation(*)
      integer(c_int) :: pcrem_network_add_layer
    end function

    subroutine pcrem_network_destroy(network) bind(c)
      import
      type(c_ptr), intent(inout) :: network
    end subroutine

    function pcrem_options_create(options) bind(c)
      import
      type(c_ptr), intent(inout) :: options
      integer(c_int) :: pcrem_options_create
    end function

    function pcrem_options_set(options, key, value) bind(c)
      import
      type(c_ptr), value :: options
      character(kind=c_char), intent(in), optional :: key(*)
      character(kind=c_char), intent(in), optional :: value(*)
      integer(c_int) :: pcrem_options_set
    end function

    function pcrem_options_set_progress(options, progress, user) bind(c)
      import
      type(c_ptr), value :: options
      type(c_funptr), value :: progress
      type(c_ptr), value :: user
      integer(c_int) :: pcrem_options_set_progress
    end function

    function pcrem_options_describe(table) bind(c)
      import
      type(c_ptr), intent(inout) :: table
      integer(c_int) :: pcrem_options_describe
    end function

    subroutine pcrem_options_destroy(options) bind(c)
      import
      type(c_ptr), intent(inout) :: options
    end subroutine

    function pcrem_pca_fit(dataset, options, pca) bind(c)
      import
      type(c_ptr), value :: dataset
      type(c_ptr), value :: options
      type(c_ptr), intent(inout) :: pca
      integer(c_int) :: pcrem_pca_fit
    end function

    pure function pcrem_pca_variable_count(pca) bind(c)
      import
      type(c_ptr), value :: pca
      integer(c_int64_t) :: pcrem_pca_variable_count
    end function

    pure function pcrem_pca_variable_name(pca, variable) bind(c)
      import
      type(c_ptr), value :: pca
      integer(c_int64_t), value :: variable
      type(c_ptr) :: pcrem_pca_variable_name
    end function

    pure function pcrem_pca_pc_count(pca) bind(c)
      import
      type(c_ptr), value :: pca
      integer(c_int64_t) :: pcrem_pca_pc_count
    end function

    function pcrem_pca_variance(pca, table) bind(c)
      import
      type(c_ptr), value :: pca
      type(c_ptr), intent(inout) :: table
      integer(c_int) :: pcrem_pca_variance
    end function

    function pcrem_pca_loadings(pca, table) bind(c)
      import
      type(c_ptr), value :: pca
      type(c_ptr), intent(inout) :: table
      integer(c_int) :: pcrem_pca_loadings
    end function

    function pcrem_pca_project(pca, n_cells, type, states, states_row_stride, &
        states_column_stride, scores, scores_row_stride, scores_column_stride) bind(c)
      import
      type(c_ptr), value :: pca
      integer(c_int64_t), value :: n_cells
      integer(c_int), value :: type
      type(c_ptr), value :: states
      integer(c_int64_t), value :: states_row_stride
      integer(c_int64_t), value :: states_column_stride
      type(c_ptr), value :: scores
      integer(c_int64_t), value :: scores_row_stride
      integer(c_int64_t), value :: scores_column_stride
      integer(c_int) :: pcrem_pca_project
    end function

    function pcrem_pca_invert(pca, n_cells, type, scores, scores_row_stride, scores_column_stride, &
        states, states_row_stride, states_column_stride) bind(c)
      import
      type(c_ptr), value :: pca
      integer(c_int64_t), value :: n_cells
      integer(c_int), value :: type
      type(c_ptr), value :: scores
      integer(c_int64_t), value :: scores_row_stride
      integer(c_int64_t), value :: scores_column_stride
      type(c_ptr), value :: states
      integer(c_int64_t), value :: states_row_stride
      integer(c_int64_t), value :: states_column_stride
      integer(c_int) :: pcrem_pca_invert
    end function

    function pcrem_pca_project_rates(pca, n_cells, type, rates, rates_row_stride, &
        rates_column_stride, pc_rates, pc_rates_row_stride, pc_rates_column_stride) bind(c)
      import
      type(c_ptr), value :: pca
      integer(c_int64_t), value :: n_cells
      integer(c_int), value :: type
      type(c_ptr), value :: rates
      integer(c_int64_t), value :: rates_row_stride
      integer(c_int64_t), value :: rates_column_stride
      type(c_ptr), value :: pc_rates
      integer(c_int64_t), value :: pc_rates_row_stride
      integer(c_int64_t), value :: pc_rates_column_stride
      integer(c_int) :: pcrem_pca_project_rates
    end function

    function pcrem_pca_project_diffusivities(pca, n_cells, type, diffusivities, &
        diffusivities_row_stride, diffusivities_column_stride, matrices, matrices_row_stride, &
        matrices_column_stride) bind(c)
      import
      type(c_ptr), value :: pca
      integer(c_int64_t), value :: n_cells
      integer(c_int), value :: type
      type(c_ptr), value :: diffusivities
      integer(c_int64_t), value :: diffusivities_row_stride
      integer(c_int64_t), value :: diffusivities_column_stride
      type(c_ptr), value :: matrices
      integer(c_int64_t), value :: matrices_row_stride
      integer(c_int64_t), value :: matrices_column_stride
      integer(c_int) :: pcrem_pca_project_diffusivities
    end function

    subroutine pcrem_pca_destroy(pca) bind(c)
      import
      type(c_ptr), intent(inout) :: pca
    end subroutine

    function pcrem_simulate(mechanism, reactors, options, simulation) bind(c)
      import
      type(c_ptr), value :: mechanism
      character(kind=c_char), intent(in), optional :: reactors(*)
      type(c_ptr), value :: options
      type(c_ptr), intent(inout) :: simulation
      integer(c_int) :: pcrem_simulate
    end function

    function pcrem_simulation_cases(simulation, table) bind(c)
      import
      type(c_ptr), value :: simulation
      type(c_ptr), intent(inout) :: table
      integer(c_int) :: pcrem_simulation_cases
    end function

    function pcrem_simulation_dataset(simulation, dataset) bind(c)
      import
      type(c_ptr), value :: simulation
      type(c_ptr), intent(inout) :: dataset
      integer(c_int) :: pcrem_simulation_dataset
    end function

    subroutine pcrem_simulation_destroy(simulation) bind(c)
      import
      type(c_ptr), intent(inout) :: simulation
    end subroutine

    function pcrem_reduce(dataset, options, reduction) bind(c)
      import
      type(c_ptr), value :: dataset
      type(c_ptr), value :: options
      type(c_ptr), intent(inout) :: reduction
      integer(c_int) :: pcrem_reduce
    end function

    function pcrem_reduction_table(reduction, name, table) bind(c)
      import
      type(c_ptr), value :: reduction
      character(kind=c_char), intent(in), optional :: name(*)
      type(c_ptr), intent(inout) :: table
      integer(c_int) :: pcrem_reduction_table
    end function

    function pcrem_reduction_model(reduction, name, model) bind(c)
      import
      type(c_ptr), value :: reduction
      character(kind=c_char), intent(in), optional :: name(*)
      type(c_ptr), intent(inout) :: model
      integer(c_int) :: pcrem_reduction_model
    end function

    function pcrem_reduction_report(reduction, html) bind(c)
      import
      type(c_ptr), value :: reduction
      type(c_ptr), intent(inout) :: html
      integer(c_int) :: pcrem_reduction_report
    end function

    function pcrem_reduction_save(reduction, directory) bind(c)
      import
      type(c_ptr), value :: reduction
      character(kind=c_char), intent(in), optional :: directory(*)
      integer(c_int) :: pcrem_reduction_save
    end function

    subroutine pcrem_reduction_destroy(reduction) bind(c)
      import
      type(c_ptr), intent(inout) :: reduction
    end subroutine

    function pcrem_select(dataset, mechanism, methods, options, selection) bind(c)
      import
      type(c_ptr), value :: dataset
      type(c_ptr), value :: mechanism
      character(kind=c_char), intent(in), optional :: methods(*)
      type(c_ptr), value :: options
      type(c_ptr), intent(inout) :: selection
      integer(c_int) :: pcrem_select
    end function

    function pcrem_select_by_ranking(dataset, mechanism, ranking, options, selection) bind(c)
      import
      type(c_ptr), value :: dataset
      type(c_ptr), value :: mechanism
      type(c_ptr), value :: ranking
      type(c_ptr), value :: options
      type(c_ptr), intent(inout) :: selection
      integer(c_int) :: pcrem_select_by_ranking
    end function

    function pcrem_selection_join(n_selections, selections, joined) bind(c)
      import
      integer(c_int64_t), value :: n_selections
      type(c_ptr), intent(in) :: selections(*)
      type(c_ptr), intent(inout) :: joined
      integer(c_int) :: pcrem_selection_join
    end function

    function pcrem_selection_table(selection, name, table) bind(c)
      import
      type(c_ptr), value :: selection
      character(kind=c_char), intent(in), optional :: name(*)
      type(c_ptr), intent(inout) :: table
      integer(c_int) :: pcrem_selection_table
    end function

    pure function pcrem_selection_row_count(selection) bind(c)
      import
      type(c_ptr), value :: selection
      integer(c_int64_t) :: pcrem_selection_row_count
    end function

    pure function pcrem_selection_species_count(selection, row) bind(c)
      import
      type(c_ptr), value :: selection
      integer(c_int64_t), value :: row
      integer(c_int64_t) :: pcrem_selection_species_count
    end function

    pure function pcrem_selection_species_name(selection, row, species) bind(c)
      import
      type(c_ptr), value :: selection
      integer(c_int64_t), value :: row
      integer(c_int64_t), value :: species
      type(c_ptr) :: pcrem_selection_species_name
    end function

    pure function pcrem_selection_variables(selection, row) bind(c)
      import
      type(c_ptr), value :: selection
      integer(c_int64_t), value :: row
      type(c_ptr) :: pcrem_selection_variables
    end function

    function pcrem_selection_report(selection, html) bind(c)
      import
      type(c_ptr), value :: selection
      type(c_ptr), intent(inout) :: html
      integer(c_int) :: pcrem_selection_report
    end function

    function pcrem_selection_save(selection, directory) bind(c)
      import
      type(c_ptr), value :: selection
      character(kind=c_char), intent(in), optional :: directory(*)
      integer(c_int) :: pcrem_selection_save
    end function

    subroutine pcrem_selection_destroy(selection) bind(c)
      import
      type(c_ptr), intent(inout) :: selection
    end subroutine

    function pcrem_sensitivity_compute(ensemble, dataset, options, sensitivity) bind(c)
      import
      type(c_ptr), value :: ensemble
      type(c_ptr), value :: dataset
      type(c_ptr), value :: options
      type(c_ptr), intent(inout) :: sensitivity
      integer(c_int) :: pcrem_sensitivity_compute
    end function

    function pcrem_sensitivity_matrix(sensitivity, table) bind(c)
      import
      type(c_ptr), value :: sensitivity
      type(c_ptr), intent(inout) :: table
      integer(c_int) :: pcrem_sensitivity_matrix
    end function

    function pcrem_sensitivity_ranking(sensitivity, table) bind(c)
      import
      type(c_ptr), value :: sensitivity
      type(c_ptr), intent(inout) :: table
      integer(c_int) :: pcrem_sensitivity_ranking
    end function

    function pcrem_sensitivity_stability(n_runs, runs, table) bind(c)
      import
      integer(c_int64_t), value :: n_runs
      type(c_ptr), intent(in) :: runs(*)
      type(c_ptr), intent(inout) :: table
      integer(c_int) :: pcrem_sensitivity_stability
    end function

    subroutine pcrem_sensitivity_destroy(sensitivity) bind(c)
      import
      type(c_ptr), intent(inout) :: sensitivity
    end subroutine

    function pcrem_skeleton_find(dataset, mechanism, options, skeleton) bind(c)
      import
      type(c_ptr), value :: dataset
      type(c_ptr), value :: mechanism
      type(c_ptr), value :: options
      type(c_ptr), intent(inout) :: skeleton
      integer(c_int) :: pcrem_skeleton_find
    end function

    function pcrem_skeleton_mechanism(skeleton, mechanism) bind(c)
      import
      type(c_ptr), value :: skeleton
      type(c_ptr), intent(inout) :: mechanism
      integer(c_int) :: pcrem_skeleton_mechanism
    end function

    function pcrem_skeleton_table(skeleton, name, table) bind(c)
      import
      type(c_ptr), value :: skeleton
      character(kind=c_char), intent(in), optional :: name(*)
      type(c_ptr), intent(inout) :: table
      integer(c_int) :: pcrem_skeleton_table
    end function

    function pcrem_skeleton_save(skeleton, directory) bind(c)
      import
      type(c_ptr), value :: skeleton
      character(kind=c_char), intent(in), optional :: directory(*)
      integer(c_int) :: pcrem_skeleton_save
    end function

    subroutine pcrem_skeleton_destroy(skeleton) bind(c)
      import
      type(c_ptr), intent(inout) :: skeleton
    end subroutine

    function pcrem_table_create(n_rows, n_columns, names, numbers, texts, table) bind(c)
      import
      integer(c_int64_t), value :: n_rows
      integer(c_int64_t), value :: n_columns
      type(c_ptr), intent(in) :: names(*)
      type(c_ptr), value :: numbers
      type(c_ptr), intent(in) :: texts(*)
      type(c_ptr), intent(inout) :: table
      integer(c_int) :: pcrem_table_create
    end function

    pure function pcrem_table_row_count(table) bind(c)
      import
      type(c_ptr), value :: table
      integer(c_int64_t) :: pcrem_table_row_count
    end function

    pure function pcrem_table_column_count(table) bind(c)
      import
      type(c_ptr), value :: table
      integer(c_int64_t) :: pcrem_table_column_count
    end function

    pure function pcrem_table_column_name(table, column) bind(c)
      import
      type(c_ptr), value :: table
      integer(c_int64_t), value :: column
      type(c_ptr) :: pcrem_table_column_name
    end function

    pure function pcrem_table_find_column(table, name) bind(c)
      import
      type(c_ptr), value :: table
      character(kind=c_char), intent(in), optional :: name(*)
      integer(c_int64_t) :: pcrem_table_find_column
    end function

    pure function pcrem_table_column_is_text(table, column) bind(c)
      import
      type(c_ptr), value :: table
      integer(c_int64_t), value :: column
      integer(c_int64_t) :: pcrem_table_column_is_text
    end function

    pure function pcrem_table_number(table, row, column) bind(c)
      import
      type(c_ptr), value :: table
      integer(c_int64_t), value :: row
      integer(c_int64_t), value :: column
      real(c_double) :: pcrem_table_number
    end function

    pure function pcrem_table_text(table, row, column) bind(c)
      import
      type(c_ptr), value :: table
      integer(c_int64_t), value :: row
      integer(c_int64_t), value :: column
      type(c_ptr) :: pcrem_table_text
    end function

    function pcrem_table_read_column(table, column, numbers, texts) bind(c)
      import
      type(c_ptr), value :: table
      integer(c_int64_t), value :: column
      type(c_ptr), value :: numbers
      type(c_ptr), intent(out) :: texts(*)
      integer(c_int) :: pcrem_table_read_column
    end function

    function pcrem_table_save(table, path) bind(c)
      import
      type(c_ptr), value :: table
      character(kind=c_char), intent(in), optional :: path(*)
      integer(c_int) :: pcrem_table_save
    end function

    subroutine pcrem_table_destroy(table) bind(c)
      import
      type(c_ptr), intent(inout) :: table
    end subroutine

    function pcrem_topology_load(path, topology) bind(c)
      import
      character(kind=c_char), intent(in), optional :: path(*)
      type(c_ptr), intent(inout) :: topology
      integer(c_int) :: pcrem_topology_load
    end function

    function pcrem_topology_parse(text, topology) bind(c)
      import
      character(kind=c_char), intent(in), optional :: text(*)
      type(c_ptr), intent(inout) :: topology
      integer(c_int) :: pcrem_topology_parse
    end function

    function pcrem_topology_from_mechanism(mechanism, topology) bind(c)
      import
      type(c_ptr), value :: mechanism
      type(c_ptr), intent(inout) :: topology
      integer(c_int) :: pcrem_topology_from_mechanism
    end function

    function pcrem_topology_classify(topology, candidate, table) bind(c)
      import
      type(c_ptr), value :: topology
      type(c_ptr), value :: candidate
      type(c_ptr), intent(inout) :: table
      integer(c_int) :: pcrem_topology_classify
    end function

    subroutine pcrem_topology_destroy(topology) bind(c)
      import
      type(c_ptr), intent(inout) :: topology
    end subroutine

    function pcrem_workspace_create(model, outputs, workspace) bind(c)
      import
      type(c_ptr), value :: model
      character(kind=c_char), intent(in), optional :: outputs(*)
      type(c_ptr), intent(inout) :: workspace
      integer(c_int) :: pcrem_workspace_create
    end function

    pure function pcrem_workspace_output_count(workspace) bind(c)
      import
      type(c_ptr), value :: workspace
      integer(c_int64_t) :: pcrem_workspace_output_count
    end function

    pure function pcrem_workspace_output_name(workspace, output) bind(c)
      import
      type(c_ptr), value :: workspace
      integer(c_int64_t), value :: output
      type(c_ptr) :: pcrem_workspace_output_name
    end function

    function pcrem_workspace_evaluate(workspace, n_cells, type, scores, scores_row_stride, &
        scores_column_stride, pressure, pressure_stride, values, values_row_stride, &
        values_column_stride, distance, flags) bind(c)
      import
      type(c_ptr), value :: workspace
      integer(c_int64_t), value :: n_cells
      integer(c_int), value :: type
      type(c_ptr), value :: scores
      integer(c_int64_t), value :: scores_row_stride
      integer(c_int64_t), value :: scores_column_stride
      type(c_ptr), value :: pressure
      integer(c_int64_t), value :: pressure_stride
      type(c_ptr), value :: values
      integer(c_int64_t), value :: values_row_stride
      integer(c_int64_t), value :: values_column_stride
      type(c_ptr), value :: distance
      type(c_ptr), value :: flags
      integer(c_int) :: pcrem_workspace_evaluate
    end function

    function pcrem_workspace_evaluate_states(workspace, n_cells, type, states, states_row_stride, &
        states_column_stride, pressure, pressure_stride, values, values_row_stride, &
        values_column_stride, distance, flags) bind(c)
      import
      type(c_ptr), value :: workspace
      integer(c_int64_t), value :: n_cells
      integer(c_int), value :: type
      type(c_ptr), value :: states
      integer(c_int64_t), value :: states_row_stride
      integer(c_int64_t), value :: states_column_stride
      type(c_ptr), value :: pressure
      integer(c_int64_t), value :: pressure_stride
      type(c_ptr), value :: values
      integer(c_int64_t), value :: values_row_stride
      integer(c_int64_t), value :: values_column_stride
      type(c_ptr), value :: distance
      type(c_ptr), value :: flags
      integer(c_int) :: pcrem_workspace_evaluate_states
    end function

    function pcrem_workspace_jacobian(workspace, n_cells, type, scores, scores_row_stride, &
        scores_column_stride, pressure, pressure_stride, jacobian, jacobian_cell_stride, &
        jacobian_output_stride, jacobian_pc_stride) bind(c)
      import
      type(c_ptr), value :: workspace
      integer(c_int64_t), value :: n_cells
      integer(c_int), value :: type
      type(c_ptr), value :: scores
      integer(c_int64_t), value :: scores_row_stride
      integer(c_int64_t), value :: scores_column_stride
      type(c_ptr), value :: pressure
      integer(c_int64_t), value :: pressure_stride
      type(c_ptr), value :: jacobian
      integer(c_int64_t), value :: jacobian_cell_stride
      integer(c_int64_t), value :: jacobian_output_stride
      integer(c_int64_t), value :: jacobian_pc_stride
      integer(c_int) :: pcrem_workspace_jacobian
    end function

    subroutine pcrem_workspace_destroy(workspace) bind(c)
      import
      type(c_ptr), intent(inout) :: workspace
    end subroutine
  end interface
end module
