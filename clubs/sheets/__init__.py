"""Moving a club in from its spreadsheet."""
