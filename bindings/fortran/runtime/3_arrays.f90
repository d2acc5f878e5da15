!> Fortran's arrays, sections included, as the pointers and strides that the library takes.
module pcrem_arrays
  use pcrem_raw
  use pcrem_handles
  implicit none
  private
  public :: array_view, view_real32, view_real64, view_int32
  public :: expect_cells, expect_one_each, expect_one_or_each, gas_block, expect_gas
  public :: absent, any_count, no_item

  integer, parameter :: absent = -1, unusable = -2
  integer(c_int64_t), parameter :: any_count = -1, no_item(0) = 0

  type :: array_view
    type(c_ptr) :: data = c_null_ptr
    integer(c_int) :: type = PCREM_FLOAT64
    integer :: rank = absent
    integer(c_int64_t) :: extent(3) = 1, stride(3) = 0
  end type

  !> The number of a gas's cells, and the strides of its arrays.
  type :: gas_block
    integer(c_int64_t) :: count, of_step, of_t, of_p, of_y(3)
  end type

contains

  !> The argument must be a target, or the view dangles.
  type(array_view) function view_real32(array) result(view)
    real(c_float), intent(in), target, optional :: array(..)
    integer, parameter :: type = PCREM_FLOAT32, bytes = 4
    include 'view.inc'
  end function

  type(array_view) function view_real64(array) result(view)
    real(c_double), intent(in), target, optional :: array(..)
    integer, parameter :: type = PCREM_FLOAT64, bytes = 8
    include 'view.inc'
  end function

  type(array_view) function view_int32(array) result(view)
    integer(c_int32_t), intent(in), target, optional :: array(..)
    integer, parameter :: type = unusable, bytes = 4
    include 'view.inc'
  end function

  pure integer(c_int64_t) function gap(from, to)
    type(c_ptr), intent(in) :: from, to
    gap = transfer(to, 0_c_intptr_t) - transfer(from, 0_c_intptr_t)
  end function

  !> Check that an array holds n_cells items of a shape, and give its strides with the cells' first.
  !> An array of just that shape is one cell. If n_cells is any_count, the array sets it. Does
  !> nothing once the status has failed.
  subroutine expect_cells(view, what, item, cells_last, n_cells, strides, status)
    type(array_view), intent(in) :: view
    character(*), intent(in) :: what
    integer(c_int64_t), intent(in) :: item(:)
    logical, intent(in), optional :: cells_last
    integer(c_int64_t), intent(inout) :: n_cells
    integer(c_int64_t), intent(out) :: strides(3)
    type(pcrem_status), intent(inout) :: status
    integer :: cell_axis, skipped, axis
    logical :: fits

    if (status%code /= PCREM_OK) return
    cell_axis = 1
    if (present(cells_last)) cell_axis = merge(size(item) + 1, 1, cells_last)
    ! Axes past the rank have extent 1, so one cell is a block with its cells last.
    if (view%rank == size(item)) cell_axis = size(item) + 1
    skipped = merge(1, 0, cell_axis == 1)
    if (n_cells == any_count) n_cells = view%extent(cell_axis)

    fits = view%rank == size(item) .or. view%rank == size(item) + 1
    fits = fits .and. view%extent(cell_axis) == n_cells
    strides(1) = view%stride(cell_axis)
    do axis = 1, size(item)
      fits = fits .and. view%extent(axis + skipped) == item(axis)
      strides(axis + 1) = view%stride(axis + skipped)
    end do
    if (.not. fits) call refuse_shape(view, what, item, cell_axis == 1, n_cells, status)
  end subroutine

  !> An optional, contiguous result for each cell.
  subroutine expect_one_each(view, what, n_cells, status)
    type(array_view), intent(in) :: view
    character(*), intent(in) :: what
    integer(c_int64_t), intent(inout) :: n_cells
    type(pcrem_status), intent(inout) :: status
    integer(c_int64_t) :: strides(3)
    if (view%rank == absent) return
    call expect_cells(view, what, no_item, .false., n_cells, strides, status)
    if (status%code /= PCREM_OK .or. n_cells <= 1) return
    if (strides(1) /= 1) call refuse(what//' must be contiguous', status)
  end subroutine

  !> One number for all cells, with a stride of 0, or one for each.
  subroutine expect_one_or_each(view, what, n_cells, stride, status)
    type(array_view), intent(in) :: view
    character(*), intent(in) :: what
    integer(c_int64_t), intent(inout) :: n_cells
    integer(c_int64_t), intent(out) :: stride
    type(pcrem_status), intent(inout) :: status
    integer(c_int64_t) :: strides(3)
    stride = 0
    if (view%rank == absent .or. view%rank == 0) return
    call expect_cells(view, what, no_item, .false., n_cells, strides, status)
    if (status%code == PCREM_OK) stride = strides(1)
  end subroutine

  !> Check the states of a gas. A temperature that is to change must be each cell's own.
  subroutine expect_gas(temperature, pressure, fractions, n_species, cells_last, gas, status, step)
    type(array_view), intent(in) :: temperature, pressure, fractions
    integer(c_int64_t), intent(in) :: n_species(1)
    logical, intent(in), optional :: cells_last
    type(gas_block), intent(out) :: gas
    type(pcrem_status), intent(inout) :: status
    type(array_view), intent(in), optional :: step
    integer(c_int64_t) :: strides(3)
    gas%count = any_count
    call expect_cells(fractions, 'fractions', n_species, cells_last, gas%count, gas%of_y, status)
    call expect_one_or_each(temperature, 'temperature', gas%count, gas%of_t, status)
    call expect_one_or_each(pressure, 'pressure', gas%count, gas%of_p, status)
    if (.not. present(step)) return
    call expect_one_or_each(step, 'step', gas%count, gas%of_step, status)
    call expect_cells(temperature, 'temperature', no_item, .false., gas%count, strides, status)
  end subroutine

  subroutine refuse_shape(view, what, item, cells_first, n_cells, status)
    type(array_view), intent(in) :: view
    character(*), intent(in) :: what
    integer(c_int64_t), intent(in) :: item(:), n_cells
    logical, intent(in) :: cells_first
    type(pcrem_status), intent(out) :: status
    character(*), parameter :: list = '(*(i0, :, ", "))'
    character(80) :: actual, expected

    if (view%rank == unusable) then
      call refuse(what//' has an assumed size or over 3 dimensions', status)
      return
    end if
    write (actual, list) view%extent(:view%rank)
    if (view%rank == size(item) .and. n_cells == 1) then
      write (expected, list) item
    else
      write (expected, list) merge([n_cells, item], [item, n_cells], cells_first)
    end if
    call refuse(what//' has shape ('//trim(actual)//'), but must have shape ('// &
                trim(expected)//')', status)
  end subroutine

end module
