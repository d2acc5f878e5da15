!> Lists of names on their way into the library, and bytes on their way out.
module pcrem_lists
  use pcrem_raw
  use pcrem_handles
  implicit none
  private
  public :: name_list, take_bytes, take_text

  !> Names as an array of C strings. Declare it as a target.
  type :: name_list
    character(kind=c_char), allocatable :: letters(:, :)
    type(c_ptr), allocatable :: pointers(:)
  contains
    procedure :: fill
  end type

contains

  subroutine fill(self, names)
    class(name_list), intent(out), target :: self
    character(*), intent(in) :: names(:)
    integer :: i
    allocate (self%letters(len(names) + 1, size(names)), self%pointers(size(names)))
    do i = 1, size(names)
      self%letters(:len_trim(names(i)) + 1, i) = transfer(to_c(names(i)), [c_null_char])
      self%pointers(i) = c_loc(self%letters(1, i))
    end do
  end subroutine

  !> Copy and drop the buffer that a C call made, unless it failed.
  subroutine take_bytes(code, buffer, bytes, status)
    integer(c_int), intent(in) :: code
    type(c_ptr), intent(inout) :: buffer
    integer(c_int8_t), allocatable, intent(out) :: bytes(:)
    type(pcrem_status), intent(out) :: status
    integer(c_int8_t), pointer :: contents(:)
    call check(code, status)
    if (status%failed()) return
    call c_f_pointer(pcrem_buffer_data(buffer), contents, [pcrem_buffer_size(buffer)])
    bytes = contents
    call pcrem_buffer_destroy(buffer)
  end subroutine

  !> As take_bytes. The text is empty after a failure.
  subroutine take_text(code, buffer, text, status)
    integer(c_int), intent(in) :: code
    type(c_ptr), intent(inout) :: buffer
    character(:), allocatable, intent(out) :: text
    type(pcrem_status), intent(out) :: status
    call check(code, status)
    text = ''
    if (.not. status%failed()) text = from_c(pcrem_buffer_data(buffer))
    call pcrem_buffer_destroy(buffer)
  end subroutine

end module
