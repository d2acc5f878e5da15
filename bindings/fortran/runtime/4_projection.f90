!> A basis, and its maps between the state and the PCs.
module pcrem_projection
  use pcrem_raw
  use pcrem_handles
  use pcrem_arrays
  implicit none
  private
  public :: pcrem_pca
  public :: pcrem_project, pcrem_invert, pcrem_project_rates, pcrem_project_diffusivities

  !> Threads may share one.
  type, extends(pcrem_handle) :: pcrem_pca
  contains
    procedure :: pc_count, variable_count, variable_name
  end type

  !> Scores from states, such as initial and boundary values.
  interface pcrem_project
    module procedure project_real32, project_real64
  end interface

  !> The linear estimate of states from scores.
  interface pcrem_invert
    module procedure invert_real32, invert_real64
  end interface

  !> The PCs' sources or fluxes from those of the variables.
  interface pcrem_project_rates
    module procedure project_rates_real32, project_rates_real64
  end interface

  !> Each cell's symmetric diffusion matrix, as PCs**2 numbers.
  interface pcrem_project_diffusivities
    module procedure project_diffusivities_real32, project_diffusivities_real64
  end interface

contains

  pure integer function pc_count(self)
    class(pcrem_pca), intent(in) :: self
    pc_count = int(pcrem_pca_pc_count(address(self)))
  end function

  pure integer function variable_count(self)
    class(pcrem_pca), intent(in) :: self
    variable_count = int(pcrem_pca_variable_count(address(self)))
  end function

  function variable_name(self, variable) result(name)
    class(pcrem_pca), intent(in) :: self
    integer, intent(in) :: variable
    character(c_length(pcrem_pca_variable_name(address(self), variable - 1_c_int64_t))) :: name
    name = from_c(pcrem_pca_variable_name(address(self), variable - 1_c_int64_t))
  end function

  subroutine map_cells(map, pca, input, input_width, output, output_width, status, cells_last)
    procedure(pcrem_pca_project) :: map
    type(pcrem_pca), intent(in) :: pca
    type(array_view), intent(in) :: input, output
    integer, intent(in) :: input_width, output_width
    type(pcrem_status), intent(out) :: status
    logical, intent(in), optional :: cells_last
    integer(c_int64_t) :: n_cells, from(3), to(3)

    if (.not. pca%is_open()) call refuse('pca is not open', status)
    n_cells = any_count
    call expect_cells(input, 'the input', [int(input_width, c_int64_t)], cells_last, n_cells, &
                      from, status)
    call expect_cells(output, 'the output', [int(output_width, c_int64_t)], cells_last, n_cells, &
                      to, status)
    if (status%failed() .or. n_cells == 0) return
    call check(map(address(pca), n_cells, input%type, input%data, from(1), from(2), output%data, &
                   to(1), to(2)), status)
  end subroutine

  subroutine project_real32(pca, states, scores, status, cells_last)
    type(pcrem_pca), intent(in) :: pca
    real(c_float), intent(in), target :: states(..)
    real(c_float), intent(inout), target :: scores(..)
    type(pcrem_status), intent(out) :: status
    logical, intent(in), optional :: cells_last
    call map_cells(pcrem_pca_project, pca, view_real32(states), pca%variable_count(), &
                   view_real32(scores), pca%pc_count(), status, cells_last)
  end subroutine

  subroutine project_real64(pca, states, scores, status, cells_last)
    type(pcrem_pca), intent(in) :: pca
    real(c_double), intent(in), target :: states(..)
    real(c_double), intent(inout), target :: scores(..)
    type(pcrem_status), intent(out) :: status
    logical, intent(in), optional :: cells_last
    call map_cells(pcrem_pca_project, pca, view_real64(states), pca%variable_count(), &
                   view_real64(scores), pca%pc_count(), status, cells_last)
  end subroutine

  subroutine invert_real32(pca, scores, states, status, cells_last)
    type(pcrem_pca), intent(in) :: pca
    real(c_float), intent(in), target :: scores(..)
    real(c_float), intent(inout), target :: states(..)
    type(pcrem_status), intent(out) :: status
    logical, intent(in), optional :: cells_last
    call map_cells(pcrem_pca_invert, pca, view_real32(scores), pca%pc_count(), &
                   view_real32(states), pca%variable_count(), status, cells_last)
  end subroutine

  subroutine invert_real64(pca, scores, states, status, cells_last)
    type(pcrem_pca), intent(in) :: pca
    real(c_double), intent(in), target :: scores(..)
    real(c_double), intent(inout), target :: states(..)
    type(pcrem_status), intent(out) :: status
    logical, intent(in), optional :: cells_last
    call map_cells(pcrem_pca_invert, pca, view_real64(scores), pca%pc_count(), &
                   view_real64(states), pca%variable_count(), status, cells_last)
  end subroutine

  subroutine project_rates_real32(pca, rates, pc_rates, status, cells_last)
    type(pcrem_pca), intent(in) :: pca
    real(c_float), intent(in), target :: rates(..)
    real(c_float), intent(inout), target :: pc_rates(..)
    type(pcrem_status), intent(out) :: status
    logical, intent(in), optional :: cells_last
    call map_cells(pcrem_pca_project_rates, pca, view_real32(rates), pca%variable_count(), &
                   view_real32(pc_rates), pca%pc_count(), status, cells_last)
  end subroutine

  subroutine project_rates_real64(pca, rates, pc_rates, status, cells_last)
    type(pcrem_pca), intent(in) :: pca
    real(c_double), intent(in), target :: rates(..)
    real(c_double), intent(inout), target :: pc_rates(..)
    type(pcrem_status), intent(out) :: status
    logical, intent(in), optional :: cells_last
    call map_cells(pcrem_pca_project_rates, pca, view_real64(rates), pca%variable_count(), &
                   view_real64(pc_rates), pca%pc_count(), status, cells_last)
  end subroutine

  subroutine project_diffusivities_real32(pca, diffusivities, matrices, status, cells_last)
    type(pcrem_pca), intent(in) :: pca
    real(c_float), intent(in), target :: diffusivities(..)
    real(c_float), intent(inout), target :: matrices(..)
    type(pcrem_status), intent(out) :: status
    logical, intent(in), optional :: cells_last
    call map_cells(pcrem_pca_project_diffusivities, pca, view_real32(diffusivities), &
                   pca%variable_count(), view_real32(matrices), pca%pc_count()**2, status, &
                   cells_last)
  end subroutine

  subroutine project_diffusivities_real64(pca, diffusivities, matrices, status, cells_last)
    type(pcrem_pca), intent(in) :: pca
    real(c_double), intent(in), target :: diffusivities(..)
    real(c_double), intent(inout), target :: matrices(..)
    type(pcrem_status), intent(out) :: status
    logical, intent(in), optional :: cells_last
    call map_cells(pcrem_pca_project_diffusivities, pca, view_real64(diffusivities), &
                   pca%variable_count(), view_real64(matrices), pca%pc_count()**2, status, &
                   cells_last)
  end subroutine

end module
