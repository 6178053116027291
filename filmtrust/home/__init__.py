"""What a member’s home page shows."""
