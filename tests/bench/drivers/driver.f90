!> Times jobs through the Fortran module. ../harness.py describes them, and how they are timed.
program driver
  use, intrinsic :: iso_fortran_env, only: output_unit, real64
  use pcrem
  implicit none

  real(real64), parameter :: atmosphere = 101325
  character(4096) :: lines(8)
  character(:), allocatable :: operation, word
  type(pcrem_status) :: status
  type(pcrem_options) :: options
  type(pcrem_dataset) :: data, view
  type(pcrem_table) :: table
  type(pcrem_mechanism) :: gas
  type(pcrem_model) :: model
  type(pcrem_closure) :: closure
  type(pcrem_pca) :: pca
  type(pcrem_ensemble) :: ensemble
  type(pcrem_workspace) :: workspace
  type(pcrem_kinetics) :: kinetics
  type(pcrem_integrator) :: integrator
  type(pcrem_closure_workspace) :: closure_workspace
  type(pcrem_sensitivity) :: sensitivity
  type(pcrem_reduction) :: reduction
  type(pcrem_simulation) :: simulation
  type(pcrem_selection) :: selection
  type(pcrem_skeleton) :: skeleton
  type(pcrem_hybrid) :: hybrid
  type(pcrem_ignition) :: ignition
  ! As in C, each cell's numbers are adjacent.
  real(real64), allocatable :: cells(:, :), values(:, :), derivatives(:, :, :)
  real(real64) :: step
  integer :: ended

  do
    read (*, '(a)', iostat=ended) lines
    if (ended /= 0) exit
    operation = trim(lines(1))
    word = trim(lines(2))
    call read_settings('threads=1 '//lines(3))
    call prepare(lines(4), lines(5), lines(6), lines(7), lines(8))
    print '(es12.5)', best_seconds()
    flush (output_unit)
  end do

contains

  subroutine check()
    if (status%failed()) error stop status%message()
  end subroutine

  subroutine read_settings(settings)
    character(*), intent(in) :: settings
    type(pcrem_options) :: defaults
    integer :: first, equals, blank
    options = defaults
    first = 1
    do while (settings(first:) /= '')
      equals = first - 1 + index(settings(first:), '=')
      blank = first - 1 + index(settings(first:), ' ')
      call pcrem_set(options, settings(first:equals - 1), settings(equals + 1:blank - 1), status)
      call check()
      first = blank + 1
    end do
  end subroutine

  subroutine prepare(data_path, cells_path, gas_path, model_path, closure_path)
    character(*), intent(in) :: data_path, cells_path, gas_path, model_path, closure_path
    call gas%close()
    call closure%close()
    if (data_path /= '') call pcrem_load(data_path, data, status); call check()
    if (gas_path /= '') call pcrem_load(gas_path, gas, status); call check()
    if (closure_path /= '') call pcrem_load(closure_path, closure, status); call check()
    if (model_path /= '') then
      call pcrem_load(model_path, model, status); call check()
      call pcrem_create(model, pca, status); call check()
      call pcrem_create(model, ensemble, status); call check()
      call pcrem_create(model, workspace, status); call check()
    end if
    if (cells_path /= '') call prepare_cells(cells_path)
    if (operation == 'ignite') call pcrem_load(word, hybrid, status); call check()
    if (operation == 'report') call pcrem_reduce(data, reduction, status, options); call check()
  end subroutine

  subroutine prepare_cells(path)
    character(*), intent(in) :: path
    integer :: k, n_cells
    call pcrem_load(path, view, status); call check()
    n_cells = int(view%row_count())
    if (allocated(cells)) deallocate (cells)
    if (allocated(values)) deallocate (values)
    if (allocated(derivatives)) deallocate (derivatives)
    allocate (cells(view%column_count(), n_cells))
    do k = 1, size(cells, 1)
      call pcrem_read(view, view%column_name(k), cells(k, :), status); call check()
    end do
    select case (operation)
    case ('project'); allocate (values(model%pc_count(), n_cells))
    case ('evaluate'); allocate (values(model%target_count(), n_cells))
    case ('jacobian'); allocate (derivatives(model%target_count(), model%pc_count(), n_cells))
    case ('kinetics')
      call pcrem_create(gas, word, kinetics, status); call check()
      allocate (values(kinetics%output_count(), n_cells))
    case ('advance')
      read (word, *) step
      if (closure%is_open()) call pcrem_create(closure, closure_workspace, status)
      if (gas%is_open()) call pcrem_create(gas, integrator, status, options)
      call check()
    end select
  end subroutine

  !> Each call closes the result of the one before.
  subroutine run()
    select case (operation)
    case ('read', 'fill')
      if (operation == 'read') call pcrem_load(word, view, status, options)
      if (operation == 'fill') call pcrem_fill(gas, data, view, status, options)
      call check()
      call pcrem_tabulate(view, 'summary', table, status)
      call view%close() ! as in C, or the next would need as much memory again
    case ('write'); call pcrem_save(data, word, status)
    case ('write_fields'); call pcrem_save_fields(data, word, status, options)
    case ('read_mechanism'); call pcrem_load(word, gas, status, options)
    case ('write_mechanism'); call pcrem_save(gas, word, status)
    case ('read_model'); call pcrem_load(word, model, status)
    case ('write_model'); call pcrem_save(model, word, status)
    case ('pca'); call pcrem_fit(data, pca, status, options)
    case ('train')
      call pcrem_fit(data, pca, status, options); call check()
      call pcrem_train(data, pca, ensemble, status, options)
    case ('score'); call pcrem_score(ensemble, data, PCREM_ROWS_ALL, table, status, options)
    case ('rank'); call pcrem_rank(ensemble, data, sensitivity, status, options)
    case ('reduce'); call pcrem_reduce(data, reduction, status, options)
    case ('report'); call pcrem_save(reduction, word, status)
    case ('simulate'); call pcrem_simulate(gas, word, simulation, status, options)
    case ('select')
      if (gas%is_open()) then
        call pcrem_select(data, word, selection, status, options, gas)
      else
        call pcrem_select(data, word, selection, status, options)
      end if
    case ('skeleton'); call pcrem_find_skeleton(data, gas, skeleton, status, options)
    case ('train_closure'); call pcrem_train_closure(gas, data, closure, status, options)
    case ('train_hybrid'); call pcrem_train_hybrid(data, gas, hybrid, status, options)
    case ('ignite'); call pcrem_ignite(hybrid, ignition, status, options)
    case ('project'); call pcrem_project(pca, cells, values, status, cells_last=.true.)
    case ('evaluate'); call pcrem_evaluate(workspace, cells, values, status, cells_last=.true.)
    case ('jacobian'); call pcrem_jacobian(workspace, cells, derivatives, status, cells_last=.true.)
    case ('kinetics')
      call pcrem_evaluate(kinetics, cells(1, :), atmosphere, cells(2:, :), values, status, &
                          cells_last=.true.)
    case ('advance')
      values = cells
      associate (t => values(1, :), y => values(2:, :))
        if (closure%is_open()) then
          call pcrem_advance(closure_workspace, step, t, atmosphere, y, status, cells_last=.true.)
        else
          call pcrem_advance(integrator, step, t, atmosphere, y, status, cells_last=.true.)
        end if
      end associate
    case default; error stop 'no operation is called '//operation
    end select
    call check()
  end subroutine

  real(real64) function best_seconds() result(best)
    real(real64) :: spent, start, finish
    integer :: calls, i
    best = huge(best)
    spent = 0
    calls = 1
    call run()
    do while (spent < 0.05d0)
      call cpu_time(start)
      do i = 1, calls
        call run()
      end do
      call cpu_time(finish)
      spent = spent + finish - start
      if (finish - start < 1d-3) then
        calls = 2*calls
      else
        best = min(best, (finish - start)/calls)
      end if
    end do
  end function

end program
