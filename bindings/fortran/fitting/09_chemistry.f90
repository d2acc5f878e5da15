!> A mechanism's rates and properties for a solver's cells, and advancing them in time.
module pcrem_chemistry
  use pcrem_raw
  use pcrem_handles
  use pcrem_arrays
  use pcrem_settings
  use pcrem_mechanisms, only: pcrem_mechanism
  implicit none
  private
  public :: pcrem_kinetics, pcrem_integrator, pcrem_create, pcrem_evaluate, pcrem_advance

  !> A choice of outputs, and one thread's scratch memory for them.
  type, extends(pcrem_handle) :: pcrem_kinetics
    integer(c_int64_t), private :: n_species(1) = 0, n_outputs(1) = 0
  contains
    procedure :: output_count, output_name
  end type

  !> Tolerances, and one thread's scratch memory.
  type, extends(pcrem_handle) :: pcrem_integrator
    integer(c_int64_t), private :: n_species(1) = 0
  end type

  interface pcrem_create
    module procedure create_kinetics, create_integrator
  end interface

  !> The temperature and the pressure are each one number, or one per cell.
  interface pcrem_evaluate
    module procedure evaluate_real32, evaluate_real64
  end interface

  !> Advance the temperature and the mass fractions in place. The step and the pressure are each one
  !> number, or one per cell. With outcomes, a cell that is not advanced does not fail the status.
  interface pcrem_advance
    module procedure advance_real32, advance_real64
  end interface

contains

  !> outputs is a list such as 'sources,rho,D'.
  subroutine create_kinetics(mechanism, outputs, kinetics, status)
    type(pcrem_mechanism), intent(in) :: mechanism
    character(*), intent(in) :: outputs
    type(pcrem_kinetics), intent(inout) :: kinetics
    type(pcrem_status), intent(out) :: status
    type(c_ptr) :: made
    integer(c_int) :: code
    code = pcrem_kinetics_create(address(mechanism), to_c(outputs), made)
    call deliver(code, made, pcrem_kinetics_destroy, kinetics, status)
    kinetics%n_species = mechanism%species_count()
    kinetics%n_outputs = kinetics%output_count()
  end subroutine

  !> Reads the options rtol, atol and hold.
  subroutine create_integrator(mechanism, integrator, status, options)
    type(pcrem_mechanism), intent(in) :: mechanism
    type(pcrem_integrator), intent(inout) :: integrator
    type(pcrem_status), intent(out) :: status
    type(pcrem_options), intent(in), optional :: options
    type(job), target :: work
    type(c_ptr) :: made
    integer(c_int) :: code
    call work%begin(options, status)
    if (status%failed()) return
    code = pcrem_integrator_create(address(mechanism), work%options, made)
    call deliver(code, made, pcrem_integrator_destroy, integrator, status)
    integrator%n_species = mechanism%species_count()
  end subroutine

  pure integer function output_count(self)
    class(pcrem_kinetics), intent(in) :: self
    output_count = int(pcrem_kinetics_output_count(address(self)))
  end function

  function output_name(self, output) result(name)
    class(pcrem_kinetics), intent(in) :: self
    integer, intent(in) :: output
    character(c_length(pcrem_kinetics_output_name(address(self), output - 1_c_int64_t))) :: name
    name = from_c(pcrem_kinetics_output_name(address(self), output - 1_c_int64_t))
  end function

  subroutine evaluate(kinetics, temperature, pressure, fractions, values, status, cells_last)
    type(pcrem_kinetics), intent(inout) :: kinetics
    type(array_view), intent(in) :: temperature, pressure, fractions, values
    type(pcrem_status), intent(inout) :: status
    logical, intent(in), optional :: cells_last
    type(gas_block) :: gas
    integer(c_int64_t) :: strides(3)

    if (.not. kinetics%is_open()) call refuse('kinetics is not open', status)
    call expect_gas(temperature, pressure, fractions, kinetics%n_species, cells_last, gas, status)
    call expect_cells(values, 'the output', kinetics%n_outputs, cells_last, gas%count, strides, &
                      status)
    call claim(kinetics, 'kinetics', status)
    if (status%code /= PCREM_OK) return
    call check(pcrem_kinetics_evaluate(address(kinetics), gas%count, fractions%type, &
                                       temperature%data, gas%of_t, pressure%data, gas%of_p, &
                                       fractions%data, gas%of_y(1), gas%of_y(2), &
                                       values%data, strides(1), strides(2)), status)
    call unclaim(kinetics)
  end subroutine

  subroutine advance(integrator, step, temperature, pressure, fractions, status, outcomes, &
                     cells_last)
    type(pcrem_integrator), intent(inout) :: integrator
    type(array_view), intent(in) :: step, temperature, pressure, fractions, outcomes
    type(pcrem_status), intent(inout) :: status
    logical, intent(in), optional :: cells_last
    type(gas_block) :: gas

    if (.not. integrator%is_open()) call refuse('integrator is not open', status)
    call expect_gas(temperature, pressure, fractions, integrator%n_species, cells_last, gas, &
                    status, step)
    call expect_one_each(outcomes, 'outcomes', gas%count, status)
    call claim(integrator, 'integrator', status)
    if (status%code /= PCREM_OK) return
    call check(pcrem_integrator_advance(address(integrator), gas%count, fractions%type, &
                                        step%data, gas%of_step, temperature%data, gas%of_t, &
                                        pressure%data, gas%of_p, fractions%data, gas%of_y(1), &
                                        gas%of_y(2), outcomes%data), status)
    call unclaim(integrator)
  end subroutine

  subroutine evaluate_real32(kinetics, temperature, pressure, fractions, values, status, cells_last)
    type(pcrem_kinetics), intent(inout) :: kinetics
    real(c_float), intent(in), target :: temperature(..), pressure(..), fractions(..)
    real(c_float), intent(inout), target :: values(..)
    type(pcrem_status), intent(out) :: status
    logical, intent(in), optional :: cells_last
    call evaluate(kinetics, view_real32(temperature), view_real32(pressure), &
                  view_real32(fractions), view_real32(values), status, cells_last)
  end subroutine

  subroutine evaluate_real64(kinetics, temperature, pressure, fractions, values, status, cells_last)
    type(pcrem_kinetics), intent(inout) :: kinetics
    real(c_double), intent(in), target :: temperature(..), pressure(..), fractions(..)
    real(c_double), intent(inout), target :: values(..)
    type(pcrem_status), intent(out) :: status
    logical, intent(in), optional :: cells_last
    call evaluate(kinetics, view_real64(temperature), view_real64(pressure), &
                  view_real64(fractions), view_real64(values), status, cells_last)
  end subroutine

  subroutine advance_real32(integrator, step, temperature, pressure, fractions, status, outcomes, &
                            cells_last)
    type(pcrem_integrator), intent(inout) :: integrator
    real(c_float), intent(in), target :: step(..), pressure(..)
    real(c_float), intent(inout), target :: temperature(..), fractions(..)
    type(pcrem_status), intent(out) :: status
    integer(c_int32_t), intent(inout), target, optional :: outcomes(..)
    logical, intent(in), optional :: cells_last
    call advance(integrator, view_real32(step), view_real32(temperature), view_real32(pressure), &
                 view_real32(fractions), status, view_int32(outcomes), cells_last)
  end subroutine

  subroutine advance_real64(integrator, step, temperature, pressure, fractions, status, outcomes, &
                            cells_last)
    type(pcrem_integrator), intent(inout) :: integrator
    real(c_double), intent(in), target :: step(..), pressure(..)
    real(c_double), intent(inout), target :: temperature(..), fractions(..)
    type(pcrem_status), intent(out) :: status
    integer(c_int32_t), intent(inout), target, optional :: outcomes(..)
    logical, intent(in), optional :: cells_last
    call advance(integrator, view_real64(step), view_real64(temperature), view_real64(pressure), &
                 view_real64(fractions), status, view_int32(outcomes), cells_last)
  end subroutine

end module
