!> Tests what needs a mechanism: test_chemistry MECHANISM DIRECTORY HYDROGEN
program test_chemistry
  use, intrinsic :: iso_fortran_env, only: int32, int64, real32, real64
  use pcrem
  use checks
  implicit none

  integer, parameter :: n = 11, n_species = 17
  real(real64), target :: temperatures(n), pressures(n), fractions(n_species, n)
  character(4096) :: path, directory
  type(pcrem_mechanism) :: mechanism
  type(pcrem_table) :: table
  type(pcrem_status) :: status
  integer :: k

  call get_command_argument(1, path)
  call get_command_argument(2, directory)
  call pcrem_load(path, mechanism, status); call ok(status)
  temperatures = [(1200 + 20*k, k=1, n)]
  pressures = 2d5
  fractions = 0
  fractions(mechanism%find_species(['H2', 'O2', 'N2', 'H ']), :) = &
    spread([0.028d0, 0.226d0, 0.7459d0, 0.0001d0], 2, n)
  call test_mechanism()
  call test_kinetics()
  call test_integrator()
  call test_selection()
  call test_hybrid()
  call finish()

contains

  subroutine test_mechanism()
    type(pcrem_mechanism) :: part
    type(pcrem_options) :: files
    call assert(mechanism%species_count() == n_species, 'species count')
    call assert(mechanism%species_name(2) == 'O2', 'species name')
    call assert(mechanism%find_species('NO') == 0, 'an unknown species')
    call assert(mechanism%equation(1) == 'H + O2 <=> O + OH', 'equation')
    call pcrem_restrict(mechanism, ['OH', 'H ', 'O ', 'O2'], part, status); call ok(status)
    call pcrem_save(part, trim(directory)//'/a.inp', status, thermo=trim(directory)//'/a.dat')
    call pcrem_load(trim(directory)//'/a.inp', part, status)
    call fails(status, PCREM_ERR_FORMAT, 'thermo')
    call pcrem_set(files, 'thermo', trim(directory)//'/a.dat', status)
    call pcrem_load(trim(directory)//'/a.inp', part, status, files); call ok(status)
    call assert(part%reaction_count() == 2, 'restriction')
  end subroutine

  subroutine test_kinetics()
    type(pcrem_kinetics) :: kinetics
    type(pcrem_dataset) :: dataset, part, filled
    real(real64) :: values(n_species + 2, n), masses(n_species), heating(2)
    real(real32) :: singles(n, n_species + 2), one(n_species + 2)

    call pcrem_create(mechanism, 'rho,sources', kinetics, status); call ok(status)
    call assert(kinetics%output_name(2) == 'S_T', 'output name')
    call pcrem_evaluate(kinetics, temperatures, 2d5, fractions, values, status, cells_last=.true.)
    call pcrem_tabulate(mechanism, 'species', table, status); call ok(status)
    masses = table%number([(k, k=1, n_species)], 'molar_mass')
    call assert(all(near(values(1, :), 2d5/(8314.46d0*temperatures*matmul(1/masses, fractions)))), &
                'the gas law')
    call pcrem_evaluate(kinetics, real(temperatures), real(pressures), real(transpose(fractions)), &
                        singles, status)
    call assert(all(near(real(singles(:, 2), real64), values(2, :))), 'single precision')
    call pcrem_evaluate(kinetics, real(temperatures(3)), 2e5, real(fractions(:, 3)), one, status)
    call assert(near(real(one(2), real64), values(2, 3)), 'one cell')
    call pcrem_evaluate(kinetics, temperatures(2:), 2d5, fractions, values, status, .true.)
    call fails(status, PCREM_ERR_ARGUMENT, 'temperature has shape (10)')
    call kinetics%close()
    call pcrem_evaluate(kinetics, temperatures, 2d5, fractions, values, status, .true.)
    call fails(status, PCREM_ERR_ARGUMENT, 'kinetics is not open')

    call pcrem_create(dataset, status)
    call pcrem_borrow(dataset, 'T', temperatures, status)
    do k = 1, n_species
      call pcrem_borrow(dataset, mechanism%species_name(k), fractions(k, :), status)
    end do
    call pcrem_fill(mechanism, dataset, filled, status)
    call fails(status, PCREM_ERR_DATA, "no column 'p'")
    call pcrem_borrow(dataset, 'p', pressures, status)
    call pcrem_slice(dataset, 3_int64, 4_int64, part, status); call ok(status)
    call pcrem_fill(mechanism, part, filled, status); call ok(status)
    call pcrem_read(filled, 'S_T', heating, status); call ok(status)
    call assert(all(near(heating, values(2, 3:4))), 'filled sources')
  end subroutine

  subroutine test_integrator()
    type(pcrem_integrator) :: integrator
    type(pcrem_kinetics) :: enthalpy
    type(pcrem_options) :: tight
    real(real64) :: t(3), y(3, n_species), before(1), after(1)
    integer(int32) :: outcomes(3)

    call pcrem_set(tight, 'rtol', 1d-6, status)
    call pcrem_create(mechanism, integrator, status, tight); call ok(status)
    call pcrem_create(mechanism, 'h', enthalpy, status)
    t = [1300, -1, 1300]
    y = transpose(fractions(:, :3))
    call pcrem_evaluate(enthalpy, t(1), 1d5, y(1, :), before, status)
    call pcrem_advance(integrator, [1d-3, 1d-3, 0d0], t, 1d5, y, status, outcomes); call ok(status)
    call assert(all(outcomes == [PCREM_OUTCOME_ADVANCED, PCREM_OUTCOME_INVALID, &
                                 PCREM_OUTCOME_ADVANCED]), 'outcomes')
    call pcrem_evaluate(enthalpy, t(1), 1d5, y(1, :), after, status)
    call assert(t(1) > 1800 .and. near(t(3), 1300d0) .and. near(after(1), before(1)), 'burning')
    call pcrem_advance(integrator, 1d-6, t, 1d5, y, status)
    call fails(status, PCREM_ERR_NUMERIC, 'cell 1')
    call pcrem_advance(integrator, 1d-6, t(1), 1d5, y, status)
    call fails(status, PCREM_ERR_ARGUMENT, 'temperature has shape')
  end subroutine

  subroutine test_selection()
    type(pcrem_options) :: options, axes
    type(pcrem_simulation) :: simulation
    type(pcrem_dataset) :: dataset
    type(pcrem_selection) :: selections(2), joined
    type(pcrem_skeleton) :: skeleton
    type(pcrem_mechanism) :: skeletal
    type(pcrem_table) :: curves
    real(real64) :: cost
    character(:), allocatable :: html

    call pcrem_set(options, 'fuel', 'H2', status)
    call pcrem_set(options, 'temperatures', [1200d0, 1400d0], status)
    call pcrem_set(options, 'rows_per_case', 300, status)
    call pcrem_simulate(mechanism, 'ignition', simulation, status, options); call ok(status)
    call pcrem_tabulate(simulation, 'cases', table, status)
    call assert(table%number(1, 'delay') > table%number(2, 'delay'), 'delays')
    call pcrem_create(simulation, dataset, status); call ok(status)

    call pcrem_set(options, 'targets', 'H2', status)
    call pcrem_set(options, 'count', 5, status)
    call pcrem_select(dataset, 'drg', selections(1), status, options, skeletal)
    call fails(status, PCREM_ERR_ARGUMENT, 'mechanism is not open')
    call pcrem_select(dataset, 'drg', selections(1), status, options, mechanism); call ok(status)
    call pcrem_select(dataset, 'pfa', selections(2), status, options, mechanism); call ok(status)
    call pcrem_join(selections, joined, status); call ok(status)
    call assert(joined%row_count() == 2 .and. joined%species_count(2) == 5, 'counts')
    call assert(joined%species_name(2, 1) == 'H2', 'selected species')
    call assert(index(joined%variables(1), 'T,H2,') == 1, 'variables')
    call pcrem_tabulate(joined, 'selection', table, status)
    call assert(table%text(2, 'method') == 'pfa', 'table of a selection')
    call pcrem_save(joined, directory, status); call ok(status)
    call pcrem_report(joined, html, status)
    call assert(index(html, '</html>') > 0, 'report of a selection')

    call pcrem_set(options, 'error', 0.05d0, status)
    call pcrem_find_skeleton(dataset, mechanism, skeleton, status, options); call ok(status)
    call pcrem_create(skeleton, skeletal, status); call ok(status)
    call assert(skeletal%find_species('CO') == 0 .and. skeletal%find_species('H2O') > 0, 'skeleton')

    call test_closure(dataset)
    call pcrem_set(axes, 'manifold_axes', 'H2O', status)
    call pcrem_set(axes, 'targets', 'T', status)
    call pcrem_manifold_cost(dataset, cost, table, curves, status, axes); call ok(status)
    call assert(near(table%number(1, 'cost'), cost) .and. curves%row_count() == 200, 'manifold')
  end subroutine

  !> Hydrogen, with its own mechanism as the foundation.
  subroutine test_hybrid()
    type(pcrem_options) :: options, between
    type(pcrem_mechanism) :: hydrogen
    type(pcrem_simulation) :: simulation
    type(pcrem_dataset) :: dataset
    type(pcrem_hybrid) :: hybrid
    type(pcrem_ignition) :: ignition
    real(real64) :: last(1)

    call get_command_argument(3, path)
    call pcrem_load(path, hydrogen, status); call ok(status)
    call pcrem_set(options, 'fuel', 'H2', status)
    call pcrem_set(options, 'temperatures', '1100:1300:50', status)
    call pcrem_simulate(hydrogen, 'ignition', simulation, status, options)
    call pcrem_create(simulation, dataset, status)
    call pcrem_set(options, 'foundation', path, status)
    call pcrem_set(options, 'representatives', 'O2,H,OH,HO2,H2O', status)
    call pcrem_set(options, 'leaders', 'H2', status)
    call pcrem_set(options, 'lm_steps', 20, status)
    call pcrem_set(options, 'steps', 300, status)
    call pcrem_train_hybrid(dataset, hydrogen, hybrid, status, options); call ok(status)
    call pcrem_save(hybrid, trim(directory)//'/hybrid.npz', status); call ok(status)
    call pcrem_load(trim(directory)//'/hybrid.npz', hybrid, status); call ok(status)
    call pcrem_tabulate(hybrid, 'checks', table, status); call ok(status)

    call pcrem_set(between, 'temperatures', 1170, status)
    call pcrem_ignite(hybrid, ignition, status, between, hydrogen); call ok(status)
    call pcrem_tabulate(ignition, 'cases', table, status)
    call assert(abs(table%number(1, 'delay_error')) < 0.05, 'the delay of the mechanism')
    call pcrem_ignite(hybrid, ignition, status, between); call ok(status)
    call pcrem_create(ignition, dataset, status)
    call pcrem_read(dataset, 'T', last, status, first=dataset%row_count())
    call assert(near(last(1), table%number(1, 'T_final')), 'the profile of a run')
    call pcrem_save(ignition, directory, status); call ok(status)
  end subroutine

  subroutine test_closure(dataset)
    type(pcrem_dataset), intent(in) :: dataset
    type(pcrem_options) :: brief
    type(pcrem_closure) :: first, closure
    type(pcrem_closure_workspace) :: workspace
    real(real32), allocatable :: y(:, :), whole(:, :), again(:, :)
    real(real32) :: t(2), times(2)

    call pcrem_set(brief, 'variables', 'H2,O2,H2O,H,OH', status)
    call pcrem_set(brief, 'time_steps', [1d-7, 1d-6], status)
    call pcrem_set(brief, 'hidden', [8, 8], status)
    call pcrem_set(brief, 'states', 1000, status)
    call pcrem_set(brief, 'steps', 10, status)
    call pcrem_train_closure(mechanism, dataset, first, status, brief); call ok(status)
    call pcrem_retrain_closure(first, mechanism, dataset, dataset, closure, status, brief)
    call pcrem_save(closure, trim(directory)//'/closure.npz', status); call ok(status)
    call pcrem_load(trim(directory)//'/closure.npz', closure, status); call ok(status)
    call assert(all(near(1d6*closure%range('step'), [0.1d0, 1d0])), 'range')
    call pcrem_tabulate(closure, 'species', table, status)
    call assert(table%text(1, 'species') == closure%species_name(1), 'species of a closure')

    allocate (y(closure%retained_count(), 2), again(closure%retained_count(), 2), &
              whole(closure%species_count(), 2))
    y = 1.0/size(y, 1)
    t = [1500, 300]
    call pcrem_create(closure, workspace, status)
    call pcrem_retrieve(workspace, t, 101325.0, y, whole, status, .true.); call ok(status)
    call pcrem_fold(closure, whole, again, status, .true.); call ok(status)
    call assert(maxval(abs(again - y)) < 1e-6, 'folding undoes retrieving')
    call pcrem_advance(workspace, 1e-6, t, 101325.0, y, status, times, cells_last=.true.)
    call assert(times(1) < 1 .and. times(2) > 1e14, 'chemical times')
    call pcrem_fold(closure, y, again, status, .true.)
    call fails(status, PCREM_ERR_ARGUMENT, 'whole has shape')
  end subroutine

end program
