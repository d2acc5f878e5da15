!> Evaluating a model inside a solver.
module pcrem_workspaces
  use pcrem_raw
  use pcrem_handles
  use pcrem_arrays
  use pcrem_projection, only: pcrem_pca
  use pcrem_models, only: pcrem_model, pcrem_create
  implicit none
  private
  public :: pcrem_workspace, pcrem_create, pcrem_evaluate, pcrem_evaluate_states, pcrem_jacobian

  !> A choice of outputs, and one thread's scratch memory for them.
  type, extends(pcrem_handle) :: pcrem_workspace
    integer(c_int64_t), private :: widths(3) = 0
  contains
    procedure :: output_count, output_name
  end type

  ! The places of a workspace's widths.
  integer, parameter :: of_outputs = 1, of_scores = 2, of_states = 3

  interface pcrem_create
    module procedure create_workspace
  end interface

  !> The outputs from scores, without allocating. The pressure is one number or one per cell.
  interface pcrem_evaluate
    module procedure evaluate_real32, evaluate_real64
  end interface

  !> As pcrem_evaluate, from states, which it projects.
  interface pcrem_evaluate_states
    module procedure evaluate_states_real32, evaluate_states_real64
  end interface

  !> Derivatives as (cell, output, pc); or with cells_last, (output, pc, cell).
  interface pcrem_jacobian
    module procedure jacobian_real32, jacobian_real64
  end interface

  ! A call's arrays once their shapes are checked.
  type :: cell_block
    integer(c_int64_t) :: count, input_strides(3), pressure_stride, output_strides(3)
  end type

contains

  !> outputs lists targets, and state, sources, diffusion or extra for all of a kind.
  subroutine create_workspace(model, workspace, status, outputs)
    type(pcrem_model), intent(in) :: model
    type(pcrem_workspace), intent(inout) :: workspace
    type(pcrem_status), intent(out) :: status
    character(*), intent(in), optional :: outputs
    type(pcrem_pca) :: pca
    type(c_ptr) :: made
    integer(c_int) :: code

    call workspace%close()
    call pcrem_create(model, pca, status)
    if (status%failed()) return
    workspace%widths(of_scores) = pca%pc_count()
    workspace%widths(of_states) = pca%variable_count()
    call pca%close()
    if (present(outputs)) then
      code = pcrem_workspace_create(address(model), to_c(outputs), made)
    else
      code = pcrem_workspace_create(address(model), workspace=made)
    end if
    if (code == PCREM_OK) workspace%widths(of_outputs) = pcrem_workspace_output_count(made)
    call deliver(code, made, pcrem_workspace_destroy, workspace, status)
  end subroutine

  pure integer function output_count(self)
    class(pcrem_workspace), intent(in) :: self
    output_count = int(pcrem_workspace_output_count(address(self)))
  end function

  function output_name(self, output) result(name)
    class(pcrem_workspace), intent(in) :: self
    integer, intent(in) :: output
    character(c_length(pcrem_workspace_output_name(address(self), output - 1_c_int64_t))) :: name
    name = from_c(pcrem_workspace_output_name(address(self), output - 1_c_int64_t))
  end function

  !> Check the shapes and claim the workspace, unless the status fails. A cell's output has rank 1
  !> for values and 2 for derivatives.
  subroutine begin_block(workspace, input, input_kind, pressure, output, output_rank, cells_last, &
                         cells, status)
    type(pcrem_workspace), intent(inout) :: workspace
    type(array_view), intent(in) :: input, pressure, output
    integer, intent(in) :: input_kind, output_rank
    logical, intent(in), optional :: cells_last
    type(cell_block), intent(out) :: cells
    type(pcrem_status), intent(inout) :: status
    character(*), parameter :: input_names(of_scores:of_states) = ['scores', 'states']

    if (.not. workspace%is_open()) then
      call refuse('workspace is not open', status)
      return
    end if
    cells%count = any_count
    call expect_cells(input, input_names(input_kind), workspace%widths(input_kind:input_kind), &
                      cells_last, cells%count, cells%input_strides, status)
    call expect_cells(output, 'the output', workspace%widths(:output_rank), cells_last, &
                      cells%count, cells%output_strides, status)
    call expect_one_or_each(pressure, 'pressure', cells%count, cells%pressure_stride, status)
    call claim(workspace, 'workspace', status)
  end subroutine

  subroutine evaluate(workspace, input, input_kind, values, status, pressure, distance, flags, &
                      cells_last)
    type(pcrem_workspace), intent(inout) :: workspace
    type(array_view), intent(in) :: input, values, pressure, distance, flags
    integer, intent(in) :: input_kind
    type(pcrem_status), intent(inout) :: status
    logical, intent(in), optional :: cells_last
    procedure(pcrem_workspace_evaluate), pointer :: run
    type(cell_block) :: cells

    call begin_block(workspace, input, input_kind, pressure, values, 1, cells_last, cells, status)
    if (status%code /= PCREM_OK) return
    call expect_one_each(distance, 'distance', cells%count, status)
    call expect_one_each(flags, 'flags', cells%count, status)
    run => pcrem_workspace_evaluate
    if (input_kind == of_states) run => pcrem_workspace_evaluate_states
    if (status%code == PCREM_OK) then
      call check(run(address(workspace), cells%count, input%type, input%data, &
                     cells%input_strides(1), cells%input_strides(2), &
                     pressure%data, cells%pressure_stride, &
                     values%data, cells%output_strides(1), cells%output_strides(2), &
                     distance%data, flags%data), status)
    end if
    call unclaim(workspace)
  end subroutine

  subroutine differentiate(workspace, scores, jacobian, status, pressure, cells_last)
    type(pcrem_workspace), intent(inout) :: workspace
    type(array_view), intent(in) :: scores, jacobian, pressure
    type(pcrem_status), intent(inout) :: status
    logical, intent(in), optional :: cells_last
    type(cell_block) :: cells

    call begin_block(workspace, scores, of_scores, pressure, jacobian, 2, cells_last, cells, status)
    if (status%code /= PCREM_OK) return
    call check(pcrem_workspace_jacobian(address(workspace), cells%count, scores%type, scores%data, &
                                        cells%input_strides(1), cells%input_strides(2), &
                                        pressure%data, cells%pressure_stride, jacobian%data, &
                                        cells%output_strides(1), cells%output_strides(2), &
                                        cells%output_strides(3)), status)
    call unclaim(workspace)
  end subroutine

  subroutine evaluate_real32(workspace, scores, values, status, pressure, distance, flags, &
                             cells_last)
    type(pcrem_workspace), intent(inout) :: workspace
    real(c_float), intent(in), target :: scores(..)
    real(c_float), intent(inout), target :: values(..)
    type(pcrem_status), intent(out) :: status
    real(c_float), intent(in), target, optional :: pressure(..)
    real(c_float), intent(inout), target, optional :: distance(..)
    integer(c_int32_t), intent(inout), target, optional :: flags(..)
    logical, intent(in), optional :: cells_last
    call evaluate(workspace, view_real32(scores), of_scores, view_real32(values), status, &
                  view_real32(pressure), view_real32(distance), view_int32(flags), cells_last)
  end subroutine

  subroutine evaluate_real64(workspace, scores, values, status, pressure, distance, flags, &
                             cells_last)
    type(pcrem_workspace), intent(inout) :: workspace
    real(c_double), intent(in), target :: scores(..)
    real(c_double), intent(inout), target :: values(..)
    type(pcrem_status), intent(out) :: status
    real(c_double), intent(in), target, optional :: pressure(..)
    real(c_double), intent(inout), target, optional :: distance(..)
    integer(c_int32_t), intent(inout), target, optional :: flags(..)
    logical, intent(in), optional :: cells_last
    call evaluate(workspace, view_real64(scores), of_scores, view_real64(values), status, &
                  view_real64(pressure), view_real64(distance), view_int32(flags), cells_last)
  end subroutine

  subroutine evaluate_states_real32(workspace, states, values, status, pressure, distance, flags, &
                                    cells_last)
    type(pcrem_workspace), intent(inout) :: workspace
    real(c_float), intent(in), target :: states(..)
    real(c_float), intent(inout), target :: values(..)
    type(pcrem_status), intent(out) :: status
    real(c_float), intent(in), target, optional :: pressure(..)
    real(c_float), intent(inout), target, optional :: distance(..)
    integer(c_int32_t), intent(inout), target, optional :: flags(..)
    logical, intent(in), optional :: cells_last
    call evaluate(workspace, view_real32(states), of_states, view_real32(values), status, &
                  view_real32(pressure), view_real32(distance), view_int32(flags), cells_last)
  end subroutine

  subroutine evaluate_states_real64(workspace, states, values, status, pressure, distance, flags, &
                                    cells_last)
    type(pcrem_workspace), intent(inout) :: workspace
    real(c_double), intent(in), target :: states(..)
    real(c_double), intent(inout), target :: values(..)
    type(pcrem_status), intent(out) :: status
    real(c_double), intent(in), target, optional :: pressure(..)
    real(c_double), intent(inout), target, optional :: distance(..)
    integer(c_int32_t), intent(inout), target, optional :: flags(..)
    logical, intent(in), optional :: cells_last
    call evaluate(workspace, view_real64(states), of_states, view_real64(values), status, &
                  view_real64(pressure), view_real64(distance), view_int32(flags), cells_last)
  end subroutine

  subroutine jacobian_real32(workspace, scores, jacobian, status, pressure, cells_last)
    type(pcrem_workspace), intent(inout) :: workspace
    real(c_float), intent(in), target :: scores(..)
    real(c_float), intent(inout), target :: jacobian(..)
    type(pcrem_status), intent(out) :: status
    real(c_float), intent(in), target, optional :: pressure(..)
    logical, intent(in), optional :: cells_last
    call differentiate(workspace, view_real32(scores), view_real32(jacobian), status, &
                       view_real32(pressure), cells_last)
  end subroutine

  subroutine jacobian_real64(workspace, scores, jacobian, status, pressure, cells_last)
    type(pcrem_workspace), intent(inout) :: workspace
    real(c_double), intent(in), target :: scores(..)
    real(c_double), intent(inout), target :: jacobian(..)
    type(pcrem_status), intent(out) :: status
    real(c_double), intent(in), target, optional :: pressure(..)
    logical, intent(in), optional :: cells_last
    call differentiate(workspace, view_real64(scores), view_real64(jacobian), status, &
                       view_real64(pressure), cells_last)
  end subroutine

end module
