!> Choosing representative species, and skeletal mechanisms.
module pcrem_selecting
  use pcrem_raw, c_select => pcrem_select, c_manifold_cost => pcrem_manifold_cost
  use pcrem_handles
  use pcrem_lists
  use pcrem_settings
  use pcrem_tables, only: pcrem_table
  use pcrem_datasets, only: pcrem_dataset
  use pcrem_mechanisms, only: pcrem_mechanism
  implicit none
  private
  public :: pcrem_selection, pcrem_skeleton, pcrem_find_skeleton
  public :: pcrem_create, pcrem_select, pcrem_join, pcrem_report, pcrem_save, pcrem_manifold_cost

  !> The species that some methods choose: a row for each method and set of its parameters.
  type, extends(pcrem_handle) :: pcrem_selection
  contains
    procedure :: row_count, species_count, species_name, variables
  end type

  !> A skeletal mechanism and its measured errors.
  type, extends(pcrem_handle) :: pcrem_skeleton
  end type

  interface pcrem_create
    module procedure mechanism_of_skeleton
  end interface

  !> Sweep methods such as 'drg,gps', or follow the table of a ranking.
  interface pcrem_select
    module procedure select_by_methods, select_by_ranking
  end interface

  !> The comparison, as one HTML page.
  interface pcrem_report
    module procedure report_selection
  end interface

  interface pcrem_save
    module procedure save_selection, save_skeleton
  end interface

  !> How poorly the first PCs, or the columns in the option manifold_axes, represent the targets.
  interface pcrem_manifold_cost
    module procedure manifold_cost
  end interface

contains

  pure integer function row_count(self)
    class(pcrem_selection), intent(in) :: self
    row_count = int(pcrem_selection_row_count(address(self)))
  end function

  pure integer function species_count(self, row)
    class(pcrem_selection), intent(in) :: self
    integer, intent(in) :: row
    species_count = int(pcrem_selection_species_count(address(self), row - 1_c_int64_t))
  end function

  pure type(c_ptr) function name_at(self, row, species)
    class(pcrem_selection), intent(in) :: self
    integer, intent(in) :: row, species
    name_at = pcrem_selection_species_name(address(self), row - 1_c_int64_t, species - 1_c_int64_t)
  end function

  function species_name(self, row, species) result(name)
    class(pcrem_selection), intent(in) :: self
    integer, intent(in) :: row, species
    character(c_length(name_at(self, row, species))) :: name
    name = from_c(name_at(self, row, species))
  end function

  !> T and a row's species, for the option variables.
  function variables(self, row) result(text)
    class(pcrem_selection), intent(in) :: self
    integer, intent(in) :: row
    character(c_length(pcrem_selection_variables(address(self), row - 1_c_int64_t))) :: text
    text = from_c(pcrem_selection_variables(address(self), row - 1_c_int64_t))
  end function

  subroutine select_by_methods(dataset, methods, selection, status, options, mechanism)
    type(pcrem_dataset), intent(in) :: dataset
    character(*), intent(in) :: methods
    type(pcrem_selection), intent(inout) :: selection
    type(pcrem_status), intent(out) :: status
    type(pcrem_options), intent(in), optional :: options
    type(pcrem_mechanism), intent(in), optional :: mechanism
    type(job), target :: work
    type(c_ptr) :: gas, made
    integer(c_int) :: code
    call work%begin(options, status)
    gas = optional_address(mechanism, 'mechanism', status)
    if (status%failed()) return
    code = c_select(address(dataset), gas, to_c(methods), work%options, made)
    call deliver(code, made, pcrem_selection_destroy, selection, status)
  end subroutine

  subroutine select_by_ranking(dataset, ranking, selection, status, options, mechanism)
    type(pcrem_dataset), intent(in) :: dataset
    type(pcrem_table), intent(in) :: ranking
    type(pcrem_selection), intent(inout) :: selection
    type(pcrem_status), intent(out) :: status
    type(pcrem_options), intent(in), optional :: options
    type(pcrem_mechanism), intent(in), optional :: mechanism
    type(job), target :: work
    type(c_ptr) :: gas, made
    integer(c_int) :: code
    call work%begin(options, status)
    gas = optional_address(mechanism, 'mechanism', status)
    if (status%failed()) return
    code = pcrem_select_by_ranking(address(dataset), gas, address(ranking), work%options, made)
    call deliver(code, made, pcrem_selection_destroy, selection, status)
  end subroutine

  !> Put selections side by side, to compare them.
  subroutine pcrem_join(selections, joined, status)
    type(pcrem_selection), intent(in) :: selections(:)
    type(pcrem_selection), intent(inout) :: joined
    type(pcrem_status), intent(out) :: status
    type(c_ptr) :: made
    integer(c_int) :: code
    code = pcrem_selection_join(size(selections, kind=c_int64_t), address(selections), made)
    call deliver(code, made, pcrem_selection_destroy, joined, status)
  end subroutine

  subroutine report_selection(selection, html, status)
    type(pcrem_selection), intent(in) :: selection
    character(:), allocatable, intent(out) :: html
    type(pcrem_status), intent(out) :: status
    type(c_ptr) :: buffer
    integer(c_int) :: code
    code = pcrem_selection_report(address(selection), buffer)
    call take_text(code, buffer, html, status)
  end subroutine

  !> Write the tables, variables.txt and report.html.
  subroutine save_selection(selection, directory, status)
    type(pcrem_selection), intent(in) :: selection
    character(*), intent(in) :: directory
    type(pcrem_status), intent(out) :: status
    call check(pcrem_selection_save(address(selection), to_c(directory)), status)
  end subroutine

  !> Shrink a mechanism as far as the option error allows, in the dataset's reactor cases.
  subroutine pcrem_find_skeleton(dataset, mechanism, skeleton, status, options)
    type(pcrem_dataset), intent(in) :: dataset
    type(pcrem_mechanism), intent(in) :: mechanism
    type(pcrem_skeleton), intent(inout) :: skeleton
    type(pcrem_status), intent(out) :: status
    type(pcrem_options), intent(in), optional :: options
    type(job), target :: work
    type(c_ptr) :: made
    integer(c_int) :: code
    call work%begin(options, status)
    if (status%failed()) return
    code = pcrem_skeleton_find(address(dataset), address(mechanism), work%options, made)
    call deliver(code, made, pcrem_skeleton_destroy, skeleton, status)
  end subroutine

  subroutine mechanism_of_skeleton(skeleton, mechanism, status)
    type(pcrem_skeleton), intent(in) :: skeleton
    type(pcrem_mechanism), intent(inout) :: mechanism
    type(pcrem_status), intent(out) :: status
    type(c_ptr) :: made
    integer(c_int) :: code
    code = pcrem_skeleton_mechanism(address(skeleton), made)
    call deliver(code, made, pcrem_mechanism_destroy, mechanism, status)
  end subroutine

  subroutine save_skeleton(skeleton, directory, status)
    type(pcrem_skeleton), intent(in) :: skeleton
    character(*), intent(in) :: directory
    type(pcrem_status), intent(out) :: status
    call check(pcrem_skeleton_save(address(skeleton), to_c(directory)), status)
  end subroutine

  subroutine manifold_cost(dataset, cost, targets, curves, status, options)
    type(pcrem_dataset), intent(in) :: dataset
    real(c_double), intent(out), target :: cost
    type(pcrem_table), intent(inout) :: targets, curves
    type(pcrem_status), intent(out) :: status
    type(pcrem_options), intent(in), optional :: options
    type(job), target :: work
    type(c_ptr) :: made_targets, made_curves
    integer(c_int) :: code
    call work%begin(options, status)
    if (status%failed()) return
    code = c_manifold_cost(address(dataset), work%options, c_loc(cost), made_targets, made_curves)
    call deliver(code, made_targets, pcrem_table_destroy, targets, status)
    call deliver(code, made_curves, pcrem_table_destroy, curves, status)
  end subroutine

end module
