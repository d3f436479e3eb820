"""Draws the village's pixel art."""
