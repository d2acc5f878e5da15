!> Options and progress for the long calls, and lists of names.
module pcrem_settings
  use pcrem_raw
  use pcrem_handles
  implicit none
  private
  public :: pcrem_options, pcrem_progress, pcrem_set, job, name_list

  abstract interface
    !> Hears of a long call's progress, on the calling thread. Set cancel to stop the call.
    subroutine pcrem_progress(stage, fraction, cancel)
      import :: c_double
      character(*), intent(in) :: stage
      real(c_double), intent(in) :: fraction
      logical, intent(inout) :: cancel
    end subroutine
  end interface

  !> A plain value, with nothing to close. It starts with the defaults, and threads = 0.
  type :: pcrem_options
    procedure(pcrem_progress), pointer, nopass :: progress => null()
    character(:), allocatable, private :: settings ! keys and values in turn, each ending in a null
  end type

  !> Set an option to a text, an integer, a real or a logical. A list is a text with commas.
  interface pcrem_set
    module procedure set_text, set_integer, set_real32, set_real64, set_logical
  end interface

  !> The C options of one call. Declare it as a target.
  type :: job
    type(c_ptr) :: options = c_null_ptr
    procedure(pcrem_progress), pointer, nopass :: progress => null()
  contains
    procedure :: begin
    final :: end_job
  end type

  !> Names as an array of C strings. Declare it as a target.
  type :: name_list
    character(kind=c_char), allocatable :: letters(:, :)
    type(c_ptr), allocatable :: pointers(:)
  contains
    procedure :: fill
  end type

contains

  subroutine begin(self, options, status)
    class(job), intent(inout), target :: self
    type(pcrem_options), intent(in), optional :: options
    type(pcrem_status), intent(out) :: status
    type(job), pointer :: listener
    integer(c_int) :: code

    code = pcrem_options_create(self%options)
    if (code == PCREM_OK) code = pcrem_options_set(self%options, to_c('threads'), to_c('0'))
    if (code == PCREM_OK .and. present(options)) then
      if (allocated(options%settings)) code = apply(options%settings, self%options)
      self%progress => options%progress
    end if
    if (code == PCREM_OK .and. associated(self%progress)) then
      listener => self
      code = pcrem_options_set_progress(self%options, c_funloc(report), c_loc(listener))
    end if
    call check(code, status)
  end subroutine

  integer(c_int) function apply(settings, options) result(code)
    character(*), intent(in) :: settings
    type(c_ptr), intent(in) :: options
    integer :: key, value
    code = PCREM_OK
    key = 1
    do while (key < len(settings) .and. code == PCREM_OK)
      value = key + index(settings(key:), c_null_char)
      code = pcrem_options_set(options, settings(key:), settings(value:))
      key = value + index(settings(value:), c_null_char)
    end do
  end function

  subroutine end_job(self)
    type(job), intent(inout) :: self
    call pcrem_options_destroy(self%options)
  end subroutine

  integer(c_int) function report(user, stage, fraction) bind(c, name='pcrem_fortran_report')
    type(c_ptr), value :: user, stage
    real(c_double), value :: fraction
    type(job), pointer :: listener
    logical :: cancel
    call c_f_pointer(user, listener)
    cancel = .false.
    call listener%progress(from_c(stage), fraction, cancel)
    report = merge(1, 0, cancel)
  end function

  subroutine set_text(options, key, value, status)
    type(pcrem_options), intent(inout) :: options
    character(*), intent(in) :: key, value
    type(pcrem_status), intent(out) :: status
    type(pcrem_options) :: alone
    type(job), target :: trial

    if (index(key//value, c_null_char) > 0) then
      call refuse('an option must not hold a null character', status)
      return
    end if
    alone%settings = to_c(key)//to_c(value)
    call trial%begin(alone, status)
    if (status%failed()) return
    if (.not. allocated(options%settings)) options%settings = ''
    options%settings = options%settings//alone%settings
  end subroutine

  subroutine set_integer(options, key, value, status)
    type(pcrem_options), intent(inout) :: options
    character(*), intent(in) :: key
    integer, intent(in) :: value
    type(pcrem_status), intent(out) :: status
    character(32) :: text
    write (text, '(i0)') value
    call set_text(options, key, text, status)
  end subroutine

  !> Rounded to the 7 digits that it holds, so that the literal 0.9 is not 0.899999976.
  subroutine set_real32(options, key, value, status)
    type(pcrem_options), intent(inout) :: options
    character(*), intent(in) :: key
    real(c_float), intent(in) :: value
    type(pcrem_status), intent(out) :: status
    character(32) :: text
    write (text, '(es32.6e3)') value
    call set_text(options, key, adjustl(text), status)
  end subroutine

  subroutine set_real64(options, key, value, status)
    type(pcrem_options), intent(inout) :: options
    character(*), intent(in) :: key
    real(c_double), intent(in) :: value
    type(pcrem_status), intent(out) :: status
    character(32) :: text
    write (text, '(es32.16e3)') value
    call set_text(options, key, adjustl(text), status)
  end subroutine

  subroutine set_logical(options, key, value, status)
    type(pcrem_options), intent(inout) :: options
    character(*), intent(in) :: key
    logical, intent(in) :: value
    type(pcrem_status), intent(out) :: status
    call set_text(options, key, merge('true ', 'false', value), status)
  end subroutine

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

end module
