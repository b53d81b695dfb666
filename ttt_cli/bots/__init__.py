"""Other people's programs, run as child processes and offered to `audit` as functions."""
