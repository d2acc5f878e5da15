!> The whole library. A solver that only evaluates a model needs pcrem_runtime alone.
module pcrem
  use pcrem_raw, only: PCREM_ROWS_ALL, PCREM_ROWS_TRAINING, PCREM_ROWS_VALIDATION, &
                       PCREM_ROWS_HELD_OUT, PCREM_OUTCOME_ADVANCED, PCREM_OUTCOME_INVALID, &
                       PCREM_OUTCOME_STALLED
  use pcrem_runtime
  use pcrem_settings, only: pcrem_options, pcrem_progress, pcrem_set
  use pcrem_tables, only: pcrem_table, pcrem_save
  use pcrem_datasets
  use pcrem_training
  use pcrem_mechanisms
  use pcrem_chemistry
  use pcrem_selecting
  use pcrem_reducing
  implicit none
end module
