!> Reaction mechanisms, the datasets that they fill, and the closures that they teach.
module pcrem_mechanisms
  use pcrem_raw
  use pcrem_handles
  use pcrem_lists
  use pcrem_settings
  use pcrem_datasets, only: pcrem_dataset
  use pcrem_closures, only: pcrem_closure
  implicit none
  private
  public :: pcrem_mechanism, pcrem_load, pcrem_save, pcrem_restrict, pcrem_fill
  public :: pcrem_train_closure, pcrem_retrain_closure

  !> Species and reactions. Threads may share one.
  type, extends(pcrem_handle) :: pcrem_mechanism
  contains
    procedure :: species_count, species_name, find_species, reaction_count, equation
  end type

  !> Chemkin's format or Cantera's YAML. Reads the options thermo, transport and phase.
  interface pcrem_load
    module procedure load_mechanism
  end interface

  interface pcrem_save
    module procedure save_mechanism, save_closure
  end interface

contains

  pure integer function species_count(self)
    class(pcrem_mechanism), intent(in) :: self
    species_count = int(pcrem_mechanism_species_count(address(self)))
  end function

  function species_name(self, species) result(name)
    class(pcrem_mechanism), intent(in) :: self
    integer, intent(in) :: species
    character(c_length(pcrem_mechanism_species_name(address(self), species - 1_c_int64_t))) :: name
    name = from_c(pcrem_mechanism_species_name(address(self), species - 1_c_int64_t))
  end function

  !> 0 if there is none of that name.
  elemental integer function find_species(self, name)
    class(pcrem_mechanism), intent(in) :: self
    character(*), intent(in) :: name
    find_species = int(pcrem_mechanism_find_species(address(self), to_c(name))) + 1
  end function

  pure integer function reaction_count(self)
    class(pcrem_mechanism), intent(in) :: self
    reaction_count = int(pcrem_mechanism_reaction_count(address(self)))
  end function

  function equation(self, reaction) result(text)
    class(pcrem_mechanism), intent(in) :: self
    integer, intent(in) :: reaction
    character(c_length(pcrem_mechanism_equation(address(self), reaction - 1_c_int64_t))) :: text
    text = from_c(pcrem_mechanism_equation(address(self), reaction - 1_c_int64_t))
  end function

  subroutine load_mechanism(path, mechanism, status, options)
    character(*), intent(in) :: path
    type(pcrem_mechanism), intent(inout) :: mechanism
    type(pcrem_status), intent(out) :: status
    type(pcrem_options), intent(in), optional :: options
    type(job), target :: work
    type(c_ptr) :: made
    integer(c_int) :: code
    call work%begin(options, status)
    if (status%failed()) return
    code = pcrem_mechanism_load(to_c(path), work%options, made)
    call deliver(code, made, pcrem_mechanism_destroy, mechanism, status)
  end subroutine

  !> Chemkin's data go to the files named here, never to those that a load's options named.
  subroutine save_mechanism(mechanism, path, status, thermo, transport)
    type(pcrem_mechanism), intent(in) :: mechanism
    character(*), intent(in) :: path
    type(pcrem_status), intent(out) :: status
    character(*), intent(in), optional :: thermo, transport
    type(pcrem_options) :: files
    type(job), target :: work
    if (present(thermo)) call pcrem_set(files, 'thermo', thermo, status)
    if (status%failed()) return
    if (present(transport)) call pcrem_set(files, 'transport', transport, status)
    if (status%failed()) return
    call work%begin(files, status)
    if (status%failed()) return
    call check(pcrem_mechanism_save(address(mechanism), to_c(path), work%options), status)
  end subroutine

  !> Keep the named species, and the reactions among them.
  subroutine pcrem_restrict(mechanism, names, restricted, status)
    type(pcrem_mechanism), intent(in) :: mechanism
    character(*), intent(in) :: names(:)
    type(pcrem_mechanism), intent(inout) :: restricted
    type(pcrem_status), intent(out) :: status
    type(name_list), target :: list
    type(c_ptr) :: made
    integer(c_int) :: code
    call list%fill(names)
    code = pcrem_mechanism_restrict(address(mechanism), size(names, kind=c_int64_t), &
                                    list%pointers, made)
    call deliver(code, made, pcrem_mechanism_destroy, restricted, status)
  end subroutine

  !> View a dataset with its sources, D and whatever the option add names.
  subroutine pcrem_fill(mechanism, dataset, filled, status, options)
    type(pcrem_mechanism), intent(in) :: mechanism
    type(pcrem_dataset), intent(in) :: dataset
    type(pcrem_dataset), intent(inout) :: filled
    type(pcrem_status), intent(out) :: status
    type(pcrem_options), intent(in), optional :: options
    type(job), target :: work
    type(c_ptr) :: made
    integer(c_int) :: code
    call work%begin(options, status)
    if (status%failed()) return
    code = pcrem_kinetics_fill(address(mechanism), address(dataset), work%options, made)
    call deliver(code, made, pcrem_dataset_destroy, filled, status)
  end subroutine

  !> Learn the changes of the option variables' species, around the dataset's states.
  subroutine pcrem_train_closure(mechanism, dataset, closure, status, options)
    type(pcrem_mechanism), intent(in) :: mechanism
    type(pcrem_dataset), intent(in) :: dataset
    type(pcrem_closure), intent(inout) :: closure
    type(pcrem_status), intent(out) :: status
    type(pcrem_options), intent(in) :: options
    type(job), target :: work
    type(c_ptr) :: made
    integer(c_int) :: code
    call work%begin(options, status)
    if (status%failed()) return
    code = pcrem_closure_train(address(mechanism), address(dataset), work%options, made)
    call deliver(code, made, pcrem_closure_destroy, closure, status)
  end subroutine

  !> Train another, which also covers the states that an earlier one flagged in a run.
  subroutine pcrem_retrain_closure(earlier, mechanism, dataset, flagged, closure, status, options)
    type(pcrem_closure), intent(in) :: earlier
    type(pcrem_mechanism), intent(in) :: mechanism
    type(pcrem_dataset), intent(in) :: dataset, flagged
    type(pcrem_closure), intent(inout) :: closure
    type(pcrem_status), intent(out) :: status
    type(pcrem_options), intent(in), optional :: options
    type(job), target :: work
    type(c_ptr) :: made
    integer(c_int) :: code
    call work%begin(options, status)
    if (status%failed()) return
    code = pcrem_closure_retrain(address(earlier), address(mechanism), address(dataset), &
                                 address(flagged), work%options, made)
    call deliver(code, made, pcrem_closure_destroy, closure, status)
  end subroutine

  subroutine save_closure(closure, path, status)
    type(pcrem_closure), intent(in) :: closure
    character(*), intent(in) :: path
    type(pcrem_status), intent(out) :: status
    call check(pcrem_closure_save(address(closure), to_c(path)), status)
  end subroutine

end module
