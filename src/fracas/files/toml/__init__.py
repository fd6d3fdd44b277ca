"""TOML text: parsing it, writing it, and editing it in place."""
