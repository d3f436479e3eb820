"""Makes the battlefield's art. Run it in scripts/art: python3 -m battlefield"""
