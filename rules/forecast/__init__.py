"""A fight played out many times from where it stands."""
