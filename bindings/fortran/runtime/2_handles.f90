!> Statuses, strings and the lifetime of C handles.
!>
!> No function of these modules returns a string of deferred length: gfortran keeps that length in
!> a static variable, on which threads would race.
module pcrem_handles
  use pcrem_raw
  implicit none
  private
  public :: pcrem_status, pcrem_handle
  public :: check, refuse, deliver, address, optional_address, claim, unclaim
  public :: to_c, from_c, c_length, message_length

  !> The outcome of a call.
  type :: pcrem_status
    integer :: code = PCREM_OK
    character(:), allocatable, private :: text
  contains
    procedure :: failed, message
  end type

  abstract interface
    subroutine destructor(handle) bind(c)
      import :: c_ptr
      type(c_ptr), intent(inout) :: handle
    end subroutine
  end interface

  interface
    pure integer(c_size_t) function strlen(text) bind(c)
      import :: c_ptr, c_size_t
      type(c_ptr), value :: text
    end function
  end interface

  ! Fortran copies a handle bit by bit in ways that no defined assignment sees. So the C pointer
  ! lives in a slot that is reused but never freed, and a generation tells stale copies apart.
  type :: slot
    type(c_ptr) :: address
    procedure(destructor), pointer, nopass :: destroy
    integer(c_int64_t) :: generation = 0
    integer :: n_claims = 0
    type(slot), pointer :: next_free => null()
  end type

  type(slot), pointer :: free_slots => null()

  !> One of the library's objects. As with a file's unit, closing any copy closes them all.
  type, abstract :: pcrem_handle
    type(slot), pointer, private :: slot => null()
    integer(c_int64_t), private :: generation = 0
  contains
    procedure, non_overridable :: is_open
    procedure, non_overridable :: close => close_handle
  end type

contains

  pure function to_c(text)
    character(*), intent(in) :: text
    character(len_trim(text) + 1, c_char) :: to_c
    to_c = trim(text)//c_null_char
  end function

  pure integer function c_length(text)
    type(c_ptr), intent(in) :: text
    c_length = 0
    if (c_associated(text)) c_length = int(strlen(text))
  end function

  !> Empty for null.
  function from_c(text)
    type(c_ptr), intent(in) :: text
    character(c_length(text)) :: from_c
    character(kind=c_char), pointer :: letters(:)
    if (len(from_c) == 0) return
    call c_f_pointer(text, letters, [len(from_c)])
    from_c = transfer(letters, from_c)
  end function

  elemental logical function failed(self)
    class(pcrem_status), intent(in) :: self
    failed = self%code /= PCREM_OK
  end function

  pure integer function message_length(status)
    class(pcrem_status), intent(in) :: status
    message_length = 0
    if (allocated(status%text)) message_length = len(status%text)
  end function

  !> Why the call failed; empty if it did not.
  pure function message(self)
    class(pcrem_status), intent(in) :: self
    character(message_length(self)) :: message
    if (allocated(self%text)) message = self%text
  end function

  subroutine refuse(text, status)
    character(*), intent(in) :: text
    type(pcrem_status), intent(out) :: status
    status%code = PCREM_ERR_ARGUMENT
    status%text = text
  end subroutine

  !> Turn the code of this thread's last C call into a status.
  subroutine check(code, status)
    integer(c_int), intent(in) :: code
    type(pcrem_status), intent(out) :: status
    character(*), parameter :: is_null = ' is null'
    integer :: ending
    status%code = code
    if (code == PCREM_OK) return
    status%text = from_c(pcrem_last_error())
    ! The only null that these modules pass where C needs a value is a handle that is not open.
    ending = len(status%text) - len(is_null)
    if (ending < 1) return
    if (status%text(ending + 1:) == is_null) status%text = status%text(:ending)//' is not open'
  end subroutine

  !> Put what a C call made in the place of a handle's old object, or close it if the call failed.
  subroutine deliver(code, made, destroy, handle, status)
    integer(c_int), intent(in) :: code
    type(c_ptr), intent(inout) :: made
    procedure(destructor) :: destroy
    class(pcrem_handle), intent(inout) :: handle
    type(pcrem_status), intent(out) :: status
    integer :: stat

    call check(code, status)
    call handle%close()
    if (status%failed()) return
    !$omp critical (pcrem_slots)
    handle%slot => free_slots
    if (associated(free_slots)) free_slots => free_slots%next_free
    !$omp end critical (pcrem_slots)
    stat = 0
    if (.not. associated(handle%slot)) allocate (handle%slot, stat=stat)
    if (stat /= 0) then
      call destroy(made)
      status%code = PCREM_ERR_MEMORY
      return
    end if
    handle%slot%address = made
    handle%slot%destroy => destroy
    handle%generation = handle%slot%generation
  end subroutine

  elemental logical function is_open(self)
    class(pcrem_handle), intent(in) :: self
    is_open = associated(self%slot)
    if (is_open) is_open = self%generation == self%slot%generation
  end function

  !> Null unless the handle is open, which every C call checks.
  elemental type(c_ptr) function address(handle)
    class(pcrem_handle), intent(in) :: handle
    address = c_null_ptr
    if (is_open(handle)) address = handle%slot%address
  end function

  !> Null if there is no handle. One that is not open is refused, since C would take it for none.
  type(c_ptr) function optional_address(handle, what, status)
    class(pcrem_handle), intent(in), optional :: handle
    character(*), intent(in) :: what
    type(pcrem_status), intent(inout) :: status
    optional_address = c_null_ptr
    if (.not. present(handle)) return
    optional_address = address(handle)
    if (.not. is_open(handle)) call refuse(what//' is not open', status)
  end function

  !> Drop the object, which lives on while others need it. Closing twice does no harm.
  impure elemental subroutine close_handle(self)
    class(pcrem_handle), intent(inout) :: self
    !$omp critical (pcrem_slots)
    if (is_open(self)) then
      self%slot%generation = self%slot%generation + 1
      call self%slot%destroy(self%slot%address)
      self%slot%next_free => free_slots
      free_slots => self%slot
    end if
    nullify (self%slot)
    !$omp end critical (pcrem_slots)
  end subroutine

  !> Take an open handle for this thread alone, until unclaim, unless the status is a failure.
  subroutine claim(handle, what, status)
    class(pcrem_handle), intent(inout) :: handle
    character(*), intent(in) :: what
    type(pcrem_status), intent(inout) :: status
    if (status%code /= PCREM_OK) return
    if (add(handle%slot%n_claims, 1) == 1) return
    call unclaim(handle)
    call refuse(what//' is in use by another thread', status)
  end subroutine

  subroutine unclaim(handle)
    class(pcrem_handle), intent(inout) :: handle
    integer :: n_claims
    n_claims = add(handle%slot%n_claims, -1)
  end subroutine

  integer function add(counter, change) result(total)
    integer, intent(inout) :: counter
    integer, intent(in) :: change
    !$omp atomic capture seq_cst
    counter = counter + change
    total = counter
    !$omp end atomic
  end function

end module
