"""Teaching: engines, hints with their reasons, an opponent, lessons and reviews."""
