"""Makes the models and textures of scenes/castle.toml. Run `python3 -m castle` in scripts/art."""
