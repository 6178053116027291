"""A movie night, from its plan to its scores."""
