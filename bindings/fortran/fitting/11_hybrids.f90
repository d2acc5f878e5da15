!> Networks for a few representative species' rates, and a small mechanism for the rest.
module pcrem_hybrids
  use pcrem_raw
  use pcrem_handles
  use pcrem_settings
  use pcrem_datasets, only: pcrem_dataset
  use pcrem_mechanisms, only: pcrem_mechanism
  implicit none
  private
  public :: pcrem_hybrid, pcrem_ignition, pcrem_train_hybrid, pcrem_ignite
  public :: pcrem_create, pcrem_load, pcrem_save

  !> Hybrid chemistry for one fuel and oxidiser. Threads may share one.
  type, extends(pcrem_handle) :: pcrem_hybrid
  end type

  !> Runs of a hybrid model in the homogeneous reactor.
  type, extends(pcrem_handle) :: pcrem_ignition
  end type

  interface pcrem_create
    module procedure dataset_of_ignition
  end interface

  interface pcrem_load
    module procedure load_hybrid
  end interface

  interface pcrem_save
    module procedure save_hybrid, save_ignition
  end interface

contains

  !> Learn from a detailed mechanism's ignitions. The option foundation must be set.
  subroutine pcrem_train_hybrid(dataset, mechanism, hybrid, status, options)
    type(pcrem_dataset), intent(in) :: dataset
    type(pcrem_mechanism), intent(in) :: mechanism
    type(pcrem_hybrid), intent(inout) :: hybrid
    type(pcrem_status), intent(out) :: status
    type(pcrem_options), intent(in) :: options
    type(job), target :: work
    type(c_ptr) :: made
    integer(c_int) :: code
    call work%begin(options, status)
    if (status%failed()) return
    code = pcrem_hybrid_train(address(dataset), address(mechanism), work%options, made)
    call deliver(code, made, pcrem_hybrid_destroy, hybrid, status)
  end subroutine

  subroutine load_hybrid(path, hybrid, status)
    character(*), intent(in) :: path
    type(pcrem_hybrid), intent(inout) :: hybrid
    type(pcrem_status), intent(out) :: status
    type(c_ptr) :: made
    integer(c_int) :: code
    code = pcrem_hybrid_load(to_c(path), made)
    call deliver(code, made, pcrem_hybrid_destroy, hybrid, status)
  end subroutine

  subroutine save_hybrid(hybrid, path, status)
    type(pcrem_hybrid), intent(in) :: hybrid
    character(*), intent(in) :: path
    type(pcrem_status), intent(out) :: status
    call check(pcrem_hybrid_save(address(hybrid), to_c(path)), status)
  end subroutine

  !> Run every choice of the options temperatures, pressures and phi, perhaps beside a mechanism.
  subroutine pcrem_ignite(hybrid, ignition, status, options, detailed)
    type(pcrem_hybrid), intent(in) :: hybrid
    type(pcrem_ignition), intent(inout) :: ignition
    type(pcrem_status), intent(out) :: status
    type(pcrem_options), intent(in), optional :: options
    type(pcrem_mechanism), intent(in), optional :: detailed
    type(job), target :: work
    type(c_ptr) :: gas, made
    integer(c_int) :: code
    call work%begin(options, status)
    gas = optional_address(detailed, 'detailed', status)
    if (status%failed()) return
    code = pcrem_hybrid_ignite(address(hybrid), gas, work%options, made)
    call deliver(code, made, pcrem_ignition_destroy, ignition, status)
  end subroutine

  !> The model's state after each step.
  subroutine dataset_of_ignition(ignition, dataset, status)
    type(pcrem_ignition), intent(in) :: ignition
    type(pcrem_dataset), intent(inout) :: dataset
    type(pcrem_status), intent(out) :: status
    type(c_ptr) :: made
    integer(c_int) :: code
    code = pcrem_ignition_dataset(address(ignition), made)
    call deliver(code, made, pcrem_dataset_destroy, dataset, status)
  end subroutine

  !> Write cases.csv, profiles.npz and report.html.
  subroutine save_ignition(ignition, directory, status)
    type(pcrem_ignition), intent(in) :: ignition
    character(*), intent(in) :: directory
    type(pcrem_status), intent(out) :: status
    call check(pcrem_ignition_save(address(ignition), to_c(directory)), status)
  end subroutine

end module
