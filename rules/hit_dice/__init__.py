"""The rival systems for how much harm a character can take."""
