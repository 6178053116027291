"""Trust inference, forecasts and their evaluation: arrays in, arrays out, no Django."""
