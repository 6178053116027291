"""The invented club that `serve --demo` shows."""
