"""Being hurt, falling, dying, waking and lasting injuries."""
