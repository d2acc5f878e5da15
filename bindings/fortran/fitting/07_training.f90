!> Fitting a basis, training or importing networks, scoring them and saving a model.
module pcrem_training
  use pcrem_raw
  use pcrem_handles
  use pcrem_projection, only: pcrem_pca
  use pcrem_models, only: pcrem_model
  use pcrem_lists
  use pcrem_settings
  use pcrem_tables, only: pcrem_table
  use pcrem_datasets, only: pcrem_dataset
  use pcrem_networks, only: pcrem_network
  implicit none
  private
  public :: pcrem_ensemble, pcrem_create, pcrem_save, pcrem_save_fields, pcrem_split
  public :: pcrem_fit, pcrem_train, pcrem_import, pcrem_score, pcrem_predict, pcrem_reference

  !> Trained networks and their basis. Threads may share one.
  type, extends(pcrem_handle) :: pcrem_ensemble
  end type

  interface pcrem_create
    module procedure model_of_ensemble, pca_of_ensemble, ensemble_of_model
  end interface

  interface pcrem_save
    module procedure save_model, save_bytes
  end interface

  !> Write scores, predictions and errors into the OpenFOAM case that the rows came from.
  interface pcrem_save_fields
    module procedure save_fields
  end interface

  interface pcrem_split
    module procedure split_as_trained
  end interface

contains

  subroutine pcrem_fit(dataset, pca, status, options)
    type(pcrem_dataset), intent(in) :: dataset
    type(pcrem_pca), intent(inout) :: pca
    type(pcrem_status), intent(out) :: status
    type(pcrem_options), intent(in), optional :: options
    type(job), target :: work
    type(c_ptr) :: made
    integer(c_int) :: code
    call work%begin(options, status)
    if (status%failed()) return
    code = pcrem_pca_fit(address(dataset), work%options, made)
    call deliver(code, made, pcrem_pca_destroy, pca, status)
  end subroutine

  subroutine pcrem_train(dataset, pca, ensemble, status, options)
    type(pcrem_dataset), intent(in) :: dataset
    type(pcrem_pca), intent(in) :: pca
    type(pcrem_ensemble), intent(inout) :: ensemble
    type(pcrem_status), intent(out) :: status
    type(pcrem_options), intent(in), optional :: options
    type(job), target :: work
    type(c_ptr) :: made
    integer(c_int) :: code
    call work%begin(options, status)
    if (status%failed()) return
    code = pcrem_ensemble_train(address(dataset), address(pca), work%options, made)
    call deliver(code, made, pcrem_ensemble_destroy, ensemble, status)
  end subroutine

  !> Make an ensemble of networks trained on the dataset's scores. targets names their outputs,
  !> network by network.
  subroutine pcrem_import(dataset, pca, networks, targets, ensemble, status, options)
    type(pcrem_dataset), intent(in) :: dataset
    type(pcrem_pca), intent(in) :: pca
    type(pcrem_network), intent(in) :: networks(:)
    character(*), intent(in) :: targets(:)
    type(pcrem_ensemble), intent(inout) :: ensemble
    type(pcrem_status), intent(out) :: status
    type(pcrem_options), intent(in), optional :: options
    type(job), target :: work
    type(name_list), target :: list
    type(c_ptr) :: made
    integer(c_int) :: code
    call work%begin(options, status)
    if (status%failed()) return
    call list%fill(targets)
    code = pcrem_ensemble_import(address(dataset), address(pca), size(networks, kind=c_int64_t), &
                                 address(networks), size(targets, kind=c_int64_t), &
                                 list%pointers, work%options, made)
    call deliver(code, made, pcrem_ensemble_destroy, ensemble, status)
  end subroutine

  !> Each target's errors on a part of the rows, such as PCREM_ROWS_HELD_OUT.
  subroutine pcrem_score(ensemble, dataset, rows, table, status, options)
    type(pcrem_ensemble), intent(in) :: ensemble
    type(pcrem_dataset), intent(in) :: dataset
    integer(c_int), intent(in) :: rows
    type(pcrem_table), intent(inout) :: table
    type(pcrem_status), intent(out) :: status
    type(pcrem_options), intent(in), optional :: options
    type(job), target :: work
    type(c_ptr) :: made
    integer(c_int) :: code
    call work%begin(options, status)
    if (status%failed()) return
    code = pcrem_ensemble_score(address(ensemble), address(dataset), rows, work%options, made)
    call deliver(code, made, pcrem_table_destroy, table, status)
  end subroutine

  !> Project each row's state and evaluate every target.
  subroutine pcrem_predict(ensemble, dataset, predicted, status, options)
    type(pcrem_ensemble), intent(in) :: ensemble
    type(pcrem_dataset), intent(in) :: dataset
    type(pcrem_dataset), intent(inout) :: predicted
    type(pcrem_status), intent(out) :: status
    type(pcrem_options), intent(in), optional :: options
    type(job), target :: work
    type(c_ptr) :: made
    integer(c_int) :: code
    call work%begin(options, status)
    if (status%failed()) return
    code = pcrem_ensemble_predict(address(ensemble), address(dataset), work%options, made)
    call deliver(code, made, pcrem_dataset_destroy, predicted, status)
  end subroutine

  !> What pcrem_predict should give, from the dataset's own columns.
  subroutine pcrem_reference(ensemble, dataset, reference, status, options)
    type(pcrem_ensemble), intent(in) :: ensemble
    type(pcrem_dataset), intent(in) :: dataset
    type(pcrem_dataset), intent(inout) :: reference
    type(pcrem_status), intent(out) :: status
    type(pcrem_options), intent(in), optional :: options
    type(job), target :: work
    type(c_ptr) :: made
    integer(c_int) :: code
    call work%begin(options, status)
    if (status%failed()) return
    code = pcrem_ensemble_reference(address(ensemble), address(dataset), work%options, made)
    call deliver(code, made, pcrem_dataset_destroy, reference, status)
  end subroutine

  subroutine save_fields(ensemble, dataset, path, status, options)
    type(pcrem_ensemble), intent(in) :: ensemble
    type(pcrem_dataset), intent(in) :: dataset
    character(*), intent(in) :: path
    type(pcrem_status), intent(out) :: status
    type(pcrem_options), intent(in), optional :: options
    type(job), target :: work
    call work%begin(options, status)
    if (status%failed()) return
    call check(pcrem_ensemble_save_fields(address(ensemble), address(dataset), to_c(path), &
                                          work%options), status)
  end subroutine

  subroutine split_as_trained(ensemble, dataset, rows, view, status)
    type(pcrem_ensemble), intent(in) :: ensemble
    type(pcrem_dataset), intent(in) :: dataset
    integer(c_int), intent(in) :: rows
    type(pcrem_dataset), intent(inout) :: view
    type(pcrem_status), intent(out) :: status
    type(c_ptr) :: made
    integer(c_int) :: code
    code = pcrem_ensemble_rows(address(ensemble), address(dataset), rows, made)
    call deliver(code, made, pcrem_dataset_destroy, view, status)
  end subroutine

  subroutine model_of_ensemble(ensemble, model, status)
    type(pcrem_ensemble), intent(in) :: ensemble
    type(pcrem_model), intent(inout) :: model
    type(pcrem_status), intent(out) :: status
    type(c_ptr) :: made
    integer(c_int) :: code
    code = pcrem_model_create(address(ensemble), made)
    call deliver(code, made, pcrem_model_destroy, model, status)
  end subroutine

  subroutine pca_of_ensemble(ensemble, pca, status)
    type(pcrem_ensemble), intent(in) :: ensemble
    type(pcrem_pca), intent(inout) :: pca
    type(pcrem_status), intent(out) :: status
    type(c_ptr) :: made
    integer(c_int) :: code
    code = pcrem_ensemble_pca(address(ensemble), made)
    call deliver(code, made, pcrem_pca_destroy, pca, status)
  end subroutine

  subroutine ensemble_of_model(source, ensemble, status)
    type(pcrem_model), intent(in) :: source
    type(pcrem_ensemble), intent(inout) :: ensemble
    type(pcrem_status), intent(out) :: status
    type(c_ptr) :: made
    integer(c_int) :: code
    code = pcrem_model_ensemble(address(source), made)
    call deliver(code, made, pcrem_ensemble_destroy, ensemble, status)
  end subroutine

  subroutine save_model(model, path, status)
    type(pcrem_model), intent(in) :: model
    character(*), intent(in) :: path
    type(pcrem_status), intent(out) :: status
    call check(pcrem_model_save(address(model), to_c(path)), status)
  end subroutine

  subroutine save_bytes(model, bytes, status)
    type(pcrem_model), intent(in) :: model
    integer(c_int8_t), allocatable, intent(out) :: bytes(:)
    type(pcrem_status), intent(out) :: status
    type(c_ptr) :: buffer
    integer(c_int) :: code
    code = pcrem_model_save_memory(address(model), buffer)
    call take_bytes(code, buffer, bytes, status)
  end subroutine

end module
