!> Tests the module pcrem, and leaves in a directory the files that test_runtime reads.
program test_fitting
  use, intrinsic :: iso_fortran_env, only: int8, int64, real32, real64
  use pcrem
  use checks
  implicit none

  integer, parameter :: n = 2000
  character(*), parameter :: names(5) = ['T  ', 'H2 ', 'O2 ', 'H2O', 'OH ']
  real(real64), target :: states(5, n), pressures(n)
  character(4096) :: directory
  type(pcrem_dataset) :: dataset
  type(pcrem_pca) :: pca
  type(pcrem_options) :: quick
  type(pcrem_table) :: table
  type(pcrem_status) :: status

  call get_command_argument(1, directory)
  call make_flame()
  call test_datasets()
  call test_many_columns()
  call test_options()
  call test_basis()
  call test_ranks()
  call test_steps()
  call test_reduce()
  call test_import()
  call test_fields()
  call test_closed()
  call finish()

contains

  subroutine make_flame()
    real(real64) :: mixing, progress, ripple
    integer :: row, k
    do row = 1, n
      mixing = modulo(row*sqrt(2d0), 1d0)
      progress = modulo(row*sqrt(3d0), 1d0)
      ripple = modulo(row*sqrt(5d0), 1d0)
      states(:, row) = [300 + 1500*mixing*progress, 0.1d0*mixing*(1 - progress), &
                        0.23d0*(1 - mixing), 0.2d0*mixing*progress + ripple/100, progress**2/100]
    end do
    pressures = 1d5
    call pcrem_create(dataset, status); call ok(status)
    do k = 1, 5
      call pcrem_borrow(dataset, names(k), states(k, :), status); call ok(status)
    end do
    call pcrem_borrow(dataset, 'p', pressures, status); call ok(status)
    call pcrem_set(quick, 'steps', 200, status); call ok(status)
    call pcrem_set(quick, 'pcs', 3, status); call ok(status)
    call pcrem_fit(dataset, pca, status, quick); call ok(status)
  end subroutine

  subroutine test_datasets()
    type(pcrem_dataset) :: snapshot, other
    real(real32), target :: field(3)
    real(real64) :: column(n), six(6)

    call assert(dataset%column_name(3)//'.' == 'O2.', 'a name has no padding')
    call pcrem_read(dataset, 'H2', column, status)
    call assert(all(near(column, states(2, :))), 'a strided column')
    call pcrem_read(dataset, 'T', six, status, first=11_int64)
    call assert(all(near(six, states(1, 11:16))), 'some rows')
    call pcrem_read(dataset, 'T', six, status)
    call fails(status, PCREM_ERR_ARGUMENT, 'shape (6), but must have shape (2000)')

    call pcrem_create(snapshot, status)
    call pcrem_create(other, status)
    call pcrem_borrow(snapshot, 'a', field(3:1:-1), status); call ok(status)
    field = [1, 2, 3]
    call pcrem_append(other, snapshot, status)
    field = field + 3
    call pcrem_append(other, snapshot, status)
    call pcrem_save(other, trim(directory)//'/a.csv', status); call ok(status)
    call pcrem_load(trim(directory)//'/a.csv', other, status); call ok(status)
    call pcrem_read(other, 'a', six, status)
    call assert(all(nint(six) == [3, 2, 1, 6, 5, 4]), 'borrowing copies nothing; appending copies')

    call pcrem_select(dataset, names(5:1:-2), other, status)
    call assert(other%column_name(1)//other%column_name(other%column_count()) == 'OHT', 'select')
    call pcrem_filter(dataset, 'T', 1d3, 1d4, other, status)
    call assert(other%row_count() == count(states(1, :) >= 1000), 'filter')
    call pcrem_sample(dataset, 50, 1, other, status)
    call assert(other%row_count() == 50, 'sample')
    call pcrem_tabulate(dataset, 'summary', table, status)
    call assert(near(table%number(1, 'mean'), sum(states(1, :))/n), 'summary')
    call pcrem_load('absent.npz', other, status)
    call fails(status, PCREM_ERR_IO, 'absent.npz')
    call assert(.not. other%is_open(), 'a failure leaves the result closed')
    call snapshot%close()
  end subroutine

  subroutine test_many_columns()
    type(pcrem_dataset) :: given, view
    real(real64), target :: celsius(2), oxygen
    real(real32) :: block(4, 2)
    real(real64) :: rows(2, 6)

    celsius = [25, 50]
    oxygen = 0.25d0
    call pcrem_create(given, status)
    call pcrem_borrow(given, 'Temp [C]', celsius, status)
    call pcrem_borrow(given, 'Y(O2)', oxygen, status); call ok(status)
    call pcrem_interpret(given, view, status); call ok(status)
    call assert(view%column_name(1)//view%column_name(2) == 'TO2', 'headings')
    call pcrem_save(view, trim(directory)//'/b.npz', status)
    call pcrem_load(spread(trim(directory)//'/b.npz', 1, 2), view, status); call ok(status)
    call pcrem_read(view, block, status); call ok(status)
    call assert(all(near(real(block(:, 1), real64), [celsius, celsius] + 273.15d0)), 'two files')
    call assert(all(near(real(block(:, 2), real64), oxygen)), 'one number for all rows')
    call pcrem_read(dataset, rows, status, first=7_int64); call ok(status)
    call assert(all(near(rows(:, :5), transpose(states(:, 7:8)))), 'some rows of every column')
    call pcrem_read(view, rows, status)
    call fails(status, PCREM_ERR_ARGUMENT, 'must have shape (4, 2)')
    call given%close()
    call view%close()
  end subroutine

  !> Two threads play the ranks.
  subroutine test_ranks()
    use omp_lib, only: omp_get_thread_num
    real(real64) :: expected(3), scores(3, 0:1)
    type(pcrem_status) :: fitted(0:1), loaded(0:1)
    integer :: rank

    !$omp parallel num_threads(2) private(rank)
    rank = omp_get_thread_num()
    call play_rank(rank, scores(:, rank), fitted(rank), loaded(rank))
    !$omp end parallel
    call pcrem_project(pca, states(:, 7), expected, status)
    do rank = 0, 1
      call ok(fitted(rank))
      call assert(all(near(scores(:, rank), expected)), 'shares give the basis of the whole')
      call fails(loaded(rank), PCREM_ERR_IO, 'absent.npz')
    end do
  end subroutine

  subroutine play_rank(rank, scores, fitted, loaded)
    integer, intent(in) :: rank
    real(real64), intent(out) :: scores(3)
    type(pcrem_status), intent(out) :: fitted, loaded
    type(pcrem_options) :: options
    type(pcrem_dataset) :: share
    type(pcrem_pca) :: basis
    options = quick
    options%communicator = pcrem_collective(rank, 2, combine_threads)
    call pcrem_slice(dataset, 1_int64 + 700*rank, 700_int64 + 1300*rank, share, fitted)
    call pcrem_fit(share, basis, fitted, options)
    if (.not. fitted%failed()) call pcrem_project(basis, states(:, 7), scores, fitted)
    if (rank == 1) call pcrem_load('absent.npz', share, loaded)
    call pcrem_agree(options, loaded)
    call share%close()
    call basis%close()
  end subroutine

  !> The caller leaves an OpenFOAM case in the directory, and reads what this writes into it.
  subroutine test_fields()
    type(pcrem_dataset) :: fields, fuel
    type(pcrem_ensemble) :: ensemble
    type(pcrem_model) :: model
    call pcrem_load(trim(directory)//'/case', fields, status); call ok(status)
    call pcrem_select(fields, ['H2'], fuel, status)
    call pcrem_save_fields(fuel, trim(directory)//'/case', status); call ok(status)
    call pcrem_load(trim(directory)//'/imported.npz', model, status)
    call pcrem_create(model, ensemble, status)
    call pcrem_save_fields(ensemble, fields, trim(directory)//'/case', status); call ok(status)
  end subroutine

  subroutine test_options()
    type(pcrem_options) :: options
    type(pcrem_dataset) :: part
    call pcrem_set(options, 'scalling', 'auto', status)
    call fails(status, PCREM_ERR_ARGUMENT, "'scaling'")
    call pcrem_set(options, 'refit', .false., status); call ok(status)
    call pcrem_set(options, 'split', 'order  ', status); call ok(status)
    call pcrem_set(options, 'validation_share', 0.001, status); call ok(status)
    call pcrem_set(options, 'test_share', 0.5, status); call ok(status)
    call pcrem_set(options, 'test_share', 0.25d0, status); call ok(status)
    call pcrem_split(dataset, PCREM_ROWS_HELD_OUT, part, status, options); call ok(status)
    call assert(part%row_count() == 500, 'the last setting holds')
    call part%close()
    call pcrem_set(options, 'hidden', [8, 0], status)
    call fails(status, PCREM_ERR_ARGUMENT, 'hidden')
    call pcrem_describe_options(table, status); call ok(status)
    call assert(table%text(2, 'key') == 'seed', 'the list of options')
    call assert(table%is_text('help'), 'a column of text')
  end subroutine

  subroutine test_basis()
    real(real64) :: basis(5, 3), center(5), scale(5), scores(3), back(5), matrix(9)
    integer :: k
    call pcrem_tabulate(pca, 'loadings', table, status); call ok(status)
    do k = 1, 5
      basis(k, :) = table%number(k, ['PC1', 'PC2', 'PC3'])
      center(k) = table%number(k, 'center')
      scale(k) = table%number(k, 'scale')
    end do
    call pcrem_project(pca, states(:, 7), scores, status)
    call assert(all(near(scores, matmul((states(:, 7) - center)/scale, basis))), 'project')
    call pcrem_invert(pca, scores, back, status)
    call assert(all(near(back, center + scale*matmul(basis, scores))), 'invert')
    call pcrem_project_rates(pca, states(:, 7), scores, status)
    call assert(all(near(scores, matmul(states(:, 7)/scale, basis))), 'rates')
    call pcrem_project_diffusivities(pca, scale, matrix, status)
    call assert(all(near(reshape(matrix, [3, 3]), &
                         matmul(transpose(basis), spread(scale, 2, 3)*basis))), 'diffusivities')
    call pcrem_tabulate(pca, 'ranking', table, status)
    call fails(status, PCREM_ERR_ARGUMENT, "no table 'ranking'")
  end subroutine

  subroutine test_steps()
    type(pcrem_ensemble) :: ensemble
    type(pcrem_dataset) :: held_out, results(2)
    type(pcrem_sensitivity) :: runs(2)
    type(pcrem_candidate) :: candidate
    type(pcrem_topology) :: topology
    real(real64), allocatable :: predicted(:), expected(:)
    integer :: row

    call pcrem_train(dataset, pca, ensemble, status, quick); call ok(status)
    call pcrem_split(ensemble, dataset, PCREM_ROWS_HELD_OUT, held_out, status); call ok(status)
    call pcrem_predict(ensemble, held_out, results(1), status)
    call pcrem_reference(ensemble, held_out, results(2), status)
    allocate (predicted(held_out%row_count()), expected(held_out%row_count()))
    call pcrem_read(results(1), 'T', predicted, status); call ok(status)
    call pcrem_read(results(2), 'T', expected, status); call ok(status)
    call pcrem_score(ensemble, dataset, PCREM_ROWS_HELD_OUT, table, status)
    do row = 1, table%row_count()
      if (table%text(row, 'units') == 'physical') exit
    end do
    call assert(near(table%number(row, 'mae'), sum(abs(predicted - expected))/size(expected)), &
                'mae')

    call pcrem_rank(ensemble, dataset, runs(1), status); call ok(status)
    runs(2) = runs(1)
    call pcrem_stability(runs, table, status); call ok(status)
    call assert(all(nint(table%number([1, 2, 5], 'worst_rank')) == [1, 2, 5]), 'stability')
    call pcrem_choose(runs(1), 1d0, candidate, status)
    call assert(candidate%name() == 'PCREM-4', 'by share')
    call pcrem_choose(runs(1), 'OH', candidate, status)
    call pcrem_create('I: 2 H2 + O2 -> 2 H2O'//new_line('')//'II: H2 + O2 -> 2 OH', topology, &
                      status)
    call pcrem_classify(topology, table, status, candidate); call ok(status)
    call assert(table%text(1, 'closure')//table%text(2, 'closure') == 'directann', 'closures')
    call pcrem_classify(topology, table, status); call ok(status)
    call assert(table%text(2, 'closure') == 'direct', 'without a candidate')

    call candidate%close()
    call pcrem_classify(topology, table, status, candidate)
    call fails(status, PCREM_ERR_ARGUMENT, 'candidate is not open')
    call topology%close()
    call runs%close()
    call results%close()
    call held_out%close()
    call ensemble%close()
  end subroutine

  subroutine test_reduce()
    type(pcrem_options) :: options
    type(pcrem_reduction) :: reduction
    type(pcrem_model) :: model
    character(:), allocatable :: html
    integer :: n_bytes

    options = quick
    call pcrem_set(options, 'drop', 'OH', status)
    call pcrem_set(options, 'stability_runs', 0, status)
    call pcrem_reduce(dataset, reduction, status, options); call ok(status)
    call pcrem_tabulate(reduction, 'ranking', table, status)
    call assert(near(table%number(5, 'cumulative'), 1d0), 'ranking')
    call pcrem_create(reduction, model, status, 'PCREM-3'); call ok(status)
    call assert(model%target_name(5) == 'OH', 'a retrieved species')
    call pcrem_save(reduction, trim(directory)//'/reduction', status); call ok(status)
    call pcrem_report(reduction, html, status); call ok(status)
    inquire (file=trim(directory)//'/reduction/report.html', size=n_bytes)
    call assert(len(html) == n_bytes .and. index(html, 'PCREM-3') > 0, 'the report')
    call pcrem_load(trim(directory)//'/reduction/PCREM-3.npz', model, status); call ok(status)
    call model%close()

    options%progress => cancel_training
    call pcrem_reduce(dataset, reduction, status, options)
    call fails(status, PCREM_ERR_CANCELLED, 'training')
    call assert(heard >= 0 .and. heard < 1, 'progress')
  end subroutine

  subroutine test_import()
    type(pcrem_layer) :: layers(2)
    type(pcrem_network) :: networks(1)
    type(pcrem_ensemble) :: ensemble
    type(pcrem_model) :: model
    integer(int8), allocatable :: bytes(:)
    integer :: unit

    layers(1) = pcrem_layer(hidden_weights, hidden_biases, 'tanh')
    call pcrem_create(layers, networks(1), status)
    call fails(status, PCREM_ERR_ARGUMENT, 'layer 2')
    layers(2) = layers(1)
    call pcrem_create(layers, networks(1), status)
    call fails(status, PCREM_ERR_ARGUMENT, 'layer 2')
    layers(2) = pcrem_layer(last_weights, last_biases)
    call pcrem_create(layers, networks(1), status); call ok(status)
    call pcrem_import(dataset, pca, networks, ['T ', 'O2'], ensemble, status); call ok(status)
    call pcrem_create(ensemble, model, status); call ok(status)
    call pcrem_save(model, trim(directory)//'/imported.npz', status); call ok(status)
    call pcrem_save(model, bytes, status); call ok(status)
    call pcrem_load(bytes, model, status); call ok(status)
    call pcrem_load(bytes(:100), model, status)
    call assert(status%code == PCREM_ERR_FORMAT, 'a cut model')
    open (newunit=unit, file=trim(directory)//'/states.bin', access='stream', status='replace')
    write (unit) states
    close (unit)
    call ensemble%close()
    call networks%close()
  end subroutine

  subroutine test_closed()
    type(pcrem_ensemble) :: ensemble
    real(real64) :: column(n)
    call pca%close()
    call pcrem_train(dataset, pca, ensemble, status)
    call fails(status, PCREM_ERR_ARGUMENT, 'pca is not open')
    call dataset%close()
    call pcrem_read(dataset, 'T', column, status)
    call fails(status, PCREM_ERR_ARGUMENT, 'dataset is not open')
    call table%close()
    call assert(table%text(1, 'a') == '', 'a closed table')
  end subroutine

end program
