! The body of each view function: where the first element is, and the next along each axis.
! gfortran does not always start an assumed-rank array at 1, so the bounds are asked for.
integer(c_int64_t) :: first(3), second(3)
integer :: axis

if (.not. present(array)) return
view%type = type
view%rank = rank(array)
if (view%rank > 3) view%rank = unusable
do axis = 1, view%rank
  view%extent(axis) = size(array, axis, c_int64_t)
  if (view%extent(axis) < 0) view%rank = unusable
end do
if (view%rank == unusable .or. any(view%extent == 0)) return

select rank (array)
rank (0)
  view%data = c_loc(array)
rank (1)
  first(:1) = lbound(array, kind=c_int64_t)
  second(:1) = first(:1) + min(view%extent(:1) - 1, 1_c_int64_t)
  view%data = c_loc(array(first(1)))
  view%stride(1) = gap(view%data, c_loc(array(second(1))))/bytes
rank (2)
  first(:2) = lbound(array, kind=c_int64_t)
  second(:2) = first(:2) + min(view%extent(:2) - 1, 1_c_int64_t)
  view%data = c_loc(array(first(1), first(2)))
  view%stride(1) = gap(view%data, c_loc(array(second(1), first(2))))/bytes
  view%stride(2) = gap(view%data, c_loc(array(first(1), second(2))))/bytes
rank (3)
  first = lbound(array, kind=c_int64_t)
  second = first + min(view%extent - 1, 1_c_int64_t)
  view%data = c_loc(array(first(1), first(2), first(3)))
  view%stride(1) = gap(view%data, c_loc(array(second(1), first(2), first(3))))/bytes
  view%stride(2) = gap(view%data, c_loc(array(first(1), second(2), first(3))))/bytes
  view%stride(3) = gap(view%data, c_loc(array(first(1), first(2), second(3))))/bytes
end select
