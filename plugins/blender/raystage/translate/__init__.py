"""Turns an evaluated Blender scene into Raystage's entities, and keeps them up to date."""
