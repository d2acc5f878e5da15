!> What a solver needs: models and closures. Links against libpcrem_rt or libpcrem.
module pcrem_runtime
  use pcrem_raw, only: PCREM_OK, PCREM_ERR_ARGUMENT, PCREM_ERR_MEMORY, PCREM_ERR_IO, &
                       PCREM_ERR_FORMAT, PCREM_ERR_DATA, PCREM_ERR_NUMERIC, PCREM_ERR_CANCELLED, &
                       PCREM_ERR_UNSUPPORTED, PCREM_FLAG_NOT_FINITE, PCREM_FLAG_OUTSIDE, &
                       PCREM_FLAG_PRESSURE, pcrem_version, pcrem_simd
  use pcrem_handles, only: pcrem_status, from_c
  use pcrem_projection
  use pcrem_models
  use pcrem_workspaces
  use pcrem_closures
  implicit none
  private :: pcrem_version, pcrem_simd, from_c

contains

  !> The C library's version, such as "0.1.0".
  function pcrem_library_version() result(text)
    character(16) :: text
    text = from_c(pcrem_version())
  end function

  !> The kernels in use: "avx512", "avx2" or "baseline".
  function pcrem_kernels() result(text)
    character(16) :: text
    text = from_c(pcrem_simd())
  end function

end module
