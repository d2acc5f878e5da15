!> The pool fire, from data to a solver's loop over cells on OpenMP threads:
!>   poolfire DATA DIR [key=value...]
program poolfire
  use, intrinsic :: iso_fortran_env, only: error_unit, real64
  use pcrem
  implicit none

  integer, parameter :: block_size = 128
  character(4096) :: data_path, directory
  type(pcrem_options) :: options
  type(pcrem_dataset) :: dataset
  type(pcrem_model) :: model
  type(pcrem_status) :: status
  real(real64), allocatable :: scores(:, :)
  real(real64) :: sums(2) = 0 ! of T and of the first PC's source
  integer :: n_cells, n_pcs

  call read_arguments()
  call pcrem_load(data_path, dataset, status, options); call check(status)
  call fit()
  call set_initial_scores()
  !$omp parallel reduction(+:sums)
  call evaluate_cells(sums)
  !$omp end parallel
  print '(a, g0)', 'Mean T: ', sums(1)/n_cells
  print '(a, g0)', 'Mean S_PC1: ', sums(2)/n_cells
  call model%close()
  call dataset%close()

contains

  subroutine check(outcome)
    type(pcrem_status), intent(in) :: outcome
    if (.not. outcome%failed()) return
    write (error_unit, '(2a)') 'poolfire: ', outcome%message()
    stop 1, quiet=.true.
  end subroutine

  subroutine read_arguments()
    character(4096) :: setting
    integer :: i, equals
    if (command_argument_count() < 2) stop 'usage: poolfire DATA DIR [key=value...]'
    call get_command_argument(1, data_path)
    call get_command_argument(2, directory)
    call pcrem_set(options, 'pcs', 10, status); call check(status)
    do i = 3, command_argument_count()
      call get_command_argument(i, setting)
      equals = index(setting, '=')
      call pcrem_set(options, setting(:equals - 1), setting(equals + 1:), status)
      call check(status)
    end do
  end subroutine

  subroutine fit()
    type(pcrem_pca) :: pca
    type(pcrem_ensemble) :: ensemble
    type(pcrem_sensitivity) :: sensitivity
    type(pcrem_candidate) :: candidate
    type(pcrem_table) :: table
    integer :: row

    call pcrem_fit(dataset, pca, status, options); call check(status)
    call pcrem_train(dataset, pca, ensemble, status, options); call check(status)
    call save_model(ensemble, 'model')
    call pcrem_score(ensemble, dataset, PCREM_ROWS_HELD_OUT, table, status); call check(status)
    do row = 1, table%row_count()
      if (table%text(row, 'target') == 'T') exit
    end do
    print '(a, g0)', 'R2 of T: ', table%number(row, 'r2')

    call pcrem_rank(ensemble, dataset, sensitivity, status, options); call check(status)
    call pcrem_tabulate(sensitivity, 'ranking', table, status); call check(status)
    print '(*(a, :, 1x))', 'Ranking:', (table%text(row, 'variable'), row=1, table%row_count())

    call pcrem_choose(sensitivity, 15, candidate, status); call check(status)
    call pcrem_refit(candidate, dataset, ensemble, status, options); call check(status)
    call save_model(ensemble, candidate%name())

    call table%close()
    call candidate%close()
    call sensitivity%close()
    call ensemble%close()
    call pca%close()
  end subroutine

  subroutine save_model(ensemble, name)
    type(pcrem_ensemble), intent(in) :: ensemble
    character(*), intent(in) :: name
    call pcrem_create(ensemble, model, status); call check(status)
    call pcrem_save(model, trim(directory)//'/'//name//'.npz', status); call check(status)
  end subroutine

  subroutine set_initial_scores()
    type(pcrem_pca) :: pca
    type(pcrem_dataset) :: cells
    real(real64), allocatable :: states(:, :)
    integer :: k

    call pcrem_create(model, pca, status); call check(status)
    call pcrem_filter(dataset, 'T', 1500d0, huge(1d0), cells, status); call check(status)
    n_cells = int(cells%row_count())
    n_pcs = pca%pc_count()
    allocate (states(n_cells, pca%variable_count()), scores(n_cells, n_pcs))
    do k = 1, pca%variable_count()
      call pcrem_read(cells, pca%variable_name(k), states(:, k), status); call check(status)
    end do
    call pcrem_project(pca, states, scores, status); call check(status)
    call cells%close()
    call pca%close()
  end subroutine

  ! Every thread runs this. They share the model, and each has a workspace and a status of its own.
  recursive subroutine evaluate_cells(own_sums)
    real(real64), intent(inout) :: own_sums(2)
    type(pcrem_workspace) :: workspace
    type(pcrem_status) :: status
    real(real64) :: values(block_size, n_pcs + 1)
    integer :: first, last, n

    call pcrem_create(model, workspace, status, outputs='T,sources'); call check(status)
    !$omp do
    do first = 1, n_cells, block_size
      last = min(first + block_size - 1, n_cells)
      n = last - first + 1
      call pcrem_evaluate(workspace, scores(first:last, :), values(:n, :), status, &
                          pressure=101325d0); call check(status)
      own_sums = own_sums + sum(values(:n, :2), dim=1)
    end do
    call workspace%close()
  end subroutine

end program
