!> Options, progress and ranks for the long calls.
module pcrem_settings
  use pcrem_raw
  use pcrem_handles
  implicit none
  private
  public :: pcrem_options, pcrem_progress, pcrem_set, pcrem_collective, pcrem_allreduce, pcrem_agree
  public :: job

  abstract interface
    !> Hears of a long call's progress, on the calling thread. Set cancel to stop the call.
    subroutine pcrem_progress(stage, fraction, cancel)
      import :: c_double
      character(*), intent(in) :: stage
      real(c_double), intent(in) :: fraction
      logical, intent(inout) :: cancel
    end subroutine

    !> Replaces values by their PCREM_OPERATION_SUM, _MINIMUM or _MAXIMUM over all ranks, as
    !> MPI_Allreduce does in place. Set failed to stop the call.
    subroutine pcrem_allreduce(values, operation, failed)
      import :: c_double
      real(c_double), intent(inout), contiguous :: values(:)
      integer, intent(in) :: operation
      logical, intent(inout) :: failed
    end subroutine
  end interface

  !> Ranks, numbered from 0, that each give their own rows to one fit.
  type :: pcrem_collective
    integer :: rank = 0, size = 1
    procedure(pcrem_allreduce), pointer, nopass :: allreduce => null()
  end type

  !> A plain value, with nothing to close. It starts with the defaults, and with a thread for every
  !> core, or just one if there is a communicator.
  type :: pcrem_options
    procedure(pcrem_progress), pointer, nopass :: progress => null()
    type(pcrem_collective) :: communicator
    character(:), allocatable, private :: settings ! keys and values in turn, each ending in a null
  end type

  !> Set an option to a text, a number, an array of numbers or a logical. Commas separate names.
  interface pcrem_set
    module procedure set_text, set_integer, set_real32, set_real64, set_logical
    module procedure set_integers, set_reals
  end interface

  !> The C options of one call. Declare it as a target.
  type :: job
    type(c_ptr) :: options = c_null_ptr
    procedure(pcrem_progress), pointer, nopass :: progress => null()
    procedure(pcrem_allreduce), pointer, nopass :: allreduce => null()
  contains
    procedure :: begin
    final :: end_job
  end type

contains

  subroutine begin(self, options, status)
    class(job), intent(inout), target :: self
    type(pcrem_options), intent(in), optional :: options
    type(pcrem_status), intent(out) :: status
    type(job), pointer :: listener
    character :: threads
    integer(c_int) :: code

    listener => self
    if (present(options)) self%progress => options%progress
    if (present(options)) self%allreduce => options%communicator%allreduce
    code = pcrem_options_create(self%options)
    threads = merge('1', '0', associated(self%allreduce))
    if (code == PCREM_OK) code = pcrem_options_set(self%options, to_c('threads'), to_c(threads))
    if (code == PCREM_OK .and. present(options)) then
      if (allocated(options%settings)) code = apply(options%settings, self%options)
    end if
    if (code == PCREM_OK .and. associated(self%progress)) then
      code = pcrem_options_set_progress(self%options, c_funloc(report), c_loc(listener))
    end if
    if (code == PCREM_OK .and. associated(self%allreduce)) then
      code = pcrem_options_set_collective(self%options, int(options%communicator%rank, c_int64_t), &
                                          int(options%communicator%size, c_int64_t), &
                                          c_funloc(combine), c_loc(listener))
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

  integer(c_int) function combine(user, operation, count, values) &
    bind(c, name='pcrem_fortran_combine')
    type(c_ptr), value :: user
    integer(c_int), value :: operation
    integer(c_int64_t), value :: count
    real(c_double), intent(inout) :: values(count)
    type(job), pointer :: listener
    logical :: failed
    call c_f_pointer(user, listener)
    failed = .false.
    call listener%allreduce(values, operation, failed)
    combine = merge(1, 0, failed)
  end function

  !> Tell all ranks how a local call went, such as loading a share, so that they stop together. A
  !> status that had not failed becomes that of the first rank whose did.
  subroutine pcrem_agree(options, status)
    type(pcrem_options), intent(in) :: options
    type(pcrem_status), intent(inout) :: status
    type(pcrem_status) :: agreed
    type(job), target :: work
    call work%begin(options, agreed)
    if (.not. agreed%failed()) then
      call check(pcrem_collective_agree(work%options, status%code), agreed)
      ! These modules refuse some calls themselves, and then C's last message is of something else.
      if (agreed%code == PCREM_ERR_ARGUMENT) call refuse('another rank made a wrong call', agreed)
    end if
    if (.not. status%failed()) status = agreed
  end subroutine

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
    call set_integers(options, key, [value], status)
  end subroutine

  subroutine set_integers(options, key, values, status)
    type(pcrem_options), intent(inout) :: options
    character(*), intent(in) :: key
    integer, intent(in) :: values(:)
    type(pcrem_status), intent(out) :: status
    character(32*size(values) + 1) :: text
    write (text, '(*(i0, :, ","))') values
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
    call set_reals(options, key, [value], status)
  end subroutine

  subroutine set_reals(options, key, values, status)
    type(pcrem_options), intent(inout) :: options
    character(*), intent(in) :: key
    real(c_double), intent(in) :: values(:)
    type(pcrem_status), intent(out) :: status
    character(32*size(values) + 1) :: text
    write (text, '(*(g0.17, :, ","))') values
    call set_text(options, key, text, status)
  end subroutine

  subroutine set_logical(options, key, value, status)
    type(pcrem_options), intent(inout) :: options
    character(*), intent(in) :: key
    logical, intent(in) :: value
    type(pcrem_status), intent(out) :: status
    call set_text(options, key, merge('true ', 'false', value), status)
  end subroutine

end module
