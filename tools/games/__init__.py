"""Seeded scripts of whole games, with slips and disturbances, to film and to judge the product by."""
