"""Saves the numbers 0 to 23, in the shape (4, 3, 2), in each way that NumPy can: the fixtures of NpyFileTest."""
import sys

import numpy as np

numbers = np.arange(24).reshape(4, 3, 2)


def save(name, array, version=(1, 0)):
    with open(f"{sys.argv[1]}/{name}.npy", "wb") as file:
        np.lib.format.write_array(file, array, version)


for code in "i1 i2 i4 i8 u1 u2 u4 u8 f2 f4 f8".split():
    # Each is shifted to where its sign bit or its fraction matters.
    shift = {"i": -12, "u": 2 ** (8 * int(code[1]) - 1), "f": -11.5}[code[0]]
    save(code, (numbers.astype(object) + shift).astype("<" + code))
save("b1", numbers % 3 == 0)
save("big-endian", numbers.astype(">f4"))
save("fortran", np.asfortranarray(numbers.astype("<i2")))
save("version2", numbers.astype("u1"), (2, 0))
save("version3", numbers.astype("u1"), (3, 0))
save("pickled", np.array([[1], [2, 3]], dtype=object))
save("text", np.array(["cat", "dog"]))
save("records", np.zeros(2, dtype=[("a", "f4")]))
