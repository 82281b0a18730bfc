"""What kernels use in place of numpy's assignments, which a bare one cannot make."""

from wekaid3.support.arrays import Array
from wekaid3.support.kernels import kernel

# `index & INDEX` changes nothing, but tells the compiler that the index is not negative.
INDEX = (1 << 40) - 1


@kernel
def clear(cells: Array, count: int) -> None:
    for i in range(count):
        cells[i] = 0


@kernel
def copy(source: Array, target: Array, count: int) -> None:
    for i in range(count):
        target[i] = source[i]
