"""The rules of both games. Pure: no pixels, files, clock or hidden randomness."""
