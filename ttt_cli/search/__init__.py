"""What best play yields. Nothing here prints, or knows how a board is written."""
