"""Exact answers about tic-tac-toe and other m,n,k games."""

__version__ = "1.0.0"
