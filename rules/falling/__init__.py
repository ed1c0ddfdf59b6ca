"""The rival systems for what becomes of the fallen."""
