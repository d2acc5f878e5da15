!> Simulation data as named columns.
module pcrem_datasets
  use pcrem_raw, c_select => pcrem_select
  use pcrem_handles
  use pcrem_arrays
  use pcrem_settings
  implicit none
  private
  public :: pcrem_dataset, pcrem_create, pcrem_borrow, pcrem_append, pcrem_load, pcrem_save
  public :: pcrem_read, pcrem_select, pcrem_filter, pcrem_sample, pcrem_slice, pcrem_split

  !> Threads may share one that nobody is changing.
  type, extends(pcrem_handle) :: pcrem_dataset
  contains
    procedure :: row_count, column_count, column_name
  end type

  interface pcrem_create
    module procedure create_dataset
  end interface

  !> Add a column without copying it. The array must be a target, and stay allocated and unchanged
  !> until the dataset, its views and its reductions are closed.
  interface pcrem_borrow
    module procedure borrow_real32, borrow_real64
  end interface

  interface pcrem_load
    module procedure load_dataset
  end interface

  interface pcrem_save
    module procedure save_dataset
  end interface

  !> Copy out a column. With first, copy as many rows from that one as values holds.
  interface pcrem_read
    module procedure read_real32, read_real64
  end interface

  !> View the named columns.
  interface pcrem_select
    module procedure select_columns
  end interface

  interface pcrem_split
    module procedure split_dataset
  end interface

contains

  pure integer(c_int64_t) function row_count(self)
    class(pcrem_dataset), intent(in) :: self
    row_count = pcrem_dataset_row_count(address(self))
  end function

  pure integer function column_count(self)
    class(pcrem_dataset), intent(in) :: self
    column_count = int(pcrem_dataset_column_count(address(self)))
  end function

  function column_name(self, column) result(name)
    class(pcrem_dataset), intent(in) :: self
    integer, intent(in) :: column
    character(c_length(pcrem_dataset_column_name(address(self), column - 1_c_int64_t))) :: name
    name = from_c(pcrem_dataset_column_name(address(self), column - 1_c_int64_t))
  end function

  subroutine create_dataset(dataset, status)
    type(pcrem_dataset), intent(inout) :: dataset
    type(pcrem_status), intent(out) :: status
    type(c_ptr) :: made
    integer(c_int) :: code
    code = pcrem_dataset_create(made)
    call deliver(code, made, pcrem_dataset_destroy, dataset, status)
  end subroutine

  subroutine borrow(dataset, name, column, status)
    type(pcrem_dataset), intent(inout) :: dataset
    character(*), intent(in) :: name
    type(array_view), intent(in) :: column
    type(pcrem_status), intent(out) :: status
    call check(pcrem_dataset_borrow(address(dataset), to_c(name), column%extent(1), column%type, &
                                    column%data, column%stride(1), c_null_funptr, c_null_ptr), &
                                    status)
  end subroutine

  ! A pointer argument makes the compiler refuse a temporary, which would be gone after the call.
  subroutine borrow_real32(dataset, name, values, status)
    type(pcrem_dataset), intent(inout) :: dataset
    character(*), intent(in) :: name
    real(c_float), pointer, intent(in) :: values(:)
    type(pcrem_status), intent(out) :: status
    call borrow(dataset, name, view_real32(values), status)
  end subroutine

  subroutine borrow_real64(dataset, name, values, status)
    type(pcrem_dataset), intent(inout) :: dataset
    character(*), intent(in) :: name
    real(c_double), pointer, intent(in) :: values(:)
    type(pcrem_status), intent(out) :: status
    call borrow(dataset, name, view_real64(values), status)
  end subroutine

  !> Copy a snapshot's rows onto the end, so that a solver can reuse its arrays.
  subroutine pcrem_append(dataset, snapshot, status)
    type(pcrem_dataset), intent(inout) :: dataset
    type(pcrem_dataset), intent(in) :: snapshot
    type(pcrem_status), intent(out) :: status
    call check(pcrem_dataset_append(address(dataset), address(snapshot)), status)
  end subroutine

  subroutine load_dataset(path, dataset, status, options)
    character(*), intent(in) :: path
    type(pcrem_dataset), intent(inout) :: dataset
    type(pcrem_status), intent(out) :: status
    type(pcrem_options), intent(in), optional :: options
    type(job), target :: work
    type(c_ptr) :: made
    integer(c_int) :: code
    call work%begin(options, status)
    if (status%failed()) return
    code = pcrem_dataset_load(to_c(path), work%options, made)
    call deliver(code, made, pcrem_dataset_destroy, dataset, status)
  end subroutine

  subroutine save_dataset(dataset, path, status)
    type(pcrem_dataset), intent(in) :: dataset
    character(*), intent(in) :: path
    type(pcrem_status), intent(out) :: status
    call check(pcrem_dataset_save(address(dataset), to_c(path)), status)
  end subroutine

  subroutine read_column(dataset, name, column, status, first)
    type(pcrem_dataset), intent(in) :: dataset
    character(*), intent(in) :: name
    type(array_view), intent(in) :: column
    type(pcrem_status), intent(out) :: status
    integer(c_int64_t), intent(in), optional :: first
    integer(c_int64_t) :: skipped, n_rows, strides(3)

    skipped = 0
    n_rows = dataset%row_count()
    if (present(first)) then
      skipped = first - 1
      n_rows = any_count
    end if
    call expect_cells(column, 'values', no_item, .false., n_rows, strides, status)
    if (status%failed()) return
    call check(pcrem_dataset_read(address(dataset), to_c(name), skipped, n_rows, column%type, &
                                  column%data, strides(1)), status)
  end subroutine

  subroutine read_real32(dataset, name, values, status, first)
    type(pcrem_dataset), intent(in) :: dataset
    character(*), intent(in) :: name
    real(c_float), intent(inout), target :: values(:)
    type(pcrem_status), intent(out) :: status
    integer(c_int64_t), intent(in), optional :: first
    call read_column(dataset, name, view_real32(values), status, first)
  end subroutine

  subroutine read_real64(dataset, name, values, status, first)
    type(pcrem_dataset), intent(in) :: dataset
    character(*), intent(in) :: name
    real(c_double), intent(inout), target :: values(:)
    type(pcrem_status), intent(out) :: status
    integer(c_int64_t), intent(in), optional :: first
    call read_column(dataset, name, view_real64(values), status, first)
  end subroutine

  subroutine select_columns(dataset, names, view, status)
    type(pcrem_dataset), intent(in) :: dataset
    character(*), intent(in) :: names(:)
    type(pcrem_dataset), intent(inout) :: view
    type(pcrem_status), intent(out) :: status
    type(name_list), target :: list
    type(c_ptr) :: made
    integer(c_int) :: code
    call list%fill(names)
    code = pcrem_dataset_select(address(dataset), size(names, kind=c_int64_t), list%pointers, &
                                made)
    call deliver(code, made, pcrem_dataset_destroy, view, status)
  end subroutine

  !> View the rows where minimum <= the named column <= maximum.
  subroutine pcrem_filter(dataset, name, minimum, maximum, view, status)
    type(pcrem_dataset), intent(in) :: dataset
    character(*), intent(in) :: name
    real(c_double), intent(in) :: minimum, maximum
    type(pcrem_dataset), intent(inout) :: view
    type(pcrem_status), intent(out) :: status
    type(c_ptr) :: made
    integer(c_int) :: code
    code = pcrem_dataset_filter(address(dataset), to_c(name), minimum, maximum, made)
    call deliver(code, made, pcrem_dataset_destroy, view, status)
  end subroutine

  !> View the rows from first to last, such as one process's share.
  subroutine pcrem_slice(dataset, first, last, view, status)
    type(pcrem_dataset), intent(in) :: dataset
    integer(c_int64_t), intent(in) :: first, last
    type(pcrem_dataset), intent(inout) :: view
    type(pcrem_status), intent(out) :: status
    type(c_ptr) :: made
    integer(c_int) :: code
    code = pcrem_dataset_slice(address(dataset), first - 1, last - first + 1, made)
    call deliver(code, made, pcrem_dataset_destroy, view, status)
  end subroutine

  !> View rows drawn without replacement.
  subroutine pcrem_sample(dataset, n_rows, seed, view, status)
    type(pcrem_dataset), intent(in) :: dataset
    integer, intent(in) :: n_rows, seed
    type(pcrem_dataset), intent(inout) :: view
    type(pcrem_status), intent(out) :: status
    type(c_ptr) :: made
    integer(c_int) :: code
    code = pcrem_dataset_sample(address(dataset), int(n_rows, c_int64_t), int(seed, c_int64_t), &
                                made)
    call deliver(code, made, pcrem_dataset_destroy, view, status)
  end subroutine

  !> View one part of the split that a training with the same options uses.
  subroutine split_dataset(dataset, rows, view, status, options)
    type(pcrem_dataset), intent(in) :: dataset
    integer(c_int), intent(in) :: rows
    type(pcrem_dataset), intent(inout) :: view
    type(pcrem_status), intent(out) :: status
    type(pcrem_options), intent(in), optional :: options
    type(job), target :: work
    type(c_ptr) :: made
    integer(c_int) :: code
    call work%begin(options, status)
    if (status%failed()) return
    code = pcrem_dataset_split(address(dataset), work%options, rows, made)
    call deliver(code, made, pcrem_dataset_destroy, view, status)
  end subroutine

end module
