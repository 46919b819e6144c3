"""What we know of particular servers."""
