"""What a search means to a person: scores, grades, reasons, reviews, audits, opponents."""
