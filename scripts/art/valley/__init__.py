"""Makes the models and textures of scenes/valley.toml. Run `python3 -m valley` in scripts/art."""
