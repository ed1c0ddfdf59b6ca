"""The rival systems for how gear wears out."""
