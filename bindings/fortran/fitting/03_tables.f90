!> Results as tables.
module pcrem_tables
  use pcrem_raw
  use pcrem_handles
  implicit none
  private
  public :: pcrem_table, pcrem_save, text_at

  !> Named columns, each of numbers or of text.
  type, extends(pcrem_handle) :: pcrem_table
  contains
    procedure :: row_count, column_count, column_name, is_text, number, text
  end type

  interface pcrem_save
    module procedure save_table
  end interface

contains

  pure integer function row_count(self)
    class(pcrem_table), intent(in) :: self
    row_count = int(pcrem_table_row_count(address(self)))
  end function

  pure integer function column_count(self)
    class(pcrem_table), intent(in) :: self
    column_count = int(pcrem_table_column_count(address(self)))
  end function

  function column_name(self, column) result(name)
    class(pcrem_table), intent(in) :: self
    integer, intent(in) :: column
    character(c_length(pcrem_table_column_name(address(self), column - 1_c_int64_t))) :: name
    name = from_c(pcrem_table_column_name(address(self), column - 1_c_int64_t))
  end function

  elemental logical function is_text(self, column)
    class(pcrem_table), intent(in) :: self
    character(*), intent(in) :: column
    is_text = pcrem_table_column_is_text(address(self), place(self, column)) == 1
  end function

  pure integer(c_int64_t) function place(table, column)
    class(pcrem_table), intent(in) :: table
    character(*), intent(in) :: column
    place = pcrem_table_find_column(address(table), to_c(column))
  end function

  !> NaN for a cell that is text or does not exist.
  elemental real(c_double) function number(self, row, column)
    class(pcrem_table), intent(in) :: self
    integer, intent(in) :: row
    character(*), intent(in) :: column
    number = pcrem_table_number(address(self), row - 1_c_int64_t, place(self, column))
  end function

  pure type(c_ptr) function text_at(table, row, column)
    class(pcrem_table), intent(in) :: table
    integer, intent(in) :: row
    character(*), intent(in) :: column
    text_at = pcrem_table_text(address(table), row - 1_c_int64_t, place(table, column))
  end function

  !> Empty for a cell that is a number or does not exist.
  function text(self, row, column)
    class(pcrem_table), intent(in) :: self
    integer, intent(in) :: row
    character(*), intent(in) :: column
    character(c_length(text_at(self, row, column))) :: text
    text = from_c(text_at(self, row, column))
  end function

  subroutine save_table(table, path, status)
    type(pcrem_table), intent(in) :: table
    character(*), intent(in) :: path
    type(pcrem_status), intent(out) :: status
    call check(pcrem_table_save(address(table), to_c(path)), status)
  end subroutine

end module
