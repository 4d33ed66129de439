"""Turns shader node trees into the constants and maps of Raystage's materials."""
