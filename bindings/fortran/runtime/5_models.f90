!> Loading a model, and what it says of itself.
module pcrem_models
  use pcrem_raw
  use pcrem_handles
  use pcrem_projection, only: pcrem_pca
  implicit none
  private
  public :: pcrem_model, pcrem_load, pcrem_create

  !> A basis and its networks. Threads may share one.
  type, extends(pcrem_handle) :: pcrem_model
  contains
    procedure :: pc_count, target_count, target_name, needs_pressure, pressure_range
  end type

  !> From a file, or from its bytes, such as those that one MPI rank broadcast.
  interface pcrem_load
    module procedure load_file, load_bytes
  end interface

  interface pcrem_create
    module procedure pca_of_model
  end interface

contains

  subroutine load_file(path, model, status)
    character(*), intent(in) :: path
    type(pcrem_model), intent(inout) :: model
    type(pcrem_status), intent(out) :: status
    type(c_ptr) :: made
    integer(c_int) :: code
    code = pcrem_model_load(to_c(path), made)
    call deliver(code, made, pcrem_model_destroy, model, status)
  end subroutine

  subroutine load_bytes(bytes, model, status)
    integer(c_int8_t), intent(in), contiguous, target :: bytes(:)
    type(pcrem_model), intent(inout) :: model
    type(pcrem_status), intent(out) :: status
    type(c_ptr) :: made
    integer(c_int) :: code
    if (size(bytes) == 0) then
      call model%close()
      call refuse('bytes is empty', status)
      return
    end if
    code = pcrem_model_load_memory(c_loc(bytes), size(bytes, kind=c_int64_t), made)
    call deliver(code, made, pcrem_model_destroy, model, status)
  end subroutine

  subroutine pca_of_model(model, pca, status)
    type(pcrem_model), intent(in) :: model
    type(pcrem_pca), intent(inout) :: pca
    type(pcrem_status), intent(out) :: status
    type(c_ptr) :: made
    integer(c_int) :: code
    code = pcrem_model_pca(address(model), made)
    call deliver(code, made, pcrem_pca_destroy, pca, status)
  end subroutine

  pure integer function pc_count(self)
    class(pcrem_model), intent(in) :: self
    pc_count = int(pcrem_model_pc_count(address(self)))
  end function

  pure integer function target_count(self)
    class(pcrem_model), intent(in) :: self
    target_count = int(pcrem_model_target_count(address(self)))
  end function

  function target_name(self, target) result(name)
    class(pcrem_model), intent(in) :: self
    integer, intent(in) :: target
    character(c_length(pcrem_model_target_name(address(self), target - 1_c_int64_t))) :: name
    name = from_c(pcrem_model_target_name(address(self), target - 1_c_int64_t))
  end function

  !> Whether pressure is an input, because it varied in the training data.
  pure logical function needs_pressure(self)
    class(pcrem_model), intent(in) :: self
    needs_pressure = pcrem_model_needs_pressure(address(self)) == 1
  end function

  !> The least and greatest pressure of the training data in Pa: 0 if it had none, and -1 if the
  !> model is not open.
  function pressure_range(self) result(limits)
    class(pcrem_model), intent(in) :: self
    real(c_double) :: limits(2)
    real(c_double), target :: least, greatest
    limits = -1
    if (pcrem_model_pressure_range(address(self), c_loc(least), c_loc(greatest)) /= PCREM_OK) return
    limits = [least, greatest]
  end function

end module
