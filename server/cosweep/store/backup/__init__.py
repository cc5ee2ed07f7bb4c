"""Moving all that a store holds to a file and back."""
