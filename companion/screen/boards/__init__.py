"""Pictures of both boards, with their pieces and marks."""
