"""One ZIP with everything of a member's."""
