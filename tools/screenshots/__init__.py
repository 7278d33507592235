"""Pictures of every screen, drawn from made-up games."""
