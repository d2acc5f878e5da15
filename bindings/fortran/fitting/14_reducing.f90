!> The whole job in one call.
module pcrem_reducing
  use pcrem_raw, c_reduce => pcrem_reduce
  use pcrem_handles
  use pcrem_models, only: pcrem_model
  use pcrem_lists
  use pcrem_settings
  use pcrem_datasets, only: pcrem_dataset
  implicit none
  private
  public :: pcrem_reduction, pcrem_reduce, pcrem_create, pcrem_report, pcrem_save

  !> The results of a whole reduction.
  type, extends(pcrem_handle) :: pcrem_reduction
  end type

  !> Fit, train, score, rank, and refit the candidates.
  interface pcrem_reduce
    module procedure reduce_dataset
  end interface

  interface pcrem_create
    module procedure model_of_reduction
  end interface

  !> The report, as one HTML page.
  interface pcrem_report
    module procedure report_reduction
  end interface

  interface pcrem_save
    module procedure save_reduction
  end interface

contains

  subroutine reduce_dataset(dataset, reduction, status, options)
    type(pcrem_dataset), intent(in) :: dataset
    type(pcrem_reduction), intent(inout) :: reduction
    type(pcrem_status), intent(out) :: status
    type(pcrem_options), intent(in), optional :: options
    type(job), target :: work
    type(c_ptr) :: made
    integer(c_int) :: code
    call work%begin(options, status)
    if (status%failed()) return
    code = c_reduce(address(dataset), work%options, made)
    call deliver(code, made, pcrem_reduction_destroy, reduction, status)
  end subroutine

  !> The model of the full state, or of a candidate such as "PCREM-15".
  subroutine model_of_reduction(reduction, model, status, candidate)
    type(pcrem_reduction), intent(in) :: reduction
    type(pcrem_model), intent(inout) :: model
    type(pcrem_status), intent(out) :: status
    character(*), intent(in), optional :: candidate
    type(c_ptr) :: made
    integer(c_int) :: code
    if (present(candidate)) then
      code = pcrem_reduction_model(address(reduction), to_c(candidate), made)
    else
      code = pcrem_reduction_model(address(reduction), model=made)
    end if
    call deliver(code, made, pcrem_model_destroy, model, status)
  end subroutine

  subroutine report_reduction(reduction, html, status)
    type(pcrem_reduction), intent(in) :: reduction
    character(:), allocatable, intent(out) :: html
    type(pcrem_status), intent(out) :: status
    type(c_ptr) :: buffer
    integer(c_int) :: code
    code = pcrem_reduction_report(address(reduction), buffer)
    call take_text(code, buffer, html, status)
  end subroutine

  !> Write the models, the tables and report.html.
  subroutine save_reduction(reduction, directory, status)
    type(pcrem_reduction), intent(in) :: reduction
    character(*), intent(in) :: directory
    type(pcrem_status), intent(out) :: status
    call check(pcrem_reduction_save(address(reduction), to_c(directory)), status)
  end subroutine

end module
