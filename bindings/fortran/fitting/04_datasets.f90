!> Simulation data as named columns.
module pcrem_datasets
  use pcrem_raw
  use pcrem_handles
  use pcrem_arrays
  use pcrem_lists
  use pcrem_settings
  implicit none
  private
  public :: pcrem_dataset, pcrem_create, pcrem_borrow, pcrem_append, pcrem_load, pcrem_save
  public :: pcrem_save_fields, pcrem_read

  !> Threads may share one that nobody is changing.
  type, extends(pcrem_handle) :: pcrem_dataset
  contains
    procedure :: row_count, column_count, column_name
  end type

  interface pcrem_create
    module procedure create_dataset
  end interface

  !> Add a column without copying it. The array must be a target, and stay allocated and unchanged
  !> until the dataset, its views and its reductions are closed. One number fills as many rows as
  !> the earlier columns have.
  interface pcrem_borrow
    module procedure borrow_real32, borrow_real64, borrow_one_real32, borrow_one_real64
  end interface

  !> From a path, or from an array of them.
  interface pcrem_load
    module procedure load_dataset, load_many
  end interface

  interface pcrem_save
    module procedure save_dataset
  end interface

  !> Write each column into the OpenFOAM case that the rows came from, as pcrem_<name>.
  interface pcrem_save_fields
    module procedure save_fields
  end interface

  !> Copy out the named column, or all as (row, column). With first, copy as many rows from that one
  !> as values holds.
  interface pcrem_read
    module procedure read_real32, read_real64, read_all_real32, read_all_real64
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
    integer(c_int64_t) :: n_rows
    n_rows = merge(max(dataset%row_count(), 1_c_int64_t), column%extent(1), column%rank == 0)
    call check(pcrem_dataset_borrow(address(dataset), to_c(name), n_rows, column%type, &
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

  subroutine borrow_one_real32(dataset, name, value, status)
    type(pcrem_dataset), intent(inout) :: dataset
    character(*), intent(in) :: name
    real(c_float), pointer, intent(in) :: value
    type(pcrem_status), intent(out) :: status
    call borrow(dataset, name, view_real32(value), status)
  end subroutine

  subroutine borrow_one_real64(dataset, name, value, status)
    type(pcrem_dataset), intent(inout) :: dataset
    character(*), intent(in) :: name
    real(c_double), pointer, intent(in) :: value
    type(pcrem_status), intent(out) :: status
    call borrow(dataset, name, view_real64(value), status)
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

  subroutine load_many(paths, dataset, status, options)
    character(*), intent(in) :: paths(:)
    type(pcrem_dataset), intent(inout) :: dataset
    type(pcrem_status), intent(out) :: status
    type(pcrem_options), intent(in), optional :: options
    type(job), target :: work
    type(name_list), target :: list
    type(c_ptr) :: made
    integer(c_int) :: code
    call work%begin(options, status)
    if (status%failed()) return
    call list%fill(paths)
    code = pcrem_dataset_load_many(size(paths, kind=c_int64_t), list%pointers, work%options, made)
    call deliver(code, made, pcrem_dataset_destroy, dataset, status)
  end subroutine

  subroutine save_dataset(dataset, path, status)
    type(pcrem_dataset), intent(in) :: dataset
    character(*), intent(in) :: path
    type(pcrem_status), intent(out) :: status
    call check(pcrem_dataset_save(address(dataset), to_c(path)), status)
  end subroutine

  subroutine save_fields(dataset, path, status, options)
    type(pcrem_dataset), intent(in) :: dataset
    character(*), intent(in) :: path
    type(pcrem_status), intent(out) :: status
    type(pcrem_options), intent(in), optional :: options
    type(job), target :: work
    call work%begin(options, status)
    if (status%failed()) return
    call check(pcrem_dataset_save_fields(address(dataset), to_c(path), work%options), status)
  end subroutine

  !> Without a name, every column.
  subroutine read_rows(dataset, values, status, first, name)
    type(pcrem_dataset), intent(in) :: dataset
    type(array_view), intent(in) :: values
    type(pcrem_status), intent(out) :: status
    integer(c_int64_t), intent(in), optional :: first
    character(*), intent(in), optional :: name
    integer(c_int64_t) :: skipped, n_rows, width(1), strides(3)

    if (.not. dataset%is_open()) call refuse('dataset is not open', status)
    skipped = 0
    if (present(first)) skipped = first - 1
    n_rows = merge(any_count, dataset%row_count(), present(first))
    width = dataset%column_count()
    call expect_cells(values, 'values', width(:values%rank - 1), .false., n_rows, strides, status)
    if (status%failed()) return
    if (present(name)) then
      call check(pcrem_dataset_read(address(dataset), to_c(name), skipped, n_rows, values%type, &
                                    values%data, strides(1)), status)
    else
      call check(pcrem_dataset_read_rows(address(dataset), skipped, n_rows, values%type, &
                                         values%data, strides(1), strides(2)), status)
    end if
  end subroutine

  subroutine read_real32(dataset, name, values, status, first)
    type(pcrem_dataset), intent(in) :: dataset
    character(*), intent(in) :: name
    real(c_float), intent(inout), target :: values(:)
    type(pcrem_status), intent(out) :: status
    integer(c_int64_t), intent(in), optional :: first
    call read_rows(dataset, view_real32(values), status, first, name)
  end subroutine

  subroutine read_real64(dataset, name, values, status, first)
    type(pcrem_dataset), intent(in) :: dataset
    character(*), intent(in) :: name
    real(c_double), intent(inout), target :: values(:)
    type(pcrem_status), intent(out) :: status
    integer(c_int64_t), intent(in), optional :: first
    call read_rows(dataset, view_real64(values), status, first, name)
  end subroutine

  subroutine read_all_real32(dataset, values, status, first)
    type(pcrem_dataset), intent(in) :: dataset
    real(c_float), intent(inout), target :: values(:, :)
    type(pcrem_status), intent(out) :: status
    integer(c_int64_t), intent(in), optional :: first
    call read_rows(dataset, view_real32(values), status, first)
  end subroutine

  subroutine read_all_real64(dataset, values, status, first)
    type(pcrem_dataset), intent(in) :: dataset
    real(c_double), intent(inout), target :: values(:, :)
    type(pcrem_status), intent(out) :: status
    integer(c_int64_t), intent(in), optional :: first
    call read_rows(dataset, view_real64(values), status, first)
  end subroutine

end module
