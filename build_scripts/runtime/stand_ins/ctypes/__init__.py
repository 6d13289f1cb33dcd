"""NumPy imports ctypes if it can, only to offer arrays to C libraries."""

raise ImportError("ctypes is left out")
