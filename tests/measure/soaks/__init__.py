"""Each module has `soak(rig, size, random)`, which asserts what must hold and returns its figures, and two sizes."""
