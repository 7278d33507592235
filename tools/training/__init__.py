"""Seeded recipes for the vision networks. See docs/vision.md."""
