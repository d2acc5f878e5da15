!> Tests the module pcrem_runtime, linked against libpcrem_rt, on the files of test_fitting.
program test_runtime
  use, intrinsic :: ieee_arithmetic, only: ieee_is_nan, ieee_quiet_nan, ieee_value
  use, intrinsic :: iso_fortran_env, only: int32, real32, real64
  use pcrem_runtime
  use checks
  implicit none

  integer, parameter :: n = 2000
  real(real64) :: states(5, n), scores(n, 3), expected(n, 2), derivatives(n, 2, 3)
  type(pcrem_model) :: model
  type(pcrem_pca) :: pca
  type(pcrem_workspace) :: workspace
  type(pcrem_status) :: status

  call prepare()
  call test_layouts()
  call test_jacobian()
  call test_flags()
  call test_shapes()
  call test_threads()
  call test_lifetimes()
  call finish()

contains

  subroutine prepare()
    character(4096) :: directory
    real(real64) :: units(4)
    integer :: unit, cell

    call get_command_argument(1, directory)
    open (newunit=unit, file=trim(directory)//'/states.bin', access='stream', status='old')
    read (unit) states
    close (unit)
    call pcrem_load(trim(directory)//'/imported.npz', model, status); call ok(status)
    call pcrem_create(model, pca, status); call ok(status)
    call pcrem_create(model, workspace, status); call ok(status)
    call pcrem_project(pca, transpose(states), scores, status); call ok(status)
    do cell = 1, n
      units = tanh(matmul(hidden_weights, scores(cell, :)) + hidden_biases)
      expected(cell, :) = matmul(last_weights, units) + last_biases
      derivatives(cell, :, :) = matmul(last_weights, spread(1 - units**2, 2, 3)*hidden_weights)
    end do
    call assert(workspace%output_name(2)//pca%variable_name(1) == 'O2T', 'names')
    call assert(all(near(model%pressure_range(), 1d5)) .and. .not. model%needs_pressure(), &
                'pressure')
    call assert(verify(pcrem_library_version(), '0123456789') > 1, 'version')
    call assert(any(pcrem_kernels() == ['avx512  ', 'avx2    ', 'baseline']), 'kernels')
  end subroutine

  subroutine test_layouts()
    type :: cell
      real(real64) :: before, values(2)
    end type
    type(cell) :: cells(3)
    type(pcrem_workspace) :: subset
    real(real64) :: values(n, 2), last(2, n), wide(2*n, 5)
    real(real32) :: single(n, 2)
    real(real64), allocatable :: shifted(:, :)

    call pcrem_evaluate(workspace, scores, values, status); call ok(status)
    call assert(all(near(values, expected)), 'cells first')
    call pcrem_evaluate_states(workspace, states, last, status, cells_last=.true.); call ok(status)
    call assert(all(near(last, transpose(expected))), 'cells last, from states')
    call pcrem_evaluate(workspace, real(scores, real32), single, status, 1e5); call ok(status)
    call assert(all(near(real(single, real64), expected)), 'real32')
    allocate (shifted(-1:n - 2, 0:1))
    call pcrem_evaluate(workspace, scores + 0, shifted, status); call ok(status)
    call assert(all(near(shifted, expected)), 'an expression, and other lower bounds')
    wide = 0
    call pcrem_evaluate(workspace, scores(n:1:-1, :), wide(2*n:1:-2, 1:5:4), status)
    call ok(status)
    call assert(all(near(wide(2::2, 1:5:4), expected)) .and. count(wide > 0) == 2*n, 'sections')
    call pcrem_evaluate(workspace, scores(9, :), cells(2)%values, status); call ok(status)
    call assert(all(near(cells(2)%values, expected(9, :))), 'one cell')
    call pcrem_evaluate(workspace, scores(:0, :), values(:0, :), status); call ok(status)
    call pcrem_create(model, subset, status, 'O2'); call ok(status)
    call pcrem_evaluate(subset, scores, values(:, 1:1), status); call ok(status)
    call assert(subset%output_count() == 1 .and. all(near(values(:, 1), expected(:, 2))), 'subset')
    call subset%close()
  end subroutine

  subroutine test_jacobian()
    real(real64) :: first(4, 2, 3), one(2, 3)
    real(real32) :: last(2, 3, 4)
    call pcrem_jacobian(workspace, scores(:4, :), first, status); call ok(status)
    call assert(all(near(first, derivatives(:4, :, :))), 'jacobian')
    call pcrem_jacobian(workspace, scores(5, :), one, status); call ok(status)
    call assert(all(near(one, derivatives(5, :, :))), 'jacobian of one cell')
    call pcrem_jacobian(workspace, real(transpose(scores(:4, :)), real32), last, status, &
                        cells_last=.true.); call ok(status)
    call assert(all(near(real(last(:, :, 3), real64), derivatives(3, :, :))), 'jacobian, last')
  end subroutine

  subroutine test_flags()
    real(real64) :: odd(4, 3), values(4, 2), distance(4)
    integer(int32) :: flags(4), flag
    odd = scores(:4, :)
    odd(3, 1) = 100
    odd(4, 1) = ieee_value(0d0, ieee_quiet_nan)
    call pcrem_evaluate(workspace, odd, values, status, [1d5, 2d5, 1d5, 1d5], distance, flags)
    call assert(all(flags == [0, PCREM_FLAG_PRESSURE, PCREM_FLAG_OUTSIDE, PCREM_FLAG_NOT_FINITE]), &
                'flags')
    call assert(distance(1) < 0.05 .and. distance(3) > 1, 'distance')
    call assert(all(ieee_is_nan(values(:, 1)) .eqv. [.false., .false., .false., .true.]), 'NaN')
    call pcrem_evaluate(workspace, odd(:2, :), values(:2, :), status, 2d5, flags=flags(:2))
    call assert(all(flags(:2) == PCREM_FLAG_PRESSURE), 'one pressure for all')
    call pcrem_evaluate(workspace, odd(3, :), values(1, :), status, flags=flag)
    call assert(flag == PCREM_FLAG_OUTSIDE, 'the flags of one cell')
    call pcrem_evaluate(workspace, odd, values, status, flags=flags(4:1:-1))
    call fails(status, PCREM_ERR_ARGUMENT, 'flags must be contiguous')
  end subroutine

  subroutine test_shapes()
    real(real64) :: values(4, 2), three(3), cube(4, 3, 2), deep(4, 2, 1, 1)
    integer(int32) :: flags(3)
    call pcrem_evaluate(workspace, transpose(scores(:4, :)), values, status)
    call fails(status, PCREM_ERR_ARGUMENT, 'scores has shape (3, 4), but must have shape (3, 3)')
    call pcrem_evaluate(workspace, scores(:5, :), values, status)
    call fails(status, PCREM_ERR_ARGUMENT, 'output has shape (4, 2), but must have shape (5, 2)')
    call pcrem_evaluate(workspace, scores(:4, :), values(1, :), status)
    call fails(status, PCREM_ERR_ARGUMENT, 'output has shape (2)')
    call pcrem_evaluate(workspace, 1d0, values, status)
    call fails(status, PCREM_ERR_ARGUMENT, 'scores has shape ()')
    call pcrem_evaluate(workspace, scores(:4, :), deep, status)
    call fails(status, PCREM_ERR_ARGUMENT, 'over 3 dimensions')
    call pcrem_evaluate_states(workspace, scores(:4, :), values, status)
    call fails(status, PCREM_ERR_ARGUMENT, 'states has shape (4, 3), but must have shape (4, 5)')
    call pcrem_evaluate(workspace, scores(:4, :), values, status, pressure=scores(:3, 1))
    call fails(status, PCREM_ERR_ARGUMENT, 'pressure has shape (3)')
    call pcrem_evaluate(workspace, scores(:4, :), values, status, distance=three)
    call fails(status, PCREM_ERR_ARGUMENT, 'distance has shape (3)')
    call pcrem_evaluate(workspace, scores(:4, :), values, status, flags=flags)
    call fails(status, PCREM_ERR_ARGUMENT, 'flags has shape (3)')
    call pcrem_jacobian(workspace, scores(:4, :), cube, status)
    call fails(status, PCREM_ERR_ARGUMENT, 'must have shape (4, 2, 3)')
    call pcrem_project(pca, states, scores, status)
    call fails(status, PCREM_ERR_ARGUMENT, 'must have shape (5, 5)')
    call pcrem_evaluate(workspace, scores(:4, :), values, status); call ok(status)
  end subroutine

  ! Sharing a workspace by mistake is refused, and never gives other numbers.
  subroutine test_threads()
    logical :: right(64)
    integer :: turn
    !$omp parallel do num_threads(8)
    do turn = 1, size(right)
      right(turn) = is_right_on_thread()
    end do
    call assert(all(right), 'threads')
  end subroutine

  recursive logical function is_right_on_thread() result(right)
    type(pcrem_workspace) :: own
    type(pcrem_status) :: status
    real(real64) :: values(n, 2)
    call pcrem_create(model, own, status)
    call pcrem_evaluate(own, scores, values, status)
    right = .not. status%failed() .and. all(near(values, expected))
    call own%close()
    call pcrem_evaluate(workspace, scores, values, status)
    right = right .and. all(near(values, expected))
    if (status%failed()) right = right .and. index(status%message(), 'another thread') > 0
  end function

  subroutine test_lifetimes()
    type(pcrem_workspace) :: copy, successor
    real(real64) :: values(2)

    copy = workspace
    call workspace%close()
    call pcrem_create(model, successor, status)
    call pcrem_evaluate(copy, scores(1, :), values, status)
    call fails(status, PCREM_ERR_ARGUMENT, 'workspace is not open')
    call copy%close()
    call workspace%close()
    call model%close()
    call pca%close()
    call pcrem_evaluate(successor, scores(1, :), values, status); call ok(status)
    call assert(all(near(values, expected(1, :))), 'a workspace outlives its model')
    call successor%close()

    call pcrem_evaluate(workspace, scores(1, :), values, status)
    call fails(status, PCREM_ERR_ARGUMENT, 'workspace is not open')
    call pcrem_create(model, workspace, status)
    call fails(status, PCREM_ERR_ARGUMENT, 'model is not open')
    call pcrem_project(pca, states(:, 1), scores(1, :), status)
    call fails(status, PCREM_ERR_ARGUMENT, 'pca is not open')
    call assert(model%pc_count() == -1, 'a count of a closed model')
    call assert(model%target_name(1) == '', 'a name of a closed model')
  end subroutine

end program
