!> `measure evaluate` through the Fortran module: bench_evaluate MODEL DATA CELLS...
program bench_evaluate
  use, intrinsic :: iso_fortran_env, only: int64, real64
  use pcrem
  implicit none

  integer, parameter :: n_cells = 10240, n_repeats = 400
  character(4096) :: argument
  type(pcrem_model) :: model
  type(pcrem_workspace) :: workspace
  type(pcrem_status) :: status
  ! As in C, each cell's numbers are adjacent, which is the layout that costs most to convert.
  real(real64), allocatable :: scores(:, :), values(:, :)
  integer :: i, repeat, cells

  call get_command_argument(1, argument)
  call pcrem_load(argument, model, status); call check()
  call pcrem_create(model, workspace, status); call check()
  allocate (scores(model%pc_count(), n_cells), values(model%target_count(), n_cells))
  call get_command_argument(2, argument)
  call draw_scores(argument)
  do i = 3, command_argument_count()
    call get_command_argument(i, argument)
    read (argument, *) cells
    print '(i0, es12.5)', cells, minval([(seconds_per_cell(cells), repeat=1, n_repeats)])
  end do
  call workspace%close()
  call model%close()

contains

  subroutine check()
    if (status%failed()) error stop status%message()
  end subroutine

  subroutine draw_scores(path)
    character(*), intent(in) :: path
    type(pcrem_dataset) :: dataset, sample
    type(pcrem_pca) :: pca
    real(real64), allocatable :: states(:, :)
    integer :: k
    call pcrem_load(path, dataset, status); call check()
    call pcrem_sample(dataset, n_cells, 1, sample, status); call check()
    call pcrem_create(model, pca, status); call check()
    allocate (states(pca%variable_count(), n_cells))
    do k = 1, pca%variable_count()
      call pcrem_read(sample, pca%variable_name(k), states(k, :), status); call check()
    end do
    call pcrem_project(pca, states, scores, status, cells_last=.true.); call check()
    call pca%close()
    call sample%close()
    call dataset%close()
  end subroutine

  real(real64) function seconds_per_cell(cells)
    integer, intent(in) :: cells
    integer(int64) :: start, finish, rate
    integer :: done
    done = 0
    call system_clock(start, rate)
    do while (done + cells <= n_cells .and. done < n_cells/4)
      call pcrem_evaluate(workspace, scores(:, done + 1:done + cells), &
                          values(:, done + 1:done + cells), status, cells_last=.true.)
      call check()
      done = done + cells
    end do
    call system_clock(finish)
    seconds_per_cell = real(finish - start, real64)/rate/done
  end function

end program
