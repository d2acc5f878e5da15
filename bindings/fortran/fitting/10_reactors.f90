!> Sweeps of ignition and of the perfectly stirred reactor.
module pcrem_reactors
  use pcrem_raw, c_simulate => pcrem_simulate
  use pcrem_handles
  use pcrem_settings
  use pcrem_datasets, only: pcrem_dataset
  use pcrem_mechanisms, only: pcrem_mechanism
  implicit none
  private
  public :: pcrem_simulation, pcrem_simulate, pcrem_create

  !> The results of a sweep of reactors.
  type, extends(pcrem_handle) :: pcrem_simulation
  end type

  !> Run 'ignition', 'psr' or 'ignition,psr' for every combination of the options' conditions.
  interface pcrem_simulate
    module procedure simulate
  end interface

  interface pcrem_create
    module procedure dataset_of_simulation
  end interface

contains

  subroutine simulate(mechanism, reactors, simulation, status, options)
    type(pcrem_mechanism), intent(in) :: mechanism
    character(*), intent(in) :: reactors
    type(pcrem_simulation), intent(inout) :: simulation
    type(pcrem_status), intent(out) :: status
    type(pcrem_options), intent(in) :: options
    type(job), target :: work
    type(c_ptr) :: made
    integer(c_int) :: code
    call work%begin(options, status)
    if (status%failed()) return
    code = c_simulate(address(mechanism), to_c(reactors), work%options, made)
    call deliver(code, made, pcrem_simulation_destroy, simulation, status)
  end subroutine

  subroutine dataset_of_simulation(simulation, dataset, status)
    type(pcrem_simulation), intent(in) :: simulation
    type(pcrem_dataset), intent(inout) :: dataset
    type(pcrem_status), intent(out) :: status
    type(c_ptr) :: made
    integer(c_int) :: code
    code = pcrem_simulation_dataset(address(simulation), made)
    call deliver(code, made, pcrem_dataset_destroy, dataset, status)
  end subroutine

end module
