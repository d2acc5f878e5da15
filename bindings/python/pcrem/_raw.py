"""The C API. Generated from include/pcrem by `python3 -m bindings.generate`; do not edit."""

import ctypes as c

from ._library import declare

PCREM_OPERATION_SUM = 0
PCREM_OPERATION_MINIMUM = 1
PCREM_OPERATION_MAXIMUM = 2

PCREM_OK = 0
PCREM_ERR_ARGUMENT = 1
PCREM_ERR_MEMORY = 2
PCREM_ERR_IO = 3
PCREM_ERR_FORMAT = 4
PCREM_ERR_DATA = 5
PCREM_ERR_NUMERIC = 6
PCREM_ERR_CANCELLED = 7
PCREM_ERR_UNSUPPORTED = 8

PCREM_FLOAT64 = 0
PCREM_FLOAT32 = 1

PCREM_ROWS_ALL = 0
PCREM_ROWS_TRAINING = 1
PCREM_ROWS_VALIDATION = 2
PCREM_ROWS_HELD_OUT = 3

PCREM_OUTCOME_ADVANCED = 0
PCREM_OUTCOME_INVALID = 1
PCREM_OUTCOME_STALLED = 2

PCREM_FLAG_NOT_FINITE = 1
PCREM_FLAG_OUTSIDE = 2
PCREM_FLAG_PRESSURE = 4

pcrem_allreduce_fn = c.CFUNCTYPE(
    c.c_int,
    c.c_void_p,  # user
    c.c_int,  # operation
    c.c_int64,  # count
    c.c_void_p,  # values
)

pcrem_release_fn = c.CFUNCTYPE(
    None,
    c.c_void_p,  # user
)

pcrem_progress_fn = c.CFUNCTYPE(
    c.c_int,
    c.c_void_p,  # user
    c.c_char_p,  # stage
    c.c_double,  # fraction
)

pcrem_buffer_data = declare(
    "pcrem_buffer_data",
    c.c_void_p,
    c.c_void_p,  # buffer
)

pcrem_buffer_size = declare(
    "pcrem_buffer_size",
    c.c_int64,
    c.c_void_p,  # buffer
)

pcrem_buffer_destroy = declare(
    "pcrem_buffer_destroy",
    None,
    c.c_void_p,  # buffer
)

pcrem_candidate_by_count = declare(
    "pcrem_candidate_by_count",
    c.c_int,
    c.c_void_p,  # sensitivity
    c.c_int64,  # n_species
    c.c_void_p,  # options
    c.c_void_p,  # candidate
)

pcrem_candidate_by_share = declare(
    "pcrem_candidate_by_share",
    c.c_int,
    c.c_void_p,  # sensitivity
    c.c_double,  # share
    c.c_void_p,  # options
    c.c_void_p,  # candidate
)

pcrem_candidate_by_names = declare(
    "pcrem_candidate_by_names",
    c.c_int,
    c.c_void_p,  # sensitivity
    c.c_char_p,  # dropped
    c.c_void_p,  # options
    c.c_void_p,  # candidate
)

pcrem_candidate_name = declare(
    "pcrem_candidate_name",
    c.c_char_p,
    c.c_void_p,  # candidate
)

pcrem_candidate_variables = declare(
    "pcrem_candidate_variables",
    c.c_int,
    c.c_void_p,  # candidate
    c.c_void_p,  # table
)

pcrem_candidate_refit = declare(
    "pcrem_candidate_refit",
    c.c_int,
    c.c_void_p,  # candidate
    c.c_void_p,  # dataset
    c.c_void_p,  # options
    c.c_void_p,  # ensemble
)

pcrem_candidate_destroy = declare(
    "pcrem_candidate_destroy",
    None,
    c.c_void_p,  # candidate
)

pcrem_closure_train = declare(
    "pcrem_closure_train",
    c.c_int,
    c.c_void_p,  # mechanism
    c.c_void_p,  # dataset
    c.c_void_p,  # options
    c.c_void_p,  # closure
)

pcrem_closure_retrain = declare(
    "pcrem_closure_retrain",
    c.c_int,
    c.c_void_p,  # earlier
    c.c_void_p,  # mechanism
    c.c_void_p,  # dataset
    c.c_void_p,  # flagged
    c.c_void_p,  # options
    c.c_void_p,  # closure
)

pcrem_closure_save = declare(
    "pcrem_closure_save",
    c.c_int,
    c.c_void_p,  # closure
    c.c_char_p,  # path
)

pcrem_closure_load = declare(
    "pcrem_closure_load",
    c.c_int,
    c.c_char_p,  # path
    c.c_void_p,  # closure
)

pcrem_closure_load_memory = declare(
    "pcrem_closure_load_memory",
    c.c_int,
    c.c_void_p,  # bytes
    c.c_int64,  # size
    c.c_void_p,  # closure
)

pcrem_closure_retained_count = declare(
    "pcrem_closure_retained_count",
    c.c_int64,
    c.c_void_p,  # closure
)

pcrem_closure_species_count = declare(
    "pcrem_closure_species_count",
    c.c_int64,
    c.c_void_p,  # closure
)

pcrem_closure_species_name = declare(
    "pcrem_closure_species_name",
    c.c_char_p,
    c.c_void_p,  # closure
    c.c_int64,  # species
)

pcrem_closure_range = declare(
    "pcrem_closure_range",
    c.c_int,
    c.c_void_p,  # closure
    c.c_char_p,  # quantity
    c.c_void_p,  # least
    c.c_void_p,  # greatest
)

pcrem_closure_describe = declare(
    "pcrem_closure_describe",
    c.c_int,
    c.c_void_p,  # closure
    c.c_void_p,  # table
)

pcrem_closure_fold = declare(
    "pcrem_closure_fold",
    c.c_int,
    c.c_void_p,  # closure
    c.c_int64,  # n_cells
    c.c_int,  # type
    c.c_void_p,  # whole
    c.c_int64,  # whole_row_stride
    c.c_int64,  # whole_column_stride
    c.c_void_p,  # fractions
    c.c_int64,  # fractions_row_stride
    c.c_int64,  # fractions_column_stride
)

pcrem_closure_destroy = declare(
    "pcrem_closure_destroy",
    None,
    c.c_void_p,  # closure
)

pcrem_closure_workspace_create = declare(
    "pcrem_closure_workspace_create",
    c.c_int,
    c.c_void_p,  # closure
    c.c_void_p,  # workspace
)

pcrem_closure_advance = declare(
    "pcrem_closure_advance",
    c.c_int,
    c.c_void_p,  # workspace
    c.c_int64,  # n_cells
    c.c_int,  # type
    c.c_void_p,  # step
    c.c_int64,  # step_stride
    c.c_void_p,  # temperature
    c.c_int64,  # temperature_stride
    c.c_void_p,  # pressure
    c.c_int64,  # pressure_stride
    c.c_void_p,  # fractions
    c.c_int64,  # fractions_row_stride
    c.c_int64,  # fractions_column_stride
    c.c_void_p,  # chemical_time
    c.c_void_p,  # flags
)

pcrem_closure_retrieve = declare(
    "pcrem_closure_retrieve",
    c.c_int,
    c.c_void_p,  # workspace
    c.c_int64,  # n_cells
    c.c_int,  # type
    c.c_void_p,  # temperature
    c.c_int64,  # temperature_stride
    c.c_void_p,  # pressure
    c.c_int64,  # pressure_stride
    c.c_void_p,  # fractions
    c.c_int64,  # fractions_row_stride
    c.c_int64,  # fractions_column_stride
    c.c_void_p,  # whole
    c.c_int64,  # whole_row_stride
    c.c_int64,  # whole_column_stride
)

pcrem_closure_workspace_destroy = declare(
    "pcrem_closure_workspace_destroy",
    None,
    c.c_void_p,  # workspace
)

pcrem_options_set_collective = declare(
    "pcrem_options_set_collective",
    c.c_int,
    c.c_void_p,  # options
    c.c_int64,  # rank
    c.c_int64,  # size
    pcrem_allreduce_fn,  # allreduce
    c.c_void_p,  # user
)

pcrem_collective_agree = declare(
    "pcrem_collective_agree",
    c.c_int,
    c.c_void_p,  # options
    c.c_int,  # status
)

pcrem_version = declare(
    "pcrem_version",
    c.c_char_p,
)

pcrem_last_error = declare(
    "pcrem_last_error",
    c.c_char_p,
)

pcrem_simd = declare(
    "pcrem_simd",
    c.c_char_p,
)

pcrem_dataset_create = declare(
    "pcrem_dataset_create",
    c.c_int,
    c.c_void_p,  # dataset
)

pcrem_dataset_borrow = declare(
    "pcrem_dataset_borrow",
    c.c_int,
    c.c_void_p,  # dataset
    c.c_char_p,  # name
    c.c_int64,  # n_rows
    c.c_int,  # type
    c.c_void_p,  # values
    c.c_int64,  # stride
    pcrem_release_fn,  # release
    c.c_void_p,  # user
)

pcrem_dataset_append = declare(
    "pcrem_dataset_append",
    c.c_int,
    c.c_void_p,  # dataset
    c.c_void_p,  # snapshot
)

pcrem_dataset_load = declare(
    "pcrem_dataset_load",
    c.c_int,
    c.c_char_p,  # path
    c.c_void_p,  # options
    c.c_void_p,  # dataset
)

pcrem_dataset_load_many = declare(
    "pcrem_dataset_load_many",
    c.c_int,
    c.c_int64,  # n_paths
    c.c_void_p,  # paths
    c.c_void_p,  # options
    c.c_void_p,  # dataset
)

pcrem_dataset_interpret = declare(
    "pcrem_dataset_interpret",
    c.c_int,
    c.c_void_p,  # dataset
    c.c_void_p,  # options
    c.c_void_p,  # view
)

pcrem_dataset_save = declare(
    "pcrem_dataset_save",
    c.c_int,
    c.c_void_p,  # dataset
    c.c_char_p,  # path
)

pcrem_dataset_row_count = declare(
    "pcrem_dataset_row_count",
    c.c_int64,
    c.c_void_p,  # dataset
)

pcrem_dataset_column_count = declare(
    "pcrem_dataset_column_count",
    c.c_int64,
    c.c_void_p,  # dataset
)

pcrem_dataset_column_name = declare(
    "pcrem_dataset_column_name",
    c.c_char_p,
    c.c_void_p,  # dataset
    c.c_int64,  # column
)

pcrem_dataset_read = declare(
    "pcrem_dataset_read",
    c.c_int,
    c.c_void_p,  # dataset
    c.c_char_p,  # name
    c.c_int64,  # first
    c.c_int64,  # n_rows
    c.c_int,  # type
    c.c_void_p,  # values
    c.c_int64,  # stride
)

pcrem_dataset_read_rows = declare(
    "pcrem_dataset_read_rows",
    c.c_int,
    c.c_void_p,  # dataset
    c.c_int64,  # first
    c.c_int64,  # n_rows
    c.c_int,  # type
    c.c_void_p,  # values
    c.c_int64,  # row_stride
    c.c_int64,  # column_stride
)

pcrem_dataset_summary = declare(
    "pcrem_dataset_summary",
    c.c_int,
    c.c_void_p,  # dataset
    c.c_void_p,  # options
    c.c_void_p,  # table
)

pcrem_dataset_notes = declare(
    "pcrem_dataset_notes",
    c.c_int,
    c.c_void_p,  # dataset
    c.c_void_p,  # table
)

pcrem_dataset_select = declare(
    "pcrem_dataset_select",
    c.c_int,
    c.c_void_p,  # dataset
    c.c_int64,  # n_names
    c.c_void_p,  # names
    c.c_void_p,  # view
)

pcrem_dataset_slice = declare(
    "pcrem_dataset_slice",
    c.c_int,
    c.c_void_p,  # dataset
    c.c_int64,  # first
    c.c_int64,  # n_rows
    c.c_void_p,  # view
)

pcrem_dataset_filter = declare(
    "pcrem_dataset_filter",
    c.c_int,
    c.c_void_p,  # dataset
    c.c_char_p,  # name
    c.c_double,  # minimum
    c.c_double,  # maximum
    c.c_void_p,  # view
)

pcrem_dataset_sample = declare(
    "pcrem_dataset_sample",
    c.c_int,
    c.c_void_p,  # dataset
    c.c_int64,  # n_rows
    c.c_int64,  # seed
    c.c_void_p,  # view
)

pcrem_dataset_split = declare(
    "pcrem_dataset_split",
    c.c_int,
    c.c_void_p,  # dataset
    c.c_void_p,  # options
    c.c_int,  # rows
    c.c_void_p,  # view
)

pcrem_dataset_destroy = declare(
    "pcrem_dataset_destroy",
    None,
    c.c_void_p,  # dataset
)

pcrem_ensemble_train = declare(
    "pcrem_ensemble_train",
    c.c_int,
    c.c_void_p,  # dataset
    c.c_void_p,  # pca
    c.c_void_p,  # options
    c.c_void_p,  # ensemble
)

pcrem_ensemble_import = declare(
    "pcrem_ensemble_import",
    c.c_int,
    c.c_void_p,  # dataset
    c.c_void_p,  # pca
    c.c_int64,  # n_networks
    c.c_void_p,  # networks
    c.c_int64,  # n_targets
    c.c_void_p,  # targets
    c.c_void_p,  # options
    c.c_void_p,  # ensemble
)

pcrem_ensemble_pca = declare(
    "pcrem_ensemble_pca",
    c.c_int,
    c.c_void_p,  # ensemble
    c.c_void_p,  # pca
)

pcrem_ensemble_targets = declare(
    "pcrem_ensemble_targets",
    c.c_int,
    c.c_void_p,  # ensemble
    c.c_void_p,  # table
)

pcrem_ensemble_history = declare(
    "pcrem_ensemble_history",
    c.c_int,
    c.c_void_p,  # ensemble
    c.c_void_p,  # table
)

pcrem_ensemble_rows = declare(
    "pcrem_ensemble_rows",
    c.c_int,
    c.c_void_p,  # ensemble
    c.c_void_p,  # dataset
    c.c_int,  # rows
    c.c_void_p,  # view
)

pcrem_ensemble_score = declare(
    "pcrem_ensemble_score",
    c.c_int,
    c.c_void_p,  # ensemble
    c.c_void_p,  # dataset
    c.c_int,  # rows
    c.c_void_p,  # options
    c.c_void_p,  # table
)

pcrem_ensemble_predict = declare(
    "pcrem_ensemble_predict",
    c.c_int,
    c.c_void_p,  # ensemble
    c.c_void_p,  # dataset
    c.c_void_p,  # options
    c.c_void_p,  # predicted
)

pcrem_ensemble_reference = declare(
    "pcrem_ensemble_reference",
    c.c_int,
    c.c_void_p,  # ensemble
    c.c_void_p,  # dataset
    c.c_void_p,  # options
    c.c_void_p,  # reference
)

pcrem_ensemble_destroy = declare(
    "pcrem_ensemble_destroy",
    None,
    c.c_void_p,  # ensemble
)

pcrem_dataset_save_fields = declare(
    "pcrem_dataset_save_fields",
    c.c_int,
    c.c_void_p,  # dataset
    c.c_char_p,  # path
    c.c_void_p,  # options
)

pcrem_ensemble_save_fields = declare(
    "pcrem_ensemble_save_fields",
    c.c_int,
    c.c_void_p,  # ensemble
    c.c_void_p,  # dataset
    c.c_char_p,  # path
    c.c_void_p,  # options
)

pcrem_hybrid_train = declare(
    "pcrem_hybrid_train",
    c.c_int,
    c.c_void_p,  # dataset
    c.c_void_p,  # mechanism
    c.c_void_p,  # options
    c.c_void_p,  # hybrid
)

pcrem_hybrid_table = declare(
    "pcrem_hybrid_table",
    c.c_int,
    c.c_void_p,  # hybrid
    c.c_char_p,  # name
    c.c_void_p,  # table
)

pcrem_hybrid_save = declare(
    "pcrem_hybrid_save",
    c.c_int,
    c.c_void_p,  # hybrid
    c.c_char_p,  # path
)

pcrem_hybrid_load = declare(
    "pcrem_hybrid_load",
    c.c_int,
    c.c_char_p,  # path
    c.c_void_p,  # hybrid
)

pcrem_hybrid_destroy = declare(
    "pcrem_hybrid_destroy",
    None,
    c.c_void_p,  # hybrid
)

pcrem_hybrid_ignite = declare(
    "pcrem_hybrid_ignite",
    c.c_int,
    c.c_void_p,  # hybrid
    c.c_void_p,  # detailed
    c.c_void_p,  # options
    c.c_void_p,  # ignition
)

pcrem_ignition_cases = declare(
    "pcrem_ignition_cases",
    c.c_int,
    c.c_void_p,  # ignition
    c.c_void_p,  # table
)

pcrem_ignition_dataset = declare(
    "pcrem_ignition_dataset",
    c.c_int,
    c.c_void_p,  # ignition
    c.c_void_p,  # dataset
)

pcrem_ignition_save = declare(
    "pcrem_ignition_save",
    c.c_int,
    c.c_void_p,  # ignition
    c.c_char_p,  # directory
)

pcrem_ignition_destroy = declare(
    "pcrem_ignition_destroy",
    None,
    c.c_void_p,  # ignition
)

pcrem_integrator_create = declare(
    "pcrem_integrator_create",
    c.c_int,
    c.c_void_p,  # mechanism
    c.c_void_p,  # options
    c.c_void_p,  # integrator
)

pcrem_integrator_advance = declare(
    "pcrem_integrator_advance",
    c.c_int,
    c.c_void_p,  # integrator
    c.c_int64,  # n_cells
    c.c_int,  # type
    c.c_void_p,  # step
    c.c_int64,  # step_stride
    c.c_void_p,  # temperature
    c.c_int64,  # temperature_stride
    c.c_void_p,  # pressure
    c.c_int64,  # pressure_stride
    c.c_void_p,  # fractions
    c.c_int64,  # fractions_row_stride
    c.c_int64,  # fractions_column_stride
    c.c_void_p,  # outcomes
)

pcrem_integrator_destroy = declare(
    "pcrem_integrator_destroy",
    None,
    c.c_void_p,  # integrator
)

pcrem_kinetics_create = declare(
    "pcrem_kinetics_create",
    c.c_int,
    c.c_void_p,  # mechanism
    c.c_char_p,  # outputs
    c.c_void_p,  # kinetics
)

pcrem_kinetics_output_count = declare(
    "pcrem_kinetics_output_count",
    c.c_int64,
    c.c_void_p,  # kinetics
)

pcrem_kinetics_output_name = declare(
    "pcrem_kinetics_output_name",
    c.c_char_p,
    c.c_void_p,  # kinetics
    c.c_int64,  # output
)

pcrem_kinetics_evaluate = declare(
    "pcrem_kinetics_evaluate",
    c.c_int,
    c.c_void_p,  # kinetics
    c.c_int64,  # n_cells
    c.c_int,  # type
    c.c_void_p,  # temperature
    c.c_int64,  # temperature_stride
    c.c_void_p,  # pressure
    c.c_int64,  # pressure_stride
    c.c_void_p,  # fractions
    c.c_int64,  # fractions_row_stride
    c.c_int64,  # fractions_column_stride
    c.c_void_p,  # values
    c.c_int64,  # values_row_stride
    c.c_int64,  # values_column_stride
)

pcrem_kinetics_fill = declare(
    "pcrem_kinetics_fill",
    c.c_int,
    c.c_void_p,  # mechanism
    c.c_void_p,  # dataset
    c.c_void_p,  # options
    c.c_void_p,  # filled
)

pcrem_kinetics_destroy = declare(
    "pcrem_kinetics_destroy",
    None,
    c.c_void_p,  # kinetics
)

pcrem_manifold_cost = declare(
    "pcrem_manifold_cost",
    c.c_int,
    c.c_void_p,  # dataset
    c.c_void_p,  # options
    c.c_void_p,  # cost
    c.c_void_p,  # targets
    c.c_void_p,  # curves
)

pcrem_mechanism_load = declare(
    "pcrem_mechanism_load",
    c.c_int,
    c.c_char_p,  # path
    c.c_void_p,  # options
    c.c_void_p,  # mechanism
)

pcrem_mechanism_save = declare(
    "pcrem_mechanism_save",
    c.c_int,
    c.c_void_p,  # mechanism
    c.c_char_p,  # path
    c.c_void_p,  # options
)

pcrem_mechanism_restrict = declare(
    "pcrem_mechanism_restrict",
    c.c_int,
    c.c_void_p,  # mechanism
    c.c_int64,  # n_names
    c.c_void_p,  # names
    c.c_void_p,  # restricted
)

pcrem_mechanism_species_count = declare(
    "pcrem_mechanism_species_count",
    c.c_int64,
    c.c_void_p,  # mechanism
)

pcrem_mechanism_species_name = declare(
    "pcrem_mechanism_species_name",
    c.c_char_p,
    c.c_void_p,  # mechanism
    c.c_int64,  # species
)

pcrem_mechanism_find_species = declare(
    "pcrem_mechanism_find_species",
    c.c_int64,
    c.c_void_p,  # mechanism
    c.c_char_p,  # name
)

pcrem_mechanism_species = declare(
    "pcrem_mechanism_species",
    c.c_int,
    c.c_void_p,  # mechanism
    c.c_void_p,  # table
)

pcrem_mechanism_reaction_count = declare(
    "pcrem_mechanism_reaction_count",
    c.c_int64,
    c.c_void_p,  # mechanism
)

pcrem_mechanism_equation = declare(
    "pcrem_mechanism_equation",
    c.c_char_p,
    c.c_void_p,  # mechanism
    c.c_int64,  # reaction
)

pcrem_mechanism_destroy = declare(
    "pcrem_mechanism_destroy",
    None,
    c.c_void_p,  # mechanism
)

pcrem_model_create = declare(
    "pcrem_model_create",
    c.c_int,
    c.c_void_p,  # ensemble
    c.c_void_p,  # model
)

pcrem_model_load = declare(
    "pcrem_model_load",
    c.c_int,
    c.c_char_p,  # path
    c.c_void_p,  # model
)

pcrem_model_load_memory = declare(
    "pcrem_model_load_memory",
    c.c_int,
    c.c_void_p,  # bytes
    c.c_int64,  # size
    c.c_void_p,  # model
)

pcrem_model_save = declare(
    "pcrem_model_save",
    c.c_int,
    c.c_void_p,  # model
    c.c_char_p,  # path
)

pcrem_model_save_memory = declare(
    "pcrem_model_save_memory",
    c.c_int,
    c.c_void_p,  # model
    c.c_void_p,  # buffer
)

pcrem_model_pca = declare(
    "pcrem_model_pca",
    c.c_int,
    c.c_void_p,  # model
    c.c_void_p,  # pca
)

pcrem_model_ensemble = declare(
    "pcrem_model_ensemble",
    c.c_int,
    c.c_void_p,  # model
    c.c_void_p,  # ensemble
)

pcrem_model_pc_count = declare(
    "pcrem_model_pc_count",
    c.c_int64,
    c.c_void_p,  # model
)

pcrem_model_target_count = declare(
    "pcrem_model_target_count",
    c.c_int64,
    c.c_void_p,  # model
)

pcrem_model_target_name = declare(
    "pcrem_model_target_name",
    c.c_char_p,
    c.c_void_p,  # model
    c.c_int64,  # target
)

pcrem_model_pressure_range = declare(
    "pcrem_model_pressure_range",
    c.c_int,
    c.c_void_p,  # model
    c.c_void_p,  # minimum
    c.c_void_p,  # maximum
)

pcrem_model_needs_pressure = declare(
    "pcrem_model_needs_pressure",
    c.c_int64,
    c.c_void_p,  # model
)

pcrem_model_destroy = declare(
    "pcrem_model_destroy",
    None,
    c.c_void_p,  # model
)

pcrem_network_create = declare(
    "pcrem_network_create",
    c.c_int,
    c.c_int64,  # n_inputs
    c.c_void_p,  # network
)

pcrem_network_add_layer = declare(
    "pcrem_network_add_layer",
    c.c_int,
    c.c_void_p,  # network
    c.c_int64,  # n_units
    c.c_void_p,  # weights
    c.c_int64,  # weights_row_stride
    c.c_int64,  # weights_column_stride
    c.c_void_p,  # biases
    c.c_char_p,  # activation
)

pcrem_network_destroy = declare(
    "pcrem_network_destroy",
    None,
    c.c_void_p,  # network
)

pcrem_options_create = declare(
    "pcrem_options_create",
    c.c_int,
    c.c_void_p,  # options
)

pcrem_options_set = declare(
    "pcrem_options_set",
    c.c_int,
    c.c_void_p,  # options
    c.c_char_p,  # key
    c.c_char_p,  # value
)

pcrem_options_set_progress = declare(
    "pcrem_options_set_progress",
    c.c_int,
    c.c_void_p,  # options
    pcrem_progress_fn,  # progress
    c.c_void_p,  # user
)

pcrem_options_describe = declare(
    "pcrem_options_describe",
    c.c_int,
    c.c_void_p,  # table
)

pcrem_options_destroy = declare(
    "pcrem_options_destroy",
    None,
    c.c_void_p,  # options
)

pcrem_pca_fit = declare(
    "pcrem_pca_fit",
    c.c_int,
    c.c_void_p,  # dataset
    c.c_void_p,  # options
    c.c_void_p,  # pca
)

pcrem_pca_variable_count = declare(
    "pcrem_pca_variable_count",
    c.c_int64,
    c.c_void_p,  # pca
)

pcrem_pca_variable_name = declare(
    "pcrem_pca_variable_name",
    c.c_char_p,
    c.c_void_p,  # pca
    c.c_int64,  # variable
)

pcrem_pca_pc_count = declare(
    "pcrem_pca_pc_count",
    c.c_int64,
    c.c_void_p,  # pca
)

pcrem_pca_variance = declare(
    "pcrem_pca_variance",
    c.c_int,
    c.c_void_p,  # pca
    c.c_void_p,  # table
)

pcrem_pca_loadings = declare(
    "pcrem_pca_loadings",
    c.c_int,
    c.c_void_p,  # pca
    c.c_void_p,  # table
)

pcrem_pca_project = declare(
    "pcrem_pca_project",
    c.c_int,
    c.c_void_p,  # pca
    c.c_int64,  # n_cells
    c.c_int,  # type
    c.c_void_p,  # states
    c.c_int64,  # states_row_stride
    c.c_int64,  # states_column_stride
    c.c_void_p,  # scores
    c.c_int64,  # scores_row_stride
    c.c_int64,  # scores_column_stride
)

pcrem_pca_invert = declare(
    "pcrem_pca_invert",
    c.c_int,
    c.c_void_p,  # pca
    c.c_int64,  # n_cells
    c.c_int,  # type
    c.c_void_p,  # scores
    c.c_int64,  # scores_row_stride
    c.c_int64,  # scores_column_stride
    c.c_void_p,  # states
    c.c_int64,  # states_row_stride
    c.c_int64,  # states_column_stride
)

pcrem_pca_project_rates = declare(
    "pcrem_pca_project_rates",
    c.c_int,
    c.c_void_p,  # pca
    c.c_int64,  # n_cells
    c.c_int,  # type
    c.c_void_p,  # rates
    c.c_int64,  # rates_row_stride
    c.c_int64,  # rates_column_stride
    c.c_void_p,  # pc_rates
    c.c_int64,  # pc_rates_row_stride
    c.c_int64,  # pc_rates_column_stride
)

pcrem_pca_project_diffusivities = declare(
    "pcrem_pca_project_diffusivities",
    c.c_int,
    c.c_void_p,  # pca
    c.c_int64,  # n_cells
    c.c_int,  # type
    c.c_void_p,  # diffusivities
    c.c_int64,  # diffusivities_row_stride
    c.c_int64,  # diffusivities_column_stride
    c.c_void_p,  # matrices
    c.c_int64,  # matrices_row_stride
    c.c_int64,  # matrices_column_stride
)

pcrem_pca_destroy = declare(
    "pcrem_pca_destroy",
    None,
    c.c_void_p,  # pca
)

pcrem_simulate = declare(
    "pcrem_simulate",
    c.c_int,
    c.c_void_p,  # mechanism
    c.c_char_p,  # reactors
    c.c_void_p,  # options
    c.c_void_p,  # simulation
)

pcrem_simulation_cases = declare(
    "pcrem_simulation_cases",
    c.c_int,
    c.c_void_p,  # simulation
    c.c_void_p,  # table
)

pcrem_simulation_dataset = declare(
    "pcrem_simulation_dataset",
    c.c_int,
    c.c_void_p,  # simulation
    c.c_void_p,  # dataset
)

pcrem_simulation_destroy = declare(
    "pcrem_simulation_destroy",
    None,
    c.c_void_p,  # simulation
)

pcrem_reduce = declare(
    "pcrem_reduce",
    c.c_int,
    c.c_void_p,  # dataset
    c.c_void_p,  # options
    c.c_void_p,  # reduction
)

pcrem_reduction_table = declare(
    "pcrem_reduction_table",
    c.c_int,
    c.c_void_p,  # reduction
    c.c_char_p,  # name
    c.c_void_p,  # table
)

pcrem_reduction_model = declare(
    "pcrem_reduction_model",
    c.c_int,
    c.c_void_p,  # reduction
    c.c_char_p,  # name
    c.c_void_p,  # model
)

pcrem_reduction_report = declare(
    "pcrem_reduction_report",
    c.c_int,
    c.c_void_p,  # reduction
    c.c_void_p,  # html
)

pcrem_reduction_save = declare(
    "pcrem_reduction_save",
    c.c_int,
    c.c_void_p,  # reduction
    c.c_char_p,  # directory
)

pcrem_reduction_destroy = declare(
    "pcrem_reduction_destroy",
    None,
    c.c_void_p,  # reduction
)

pcrem_select = declare(
    "pcrem_select",
    c.c_int,
    c.c_void_p,  # dataset
    c.c_void_p,  # mechanism
    c.c_char_p,  # methods
    c.c_void_p,  # options
    c.c_void_p,  # selection
)

pcrem_select_by_ranking = declare(
    "pcrem_select_by_ranking",
    c.c_int,
    c.c_void_p,  # dataset
    c.c_void_p,  # mechanism
    c.c_void_p,  # ranking
    c.c_void_p,  # options
    c.c_void_p,  # selection
)

pcrem_selection_join = declare(
    "pcrem_selection_join",
    c.c_int,
    c.c_int64,  # n_selections
    c.c_void_p,  # selections
    c.c_void_p,  # joined
)

pcrem_selection_table = declare(
    "pcrem_selection_table",
    c.c_int,
    c.c_void_p,  # selection
    c.c_char_p,  # name
    c.c_void_p,  # table
)

pcrem_selection_row_count = declare(
    "pcrem_selection_row_count",
    c.c_int64,
    c.c_void_p,  # selection
)

pcrem_selection_species_count = declare(
    "pcrem_selection_species_count",
    c.c_int64,
    c.c_void_p,  # selection
    c.c_int64,  # row
)

pcrem_selection_species_name = declare(
    "pcrem_selection_species_name",
    c.c_char_p,
    c.c_void_p,  # selection
    c.c_int64,  # row
    c.c_int64,  # species
)

pcrem_selection_variables = declare(
    "pcrem_selection_variables",
    c.c_char_p,
    c.c_void_p,  # selection
    c.c_int64,  # row
)

pcrem_selection_report = declare(
    "pcrem_selection_report",
    c.c_int,
    c.c_void_p,  # selection
    c.c_void_p,  # html
)

pcrem_selection_save = declare(
    "pcrem_selection_save",
    c.c_int,
    c.c_void_p,  # selection
    c.c_char_p,  # directory
)

pcrem_selection_destroy = declare(
    "pcrem_selection_destroy",
    None,
    c.c_void_p,  # selection
)

pcrem_sensitivity_compute = declare(
    "pcrem_sensitivity_compute",
    c.c_int,
    c.c_void_p,  # ensemble
    c.c_void_p,  # dataset
    c.c_void_p,  # options
    c.c_void_p,  # sensitivity
)

pcrem_sensitivity_matrix = declare(
    "pcrem_sensitivity_matrix",
    c.c_int,
    c.c_void_p,  # sensitivity
    c.c_void_p,  # table
)

pcrem_sensitivity_ranking = declare(
    "pcrem_sensitivity_ranking",
    c.c_int,
    c.c_void_p,  # sensitivity
    c.c_void_p,  # table
)

pcrem_sensitivity_stability = declare(
    "pcrem_sensitivity_stability",
    c.c_int,
    c.c_int64,  # n_runs
    c.c_void_p,  # runs
    c.c_void_p,  # table
)

pcrem_sensitivity_destroy = declare(
    "pcrem_sensitivity_destroy",
    None,
    c.c_void_p,  # sensitivity
)

pcrem_skeleton_find = declare(
    "pcrem_skeleton_find",
    c.c_int,
    c.c_void_p,  # dataset
    c.c_void_p,  # mechanism
    c.c_void_p,  # options
    c.c_void_p,  # skeleton
)

pcrem_skeleton_mechanism = declare(
    "pcrem_skeleton_mechanism",
    c.c_int,
    c.c_void_p,  # skeleton
    c.c_void_p,  # mechanism
)

pcrem_skeleton_table = declare(
    "pcrem_skeleton_table",
    c.c_int,
    c.c_void_p,  # skeleton
    c.c_char_p,  # name
    c.c_void_p,  # table
)

pcrem_skeleton_save = declare(
    "pcrem_skeleton_save",
    c.c_int,
    c.c_void_p,  # skeleton
    c.c_char_p,  # directory
)

pcrem_skeleton_destroy = declare(
    "pcrem_skeleton_destroy",
    None,
    c.c_void_p,  # skeleton
)

pcrem_table_create = declare(
    "pcrem_table_create",
    c.c_int,
    c.c_int64,  # n_rows
    c.c_int64,  # n_columns
    c.c_void_p,  # names
    c.c_void_p,  # numbers
    c.c_void_p,  # texts
    c.c_void_p,  # table
)

pcrem_table_row_count = declare(
    "pcrem_table_row_count",
    c.c_int64,
    c.c_void_p,  # table
)

pcrem_table_column_count = declare(
    "pcrem_table_column_count",
    c.c_int64,
    c.c_void_p,  # table
)

pcrem_table_column_name = declare(
    "pcrem_table_column_name",
    c.c_char_p,
    c.c_void_p,  # table
    c.c_int64,  # column
)

pcrem_table_find_column = declare(
    "pcrem_table_find_column",
    c.c_int64,
    c.c_void_p,  # table
    c.c_char_p,  # name
)

pcrem_table_column_is_text = declare(
    "pcrem_table_column_is_text",
    c.c_int64,
    c.c_void_p,  # table
    c.c_int64,  # column
)

pcrem_table_number = declare(
    "pcrem_table_number",
    c.c_double,
    c.c_void_p,  # table
    c.c_int64,  # row
    c.c_int64,  # column
)

pcrem_table_text = declare(
    "pcrem_table_text",
    c.c_char_p,
    c.c_void_p,  # table
    c.c_int64,  # row
    c.c_int64,  # column
)

pcrem_table_read_column = declare(
    "pcrem_table_read_column",
    c.c_int,
    c.c_void_p,  # table
    c.c_int64,  # column
    c.c_void_p,  # numbers
    c.c_void_p,  # texts
)

pcrem_table_save = declare(
    "pcrem_table_save",
    c.c_int,
    c.c_void_p,  # table
    c.c_char_p,  # path
)

pcrem_table_destroy = declare(
    "pcrem_table_destroy",
    None,
    c.c_void_p,  # table
)

pcrem_topology_load = declare(
    "pcrem_topology_load",
    c.c_int,
    c.c_char_p,  # path
    c.c_void_p,  # topology
)

pcrem_topology_parse = declare(
    "pcrem_topology_parse",
    c.c_int,
    c.c_char_p,  # text
    c.c_void_p,  # topology
)

pcrem_topology_from_mechanism = declare(
    "pcrem_topology_from_mechanism",
    c.c_int,
    c.c_void_p,  # mechanism
    c.c_void_p,  # topology
)

pcrem_topology_classify = declare(
    "pcrem_topology_classify",
    c.c_int,
    c.c_void_p,  # topology
    c.c_void_p,  # candidate
    c.c_void_p,  # table
)

pcrem_topology_destroy = declare(
    "pcrem_topology_destroy",
    None,
    c.c_void_p,  # topology
)

pcrem_workspace_create = declare(
    "pcrem_workspace_create",
    c.c_int,
    c.c_void_p,  # model
    c.c_char_p,  # outputs
    c.c_void_p,  # workspace
)

pcrem_workspace_output_count = declare(
    "pcrem_workspace_output_count",
    c.c_int64,
    c.c_void_p,  # workspace
)

pcrem_workspace_output_name = declare(
    "pcrem_workspace_output_name",
    c.c_char_p,
    c.c_void_p,  # workspace
    c.c_int64,  # output
)

pcrem_workspace_evaluate = declare(
    "pcrem_workspace_evaluate",
    c.c_int,
    c.c_void_p,  # workspace
    c.c_int64,  # n_cells
    c.c_int,  # type
    c.c_void_p,  # scores
    c.c_int64,  # scores_row_stride
    c.c_int64,  # scores_column_stride
    c.c_void_p,  # pressure
    c.c_int64,  # pressure_stride
    c.c_void_p,  # values
    c.c_int64,  # values_row_stride
    c.c_int64,  # values_column_stride
    c.c_void_p,  # distance
    c.c_void_p,  # flags
)

pcrem_workspace_evaluate_states = declare(
    "pcrem_workspace_evaluate_states",
    c.c_int,
    c.c_void_p,  # workspace
    c.c_int64,  # n_cells
    c.c_int,  # type
    c.c_void_p,  # states
    c.c_int64,  # states_row_stride
    c.c_int64,  # states_column_stride
    c.c_void_p,  # pressure
    c.c_int64,  # pressure_stride
    c.c_void_p,  # values
    c.c_int64,  # values_row_stride
    c.c_int64,  # values_column_stride
    c.c_void_p,  # distance
    c.c_void_p,  # flags
)

pcrem_workspace_jacobian = declare(
    "pcrem_workspace_jacobian",
    c.c_int,
    c.c_void_p,  # workspace
    c.c_int64,  # n_cells
    c.c_int,  # type
    c.c_void_p,  # scores
    c.c_int64,  # scores_row_stride
    c.c_int64,  # scores_column_stride
    c.c_void_p,  # pressure
    c.c_int64,  # pressure_stride
    c.c_void_p,  # jacobian
    c.c_int64,  # jacobian_cell_stride
    c.c_int64,  # jacobian_output_stride
    c.c_int64,  # jacobian_pc_stride
)

pcrem_workspace_destroy = declare(
    "pcrem_workspace_destroy",
    None,
    c.c_void_p,  # workspace
)
