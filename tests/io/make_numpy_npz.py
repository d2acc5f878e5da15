"""Write numpy.npz, the archive that test_npz.c checks the reader against."""

import zipfile
from pathlib import Path

import numpy as np

# Past this many bytes, rather than 2 GiB, sizes and offsets take the zip64 form.
zipfile.ZIP64_LIMIT = 300  # type: ignore[misc]

cube = np.arange(24.0).reshape(2, 3, 4)
np.savez_compressed(
    Path(__file__).with_name("numpy.npz"),
    single=np.array([1.5, -2.25], "<f4"),
    big_endian=np.array([0.1, -1e300], ">f8"),
    half=np.array([0.333251953125, -65504, 2.0**-24], "<f2"),
    small=np.array([-128, 127], "i1"),
    unsigned=np.array([4000000000, 1], ">u4"),
    flags=np.array([True, False]),
    scalar=np.int64(-7),
    fortran=np.asfortranarray(cube),
    names=np.array(["H2", "", "é→\U0001d70c"]),
    empty=np.zeros((0, 3)),
)
