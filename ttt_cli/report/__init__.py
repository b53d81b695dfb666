"""Text out: the drawn board, prose for people, and a writer to each format."""
