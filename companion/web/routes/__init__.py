"""A module for each view of the page. The server finds their `routes`, which are the owner's alone."""
