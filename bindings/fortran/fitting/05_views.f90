!> Some of a dataset's columns or rows, without a copy of their values.
module pcrem_views
  use pcrem_raw, c_select => pcrem_select
  use pcrem_handles
  use pcrem_lists
  use pcrem_settings
  use pcrem_datasets, only: pcrem_dataset
  implicit none
  private
  public :: pcrem_interpret, pcrem_select, pcrem_filter, pcrem_slice, pcrem_sample, pcrem_split

  !> View the named columns.
  interface pcrem_select
    module procedure select_columns
  end interface

  interface pcrem_split
    module procedure split_dataset
  end interface

contains

  !> View headings such as 'Y(CO2)' and 'Temp [C]' under the library's names and units.
  subroutine pcrem_interpret(dataset, view, status, options)
    type(pcrem_dataset), intent(in) :: dataset
    type(pcrem_dataset), intent(inout) :: view
    type(pcrem_status), intent(out) :: status
    type(pcrem_options), intent(in), optional :: options
    type(job), target :: work
    type(c_ptr) :: made
    integer(c_int) :: code
    call work%begin(options, status)
    if (status%failed()) return
    code = pcrem_dataset_interpret(address(dataset), work%options, made)
    call deliver(code, made, pcrem_dataset_destroy, view, status)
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
