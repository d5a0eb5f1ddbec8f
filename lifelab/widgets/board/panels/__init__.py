"""The panels that fold away under a board."""
