!> Learned chemistry that advances a few species by a time step.
module pcrem_closures
  use pcrem_raw
  use pcrem_handles
  use pcrem_arrays
  implicit none
  private
  public :: pcrem_closure, pcrem_closure_workspace
  public :: pcrem_load, pcrem_create, pcrem_advance, pcrem_retrieve, pcrem_fold

  !> The species that a solver transports come first. Threads may share one.
  type, extends(pcrem_handle) :: pcrem_closure
  contains
    procedure :: retained_count, species_count, species_name, range => served_range
  end type

  !> One thread's scratch memory for a closure.
  type, extends(pcrem_handle) :: pcrem_closure_workspace
    integer(c_int64_t), private :: n_retained(1) = 0, n_species(1) = 0
  end type

  !> From a path, or from a file's bytes.
  interface pcrem_load
    module procedure load_file, load_bytes
  end interface

  interface pcrem_create
    module procedure create_workspace
  end interface

  !> Advance the temperature and the retained species in place. The step and the pressure are each
  !> one number, or one per cell.
  interface pcrem_advance
    module procedure advance_real32, advance_real64
  end interface

  !> Estimate whole compositions that fold onto the given ones.
  interface pcrem_retrieve
    module procedure retrieve_real32, retrieve_real64
  end interface

  !> Map whole compositions onto the retained species, conserving each element.
  interface pcrem_fold
    module procedure fold_real32, fold_real64
  end interface

contains

  subroutine load_file(path, closure, status)
    character(*), intent(in) :: path
    type(pcrem_closure), intent(inout) :: closure
    type(pcrem_status), intent(out) :: status
    type(c_ptr) :: made
    integer(c_int) :: code
    code = pcrem_closure_load(to_c(path), made)
    call deliver(code, made, pcrem_closure_destroy, closure, status)
  end subroutine

  subroutine load_bytes(bytes, closure, status)
    integer(c_int8_t), intent(in), contiguous, target :: bytes(:)
    type(pcrem_closure), intent(inout) :: closure
    type(pcrem_status), intent(out) :: status
    type(c_ptr) :: made
    integer(c_int) :: code
    if (size(bytes) == 0) then
      call closure%close()
      call refuse('bytes is empty', status)
      return
    end if
    code = pcrem_closure_load_memory(c_loc(bytes), size(bytes, kind=c_int64_t), made)
    call deliver(code, made, pcrem_closure_destroy, closure, status)
  end subroutine

  pure integer function retained_count(self)
    class(pcrem_closure), intent(in) :: self
    retained_count = int(pcrem_closure_retained_count(address(self)))
  end function

  pure integer function species_count(self)
    class(pcrem_closure), intent(in) :: self
    species_count = int(pcrem_closure_species_count(address(self)))
  end function

  function species_name(self, species) result(name)
    class(pcrem_closure), intent(in) :: self
    integer, intent(in) :: species
    character(c_length(pcrem_closure_species_name(address(self), species - 1_c_int64_t))) :: name
    name = from_c(pcrem_closure_species_name(address(self), species - 1_c_int64_t))
  end function

  !> The least and the greatest 'T', 'p' or 'step' that it serves; -1 for any other quantity.
  function served_range(self, quantity) result(bounds)
    class(pcrem_closure), intent(in) :: self
    character(*), intent(in) :: quantity
    real(c_double), target :: bounds(2)
    integer(c_int) :: code
    code = pcrem_closure_range(address(self), to_c(quantity), c_loc(bounds(1)), c_loc(bounds(2)))
    if (code /= PCREM_OK) bounds = -1
  end function

  subroutine create_workspace(closure, workspace, status)
    type(pcrem_closure), intent(in) :: closure
    type(pcrem_closure_workspace), intent(inout) :: workspace
    type(pcrem_status), intent(out) :: status
    type(c_ptr) :: made
    integer(c_int) :: code
    code = pcrem_closure_workspace_create(address(closure), made)
    call deliver(code, made, pcrem_closure_workspace_destroy, workspace, status)
    workspace%n_retained = closure%retained_count()
    workspace%n_species = closure%species_count()
  end subroutine

  subroutine advance(workspace, step, temperature, pressure, fractions, status, chemical_time, &
                     flags, cells_last)
    type(pcrem_closure_workspace), intent(inout) :: workspace
    type(array_view), intent(in) :: step, temperature, pressure, fractions, chemical_time, flags
    type(pcrem_status), intent(inout) :: status
    logical, intent(in), optional :: cells_last
    type(gas_block) :: gas

    if (.not. workspace%is_open()) call refuse('workspace is not open', status)
    call expect_gas(temperature, pressure, fractions, workspace%n_retained, cells_last, gas, &
                    status, step)
    call expect_one_each(chemical_time, 'chemical_time', gas%count, status)
    call expect_one_each(flags, 'flags', gas%count, status)
    call claim(workspace, 'workspace', status)
    if (status%code /= PCREM_OK) return
    call check(pcrem_closure_advance(address(workspace), gas%count, fractions%type, &
                                     step%data, gas%of_step, temperature%data, gas%of_t, &
                                     pressure%data, gas%of_p, fractions%data, gas%of_y(1), &
                                     gas%of_y(2), chemical_time%data, flags%data), status)
    call unclaim(workspace)
  end subroutine

  subroutine retrieve(workspace, temperature, pressure, fractions, whole, status, cells_last)
    type(pcrem_closure_workspace), intent(inout) :: workspace
    type(array_view), intent(in) :: temperature, pressure, fractions, whole
    type(pcrem_status), intent(inout) :: status
    logical, intent(in), optional :: cells_last
    type(gas_block) :: gas
    integer(c_int64_t) :: strides(3)

    if (.not. workspace%is_open()) call refuse('workspace is not open', status)
    call expect_gas(temperature, pressure, fractions, workspace%n_retained, cells_last, gas, status)
    call expect_cells(whole, 'whole', workspace%n_species, cells_last, gas%count, strides, status)
    call claim(workspace, 'workspace', status)
    if (status%code /= PCREM_OK) return
    call check(pcrem_closure_retrieve(address(workspace), gas%count, fractions%type, &
                                      temperature%data, gas%of_t, pressure%data, gas%of_p, &
                                      fractions%data, gas%of_y(1), gas%of_y(2), &
                                      whole%data, strides(1), strides(2)), status)
    call unclaim(workspace)
  end subroutine

  subroutine fold(closure, whole, fractions, status, cells_last)
    type(pcrem_closure), intent(in) :: closure
    type(array_view), intent(in) :: whole, fractions
    type(pcrem_status), intent(inout) :: status
    logical, intent(in), optional :: cells_last
    integer(c_int64_t) :: n_cells, widths(2), from(3), to(3)

    if (.not. closure%is_open()) call refuse('closure is not open', status)
    widths = [closure%species_count(), closure%retained_count()]
    n_cells = any_count
    call expect_cells(whole, 'whole', widths(1:1), cells_last, n_cells, from, status)
    call expect_cells(fractions, 'fractions', widths(2:2), cells_last, n_cells, to, status)
    if (status%code /= PCREM_OK) return
    call check(pcrem_closure_fold(address(closure), n_cells, whole%type, whole%data, from(1), &
                                  from(2), fractions%data, to(1), to(2)), status)
  end subroutine

  subroutine advance_real32(workspace, step, temperature, pressure, fractions, status, &
                            chemical_time, flags, cells_last)
    type(pcrem_closure_workspace), intent(inout) :: workspace
    real(c_float), intent(in), target :: step(..), pressure(..)
    real(c_float), intent(inout), target :: temperature(..), fractions(..)
    type(pcrem_status), intent(out) :: status
    real(c_float), intent(inout), target, optional :: chemical_time(..)
    integer(c_int32_t), intent(inout), target, optional :: flags(..)
    logical, intent(in), optional :: cells_last
    call advance(workspace, view_real32(step), view_real32(temperature), view_real32(pressure), &
                 view_real32(fractions), status, view_real32(chemical_time), view_int32(flags), &
                 cells_last)
  end subroutine

  subroutine retrieve_real32(workspace, temperature, pressure, fractions, whole, status, cells_last)
    type(pcrem_closure_workspace), intent(inout) :: workspace
    real(c_float), intent(in), target :: temperature(..), pressure(..), fractions(..)
    real(c_float), intent(inout), target :: whole(..)
    type(pcrem_status), intent(out) :: status
    logical, intent(in), optional :: cells_last
    call retrieve(workspace, view_real32(temperature), view_real32(pressure), &
                  view_real32(fractions), view_real32(whole), status, cells_last)
  end subroutine

  subroutine fold_real32(closure, whole, fractions, status, cells_last)
    type(pcrem_closure), intent(in) :: closure
    real(c_float), intent(in), target :: whole(..)
    real(c_float), intent(inout), target :: fractions(..)
    type(pcrem_status), intent(out) :: status
    logical, intent(in), optional :: cells_last
    call fold(closure, view_real32(whole), view_real32(fractions), status, cells_last)
  end subroutine

  subroutine advance_real64(workspace, step, temperature, pressure, fractions, status, &
                            chemical_time, flags, cells_last)
    type(pcrem_closure_workspace), intent(inout) :: workspace
    real(c_double), intent(in), target :: step(..), pressure(..)
    real(c_double), intent(inout), target :: temperature(..), fractions(..)
    type(pcrem_status), intent(out) :: status
    real(c_double), intent(inout), target, optional :: chemical_time(..)
    integer(c_int32_t), intent(inout), target, optional :: flags(..)
    logical, intent(in), optional :: cells_last
    call advance(workspace, view_real64(step), view_real64(temperature), view_real64(pressure), &
                 view_real64(fractions), status, view_real64(chemical_time), view_int32(flags), &
                 cells_last)
  end subroutine

  subroutine retrieve_real64(workspace, temperature, pressure, fractions, whole, status, cells_last)
    type(pcrem_closure_workspace), intent(inout) :: workspace
    real(c_double), intent(in), target :: temperature(..), pressure(..), fractions(..)
    real(c_double), intent(inout), target :: whole(..)
    type(pcrem_status), intent(out) :: status
    logical, intent(in), optional :: cells_last
    call retrieve(workspace, view_real64(temperature), view_real64(pressure), &
                  view_real64(fractions), view_real64(whole), status, cells_last)
  end subroutine

  subroutine fold_real64(closure, whole, fractions, status, cells_last)
    type(pcrem_closure), intent(in) :: closure
    real(c_double), intent(in), target :: whole(..)
    real(c_double), intent(inout), target :: fractions(..)
    type(pcrem_status), intent(out) :: status
    logical, intent(in), optional :: cells_last
    call fold(closure, view_real64(whole), view_real64(fractions), status, cells_last)
  end subroutine

end module
