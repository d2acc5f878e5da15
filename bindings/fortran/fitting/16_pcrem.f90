!> The whole library. A solver that only evaluates a model needs pcrem_runtime alone.
module pcrem
  use pcrem_raw, only: PCREM_ROWS_ALL, PCREM_ROWS_TRAINING, PCREM_ROWS_VALIDATION, &
                       PCREM_ROWS_HELD_OUT, PCREM_OUTCOME_ADVANCED, PCREM_OUTCOME_INVALID, &
                       PCREM_OUTCOME_STALLED, PCREM_OPERATION_SUM, PCREM_OPERATION_MINIMUM, &
                       PCREM_OPERATION_MAXIMUM
  use pcrem_runtime
  use pcrem_settings, only: pcrem_options, pcrem_progress, pcrem_set, pcrem_collective, &
                            pcrem_allreduce, pcrem_agree
  use pcrem_tables, only: pcrem_table, pcrem_save
  use pcrem_datasets
  use pcrem_views
  use pcrem_networks
  use pcrem_training
  use pcrem_mechanisms
  use pcrem_chemistry
  use pcrem_reactors
  use pcrem_hybrids
  use pcrem_selecting
  use pcrem_ranking
  use pcrem_reducing
  use pcrem_tabulating
  implicit none
end module
