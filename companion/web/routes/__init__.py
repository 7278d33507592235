"""A module for each view of the page. `access` keeps them for the owner alone."""
