!> Ranking the variables, reduced candidates, and the reactions that they close.
module pcrem_ranking
  use pcrem_raw
  use pcrem_handles
  use pcrem_settings
  use pcrem_tables, only: pcrem_table
  use pcrem_datasets, only: pcrem_dataset
  use pcrem_training, only: pcrem_ensemble
  use pcrem_mechanisms, only: pcrem_mechanism
  implicit none
  private
  public :: pcrem_sensitivity, pcrem_candidate, pcrem_topology, pcrem_create, pcrem_load
  public :: pcrem_rank, pcrem_stability, pcrem_choose, pcrem_refit, pcrem_classify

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

  !> Retain a count of species, a share of the importance, or all but the species named.
  interface pcrem_choose
    module procedure choose_by_count, choose_by_share, choose_by_names
  end interface

  interface pcrem_create
    module procedure parse_topology, topology_of_mechanism
  end interface

  interface pcrem_load
    module procedure load_topology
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

  !> Which reactions a candidate closes directly. Without one, every species is retained.
  subroutine pcrem_classify(topology, table, status, candidate)
    type(pcrem_topology), intent(in) :: topology
    type(pcrem_table), intent(inout) :: table
    type(pcrem_status), intent(out) :: status
    type(pcrem_candidate), intent(in), optional :: candidate
    type(c_ptr) :: retained, made
    integer(c_int) :: code
    retained = optional_address(candidate, 'candidate', status)
    if (status%failed()) return
    code = pcrem_topology_classify(address(topology), retained, made)
    call deliver(code, made, pcrem_table_destroy, table, status)
  end subroutine

end module
