! The names that the manual's fragments of Fortran may use without declaring them.
use pcrem
implicit none
type(pcrem_status) :: status
type(pcrem_options) :: options
type(pcrem_dataset) :: dataset
type(pcrem_reduction) :: reduction
procedure(pcrem_progress) :: listen
procedure(pcrem_allreduce) :: combine
integer :: rank, n_ranks
integer, allocatable :: flags(:)
double precision :: dt, p
double precision, allocatable :: t(:), y(:, :), whole(:, :), scores(:, :), values(:, :)
