"""Everything between the commands and the rules: who may, storage, rendering, delivery and the program."""
