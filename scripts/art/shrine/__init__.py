"""Draws the art of scenes/shrine.toml. Run it in scripts/art: python3 -m shrine"""
