"""Measures how close each way of predicting comes. `report.evaluate` runs it all."""
