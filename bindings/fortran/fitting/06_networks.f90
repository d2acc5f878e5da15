!> Networks trained elsewhere.
module pcrem_networks
  use pcrem_raw
  use pcrem_handles
  implicit none
  private
  public :: pcrem_layer, pcrem_network, pcrem_create

  !> activation(matmul(weights, previous) + biases): swish, tanh, sigmoid, relu or linear.
  type :: pcrem_layer
    real(c_double), allocatable :: weights(:, :), biases(:)
    character(32) :: activation = 'linear'
  end type

  !> A network trained elsewhere, for pcrem_import.
  type, extends(pcrem_handle) :: pcrem_network
  end type

  interface pcrem_create
    module procedure create_network
  end interface

contains

  subroutine create_network(layers, network, status)
    type(pcrem_layer), intent(in), target :: layers(:)
    type(pcrem_network), intent(inout) :: network
    type(pcrem_status), intent(out) :: status
    type(c_ptr) :: made
    integer(c_int) :: code
    integer(c_int64_t) :: n_units
    integer :: i

    call network%close()
    call check_layers(layers, status)
    if (status%failed()) return
    code = pcrem_network_create(size(layers(1)%weights, 2, c_int64_t), made)
    do i = 1, size(layers)
      if (code /= PCREM_OK) exit
      n_units = size(layers(i)%biases)
      code = pcrem_network_add_layer(made, n_units, c_loc(layers(i)%weights), 1_c_int64_t, &
                                     n_units, c_loc(layers(i)%biases), to_c(layers(i)%activation))
    end do
    if (code /= PCREM_OK) call pcrem_network_destroy(made)
    call deliver(code, made, pcrem_network_destroy, network, status)
  end subroutine

  subroutine check_layers(layers, status)
    type(pcrem_layer), intent(in) :: layers(:)
    type(pcrem_status), intent(out) :: status
    character(128) :: text
    integer :: i, n_inputs
    logical :: fits

    if (size(layers) == 0) call refuse('a network needs a layer', status)
    n_inputs = 0
    do i = 1, size(layers)
      fits = allocated(layers(i)%weights) .and. allocated(layers(i)%biases)
      if (fits .and. i == 1) n_inputs = size(layers(i)%weights, 2)
      if (fits) fits = all(shape(layers(i)%weights) == [size(layers(i)%biases), n_inputs])
      if (fits) fits = size(layers(i)%weights) > 0
      if (.not. fits) then
        write (text, '(a, i0, a)') 'layer ', i, &
          ' needs weights with a row per bias and a column per unit of the layer before'
        call refuse(trim(text), status)
        return
      end if
      n_inputs = size(layers(i)%biases)
    end do
  end subroutine

end module
