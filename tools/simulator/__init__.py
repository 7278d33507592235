"""A seeded table simulator: varied sets, light, hands and slips, rendered with OpenCV."""
