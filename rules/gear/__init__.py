"""Weapons, armour and other things that characters carry."""
