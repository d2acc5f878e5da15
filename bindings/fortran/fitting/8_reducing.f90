!> Ranking the variables, reduced candidates, and the whole job in one call.
module pcrem_reducing
  use pcrem_raw, c_reduce => pcrem_reduce
  use pcrem_handles
  use pcrem_projection, only: pcrem_pca
  use pcrem_models, only: pcrem_model
  use pcrem_closures, only: pcrem_closure
  use pcrem_settings
  use pcrem_tables, only: pcrem_table
  use pcrem_datasets, only: pcrem_dataset
  use pcrem_training, only: pcrem_ensemble
  use pcrem_mechanisms, only: pcrem_mechanism
  use pcrem_selecting, only: pcrem_simulation, pcrem_selection, pcrem_skeleton
  implicit none
  private
  public :: pcrem_sensitivity, pcrem_candidate, pcrem_topology, pcrem_reduction
  public :: pcrem_rank, pcrem_stability, pcrem_choose, pcrem_refit, pcrem_classify, pcrem_reduce
  public :: pcrem_create, pcrem_load, pcrem_save, pcrem_tabulate

  !> How much each state variable matters to the targets.
  type, extends(pcrem_handle) :: pcrem_sensitivity
  end type

  !> A division of the variables into retained and retrieved ones.
  type, extends(pcrem_handle) :: pcrem_candidate
  contains
    procedure :: name
  end type

  !> A list of labelled global reactions.
  type, extends(pcrem_handle) :: pcrem_topology
  end type

  !> The results of a whole reduction.
  type, extends(pcrem_handle) :: pcrem_reduction
  end type

  !> Retain a count of species, a share of the importance, or all but the species named.
  interface pcrem_choose
    module procedure choose_by_count, choose_by_share, choose_by_names
  end interface

  !> Fit, train, score, rank, and refit the candidates.
  interface pcrem_reduce
    module procedure reduce_dataset
  end interface

  interface pcrem_create
    module procedure parse_topology, topology_of_mechanism, model_of_reduction
  end interface

  interface pcrem_load
    module procedure load_topology
  end interface

  interface pcrem_save
    module procedure save_reduction
  end interface

contains

  subroutine pcrem_rank(ensemble, dataset, sensitivity, status, options)
    type(pcrem_ensemble), intent(in) :: ensemble
    type(pcrem_dataset), intent(in) :: dataset
    type(pcrem_sensitivity), intent(inout) :: sensitivity
    type(pcrem_status), intent(out) :: status
    type(pcrem_options), intent(in), optional :: options
    type(job), target :: work
    type(c_ptr) :: made
    integer(c_int) :: code
    call work%begin(options, status)
    if (status%failed()) return
    code = pcrem_sensitivity_compute(address(ensemble), address(dataset), work%options, made)
    call deliver(code, made, pcrem_sensitivity_destroy, sensitivity, status)
  end subroutine

  !> The first run's ranking, with the range of each variable's rank and importance over all.
  subroutine pcrem_stability(runs, table, status)
    type(pcrem_sensitivity), intent(in) :: runs(:)
    type(pcrem_table), intent(inout) :: table
    type(pcrem_status), intent(out) :: status
    type(c_ptr) :: made
    integer(c_int) :: code
    code = pcrem_sensitivity_stability(size(runs, kind=c_int64_t), address(runs), made)
    call deliver(code, made, pcrem_table_destroy, table, status)
  end subroutine

  subroutine choose_by_count(sensitivity, n_species, candidate, status, options)
    type(pcrem_sensitivity), intent(in) :: sensitivity
    integer, intent(in) :: n_species
    type(pcrem_candidate), intent(inout) :: candidate
    type(pcrem_status), intent(out) :: status
    type(pcrem_options), intent(in), optional :: options
    type(job), target :: work
    type(c_ptr) :: made
    integer(c_int) :: code
    call work%begin(options, status)
    if (status%failed()) return
    code = pcrem_candidate_by_count(address(sensitivity), int(n_species, c_int64_t), &
                                    work%options, made)
    call deliver(code, made, pcrem_candidate_destroy, candidate, status)
  end subroutine

  subroutine choose_by_share(sensitivity, share, candidate, status, options)
    type(pcrem_sensitivity), intent(in) :: sensitivity
    real(c_double), intent(in) :: share
    type(pcrem_candidate), intent(inout) :: candidate
    type(pcrem_status), intent(out) :: status
    type(pcrem_options), intent(in), optional :: options
    type(job), target :: work
    type(c_ptr) :: made
    integer(c_int) :: code
    call work%begin(options, status)
    if (status%failed()) return
    code = pcrem_candidate_by_share(address(sensitivity), share, work%options, made)
    call deliver(code, made, pcrem_candidate_destroy, candidate, status)
  end subroutine

  subroutine choose_by_names(sensitivity, dropped, candidate, status, options)
    type(pcrem_sensitivity), intent(in) :: sensitivity
    character(*), intent(in) :: dropped
    type(pcrem_candidate), intent(inout) :: candidate
    type(pcrem_status), intent(out) :: status
    type(pcrem_options), intent(in), optional :: options
    type(job), target :: work
    type(c_ptr) :: made
    integer(c_int) :: code
    call work%begin(options, status)
    if (status%failed()) return
    code = pcrem_candidate_by_names(address(sensitivity), to_c(dropped), work%options, made)
    call deliver(code, made, pcrem_candidate_destroy, candidate, status)
  end subroutine

  !> Such as "PCREM-15".
  function name(self)
    class(pcrem_candidate), intent(in) :: self
    character(c_length(pcrem_candidate_name(address(self)))) :: name
    name = from_c(pcrem_candidate_name(address(self)))
  end function

  !> Fit a basis and an ensemble to the retained variables alone.
  subroutine pcrem_refit(candidate, dataset, ensemble, status, options)
    type(pcrem_candidate), intent(in) :: candidate
    type(pcrem_dataset), intent(in) :: dataset
    type(pcrem_ensemble), intent(inout) :: ensemble
    type(pcrem_status), intent(out) :: status
    type(pcrem_options), intent(in), optional :: options
    type(job), target :: work
    type(c_ptr) :: made
    integer(c_int) :: code
    call work%begin(options, status)
    if (status%failed()) return
    code = pcrem_candidate_refit(address(candidate), address(dataset), work%options, made)
    call deliver(code, made, pcrem_ensemble_destroy, ensemble, status)
  end subroutine

  !> The path "mm17" gives the built-in one.
  subroutine load_topology(path, topology, status)
    character(*), intent(in) :: path
    type(pcrem_topology), intent(inout) :: topology
    type(pcrem_status), intent(out) :: status
    type(c_ptr) :: made
    integer(c_int) :: code
    code = pcrem_topology_load(to_c(path), made)
    call deliver(code, made, pcrem_topology_destroy, topology, status)
  end subroutine

  subroutine parse_topology(text, topology, status)
    character(*), intent(in) :: text
    type(pcrem_topology), intent(inout) :: topology
    type(pcrem_status), intent(out) :: status
    type(c_ptr) :: made
    integer(c_int) :: code
    code = pcrem_topology_parse(to_c(text), made)
    call deliver(code, made, pcrem_topology_destroy, topology, status)
  end subroutine

  subroutine topology_of_mechanism(mechanism, topology, status)
    type(pcrem_mechanism), intent(in) :: mechanism
    type(pcrem_topology), intent(inout) :: topology
    type(pcrem_status), intent(out) :: status
    type(c_ptr) :: made
    integer(c_int) :: code
    code = pcrem_topology_from_mechanism(address(mechanism), made)
    call deliver(code, made, pcrem_topology_destroy, topology, status)
  end subroutine

  !> Which reactions the candidate closes directly.
  subroutine pcrem_classify(topology, candidate, table, status)
    type(pcrem_topology), intent(in) :: topology
    type(pcrem_candidate), intent(in) :: candidate
    type(pcrem_table), intent(inout) :: table
    type(pcrem_status), intent(out) :: status
    type(c_ptr) :: made
    integer(c_int) :: code
    if (.not. candidate%is_open()) then ! C would take null for one that retains all
      call refuse('candidate is not open', status)
      return
    end if
    code = pcrem_topology_classify(address(topology), address(candidate), made)
    call deliver(code, made, pcrem_table_destroy, table, status)
  end subroutine

  subroutine reduce_dataset(dataset, reduction, status, options)
    type(pcrem_dataset), intent(in) :: dataset
    type(pcrem_reduction), intent(inout) :: reduction
    type(pcrem_status), intent(out) :: status
    type(pcrem_options), intent(in), optional :: options
    type(job), target :: work
    type(c_ptr) :: made
    integer(c_int) :: code
    call work%begin(options, status)
    if (status%failed()) return
    code = c_reduce(address(dataset), work%options, made)
    call deliver(code, made, pcrem_reduction_destroy, reduction, status)
  end subroutine

  !> The model of the full state, or of a candidate such as "PCREM-15".
  subroutine model_of_reduction(reduction, model, status, candidate)
    type(pcrem_reduction), intent(in) :: reduction
    type(pcrem_model), intent(inout) :: model
    type(pcrem_status), intent(out) :: status
    character(*), intent(in), optional :: candidate
    type(c_ptr) :: made
    integer(c_int) :: code
    if (present(candidate)) then
      code = pcrem_reduction_model(address(reduction), to_c(candidate), made)
    else
      code = pcrem_reduction_model(address(reduction), model=made)
    end if
    call deliver(code, made, pcrem_model_destroy, model, status)
  end subroutine

  !> Write the models, the tables and report.html.
  subroutine save_reduction(reduction, directory, status)
    type(pcrem_reduction), intent(in) :: reduction
    character(*), intent(in) :: directory
    type(pcrem_status), intent(out) :: status
    call check(pcrem_reduction_save(address(reduction), to_c(directory)), status)
  end subroutine

  !> One of a handle's tables, by name.
  subroutine pcrem_tabulate(source, name, table, status)
    class(pcrem_handle), intent(in) :: source
    character(*), intent(in) :: name
    type(pcrem_table), intent(inout) :: table
    type(pcrem_status), intent(out) :: status
    integer(c_int), parameter :: unknown = -1
    type(c_ptr) :: made
    integer(c_int) :: code

    code = unknown
    select type (source)
    type is (pcrem_dataset)
      if (name == 'summary') code = pcrem_dataset_summary(address(source), c_null_ptr, made)
      if (name == 'notes') code = pcrem_dataset_notes(address(source), made)
    type is (pcrem_mechanism)
      if (name == 'species') code = pcrem_mechanism_species(address(source), made)
    type is (pcrem_closure)
      if (name == 'species') code = pcrem_closure_describe(address(source), made)
    type is (pcrem_simulation)
      if (name == 'cases') code = pcrem_simulation_cases(address(source), made)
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

end module
