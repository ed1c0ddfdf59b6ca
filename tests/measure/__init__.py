"""The benchmark and the soaks: run by hand, and in short forms by CI."""
