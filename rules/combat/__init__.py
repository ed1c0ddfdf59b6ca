"""The rival systems for the rolls of an exchange."""
