"""Finding and masking credentials: the one definition of what a secret is."""
