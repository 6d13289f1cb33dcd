"""LAPACK is a fifth of NumPy's download. Its matrices and polynomials, unused too, import these names from it."""

eigvals = inv = lstsq = matrix_power = None
