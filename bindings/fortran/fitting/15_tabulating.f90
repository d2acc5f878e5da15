!> The tables of every kind of handle.
module pcrem_tabulating
  use pcrem_raw
  use pcrem_handles
  use pcrem_projection, only: pcrem_pca
  use pcrem_closures, only: pcrem_closure
  use pcrem_settings
  use pcrem_tables, only: pcrem_table
  use pcrem_datasets, only: pcrem_dataset
  use pcrem_training, only: pcrem_ensemble
  use pcrem_mechanisms, only: pcrem_mechanism
  use pcrem_reactors, only: pcrem_simulation
  use pcrem_hybrids, only: pcrem_hybrid, pcrem_ignition
  use pcrem_selecting, only: pcrem_selection, pcrem_skeleton
  use pcrem_ranking, only: pcrem_sensitivity, pcrem_candidate
  use pcrem_reducing, only: pcrem_reduction
  implicit none
  private
  public :: pcrem_tabulate, pcrem_describe_options

contains

  !> One of a handle's tables, by name. Only a dataset's summary reads options.
  subroutine pcrem_tabulate(source, name, table, status, options)
    class(pcrem_handle), intent(in) :: source
    character(*), intent(in) :: name
    type(pcrem_table), intent(inout) :: table
    type(pcrem_status), intent(out) :: status
    type(pcrem_options), intent(in), optional :: options
    integer(c_int), parameter :: unknown = -1
    type(job), target :: work
    type(c_ptr) :: made
    integer(c_int) :: code

    call work%begin(options, status)
    if (status%failed()) return
    code = unknown
    select type (source)
    type is (pcrem_dataset)
      if (name == 'summary') code = pcrem_dataset_summary(address(source), work%options, made)
      if (name == 'notes') code = pcrem_dataset_notes(address(source), made)
    type is (pcrem_mechanism)
      if (name == 'species') code = pcrem_mechanism_species(address(source), made)
    type is (pcrem_closure)
      if (name == 'species') code = pcrem_closure_describe(address(source), made)
    type is (pcrem_simulation)
      if (name == 'cases') code = pcrem_simulation_cases(address(source), made)
    type is (pcrem_hybrid)
      code = pcrem_hybrid_table(address(source), to_c(name), made)
    type is (pcrem_ignition)
      if (name == 'cases') code = pcrem_ignition_cases(address(source), made)
    type is (pcrem_selection)
      code = pcrem_selection_table(address(source), to_c(name), made)
    type is (pcrem_skeleton)
      code = pcrem_skeleton_table(address(source), to_c(name), made)
    type is (pcrem_pca)
      if (name == 'variance') code = pcrem_pca_variance(address(source), made)
      if (name == 'loadings') code = pcrem_pca_loadings(address(source), made)
    type is (pcrem_ensemble)
      if (name == 'targets') code = pcrem_ensemble_targets(address(source), made)
      if (name == 'history') code = pcrem_ensemble_history(address(source), made)
    type is (pcrem_sensitivity)
      if (name == 'matrix') code = pcrem_sensitivity_matrix(address(source), made)
      if (name == 'ranking') code = pcrem_sensitivity_ranking(address(source), made)
    type is (pcrem_candidate)
      if (name == 'variables') code = pcrem_candidate_variables(address(source), made)
    type is (pcrem_reduction)
      code = pcrem_reduction_table(address(source), to_c(name), made)
    end select
    call deliver(code, made, pcrem_table_destroy, table, status)
    if (code == unknown) call refuse("this kind of handle has no table '"//trim(name)//"'", status)
  end subroutine

  !> Every option: key, type, range, default and help.
  subroutine pcrem_describe_options(table, status)
    type(pcrem_table), intent(inout) :: table
    type(pcrem_status), intent(out) :: status
    type(c_ptr) :: made
    integer(c_int) :: code
    code = pcrem_options_describe(made)
    call deliver(code, made, pcrem_table_destroy, table, status)
  end subroutine

end module
