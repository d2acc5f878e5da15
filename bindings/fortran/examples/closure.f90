!> A solver's chemistry step with a closure, for cells that start from one mixture and differ in
!> temperature. It needs libpcrem_rt alone:
!>   closure FILE T N_STEPS species=fraction...
program advance_cells
  use, intrinsic :: iso_fortran_env, only: error_unit, int32, real64
  use pcrem_runtime
  implicit none

  integer, parameter :: n_cells = 4
  type(pcrem_closure) :: closure
  type(pcrem_closure_workspace) :: workspace
  type(pcrem_status) :: status
  real(real64), allocatable :: fractions(:, :), whole(:, :)
  real(real64) :: temperatures(n_cells), pressure, steps(2)
  integer(int32) :: flags(n_cells)
  integer :: n_steps, n_flagged, i

  call read_arguments()
  pressure = sum(closure%range('p'))/2
  steps = closure%range('step')
  call pcrem_create(closure, workspace, status); call check(status)

  n_flagged = 0
  do i = 1, n_steps
    ! A solver would transport the retained species and the enthalpy here.
    call pcrem_advance(workspace, steps(2), temperatures, pressure, fractions, status, flags=flags)
    call check(status)
    n_flagged = n_flagged + count(flags /= 0)
  end do

  call pcrem_retrieve(workspace, temperatures, pressure, fractions, whole, status)
  call check(status)
  print '(a, *(1x, g0))', 'T', temperatures
  do i = 1, closure%species_count()
    print '(a, *(1x, g0))', closure%species_name(i), whole(:, i)
  end do
  print '(a, 1x, i0)', 'flagged', n_flagged
  call workspace%close()
  call closure%close()

contains

  subroutine give_up(why)
    character(*), intent(in) :: why
    write (error_unit, '(2a)') 'closure: ', why
    stop 1, quiet=.true.
  end subroutine

  subroutine check(outcome)
    type(pcrem_status), intent(in) :: outcome
    if (outcome%failed()) call give_up(outcome%message())
  end subroutine

  real(real64) function number(text)
    character(*), intent(in) :: text
    integer :: failure
    read (text, *, iostat=failure) number
    if (failure /= 0) call give_up(trim(text)//' is not a number')
  end function

  subroutine read_arguments()
    character(4096) :: word
    integer :: argument, equals, k

    if (command_argument_count() < 4) call give_up('give FILE T N_STEPS species=fraction...')
    call get_command_argument(1, word)
    call pcrem_load(word, closure, status); call check(status)
    call get_command_argument(2, word)
    temperatures = number(word) + [(50*k, k=0, n_cells - 1)]
    call get_command_argument(3, word)
    n_steps = nint(number(word))

    allocate (fractions(n_cells, closure%retained_count()), source=0d0)
    allocate (whole(n_cells, closure%species_count()))
    do argument = 4, command_argument_count()
      call get_command_argument(argument, word)
      equals = index(word, '=')
      do k = 1, size(fractions, 2)
        if (closure%species_name(k) == word(:equals - 1)) exit
      end do
      if (k > size(fractions, 2)) call give_up(trim(word)//' names no retained species')
      fractions(:, k) = number(word(equals + 1:))
    end do
  end subroutine

end program
