"""Each has `soak(process, size, random)`, which asserts what must hold and returns its figures, and two sizes."""
