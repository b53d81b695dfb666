"""What is true of a board: its rules, its position, its legality and its symmetries."""
