!> Assertions that carry on after a failure, and the network that the tests know the answers of.
module checks
  use, intrinsic :: iso_fortran_env, only: real64
  use pcrem_raw, only: PCREM_OPERATION_SUM, PCREM_OPERATION_MINIMUM
  use pcrem_runtime
  implicit none

  integer, private :: n_checks = 0, n_failures = 0, i

  real(real64) :: heard = -1 ! the last progress reported

  ! From 3 PCs through 4 tanh units to T and O2.
  real(real64), parameter :: hidden_weights(4, 3) = reshape([(sin(1d0*i)/2, i=1, 12)], [4, 3])
  real(real64), parameter :: hidden_biases(4) = [(cos(1d0*i)/4, i=1, 4)]
  real(real64), parameter :: last_weights(2, 4) = &
                             reshape([5d1, 1d-2, -3d1, 2d-2, 2d1, -1d-2, 4d1, 5d-3], [2, 4])
  real(real64), parameter :: last_biases(2) = [1000d0, 0.1d0]

contains

  subroutine assert(holds, what)
    logical, intent(in) :: holds
    character(*), intent(in) :: what
    n_checks = n_checks + 1
    if (holds) return
    n_failures = n_failures + 1
    print '(2a)', 'FAILED: ', what
  end subroutine

  subroutine ok(status)
    type(pcrem_status), intent(in) :: status
    call assert(.not. status%failed(), status%message())
  end subroutine

  subroutine fails(status, code, words)
    type(pcrem_status), intent(in) :: status
    integer, intent(in) :: code
    character(*), intent(in) :: words
    call assert(status%code == code .and. index(status%message(), words) > 0, &
                'expected "'//words//'", got "'//status%message()//'"')
  end subroutine

  elemental logical function near(actual, expected)
    real(real64), intent(in) :: actual, expected
    near = abs(actual - expected) <= 1d-4*abs(expected) + 1d-7
  end function

  subroutine cancel_training(stage, fraction, cancel)
    character(*), intent(in) :: stage
    real(real64), intent(in) :: fraction
    logical, intent(inout) :: cancel
    heard = fraction
    cancel = stage == 'training'
  end subroutine

  !> An all-reduce between the two threads of a parallel region.
  subroutine combine_threads(values, operation, failed)
    use omp_lib, only: omp_get_num_threads, omp_get_thread_num
    real(real64), intent(inout), contiguous :: values(:)
    integer, intent(in) :: operation
    logical, intent(inout) :: failed
    real(real64), allocatable, save :: both(:, :)
    failed = omp_get_num_threads() /= 2
    if (failed) return
    !$omp barrier
    !$omp single
    both = spread(values, 2, 2)
    !$omp end single
    both(:, omp_get_thread_num() + 1) = values
    !$omp barrier
    values = maxval(both, 2)
    if (operation == PCREM_OPERATION_MINIMUM) values = minval(both, 2)
    if (operation == PCREM_OPERATION_SUM) values = sum(both, 2)
  end subroutine

  subroutine finish()
    print '(i0, a, i0, a)', n_checks, ' checks, ', n_failures, ' failed'
    if (n_failures > 0) error stop
  end subroutine

end module
