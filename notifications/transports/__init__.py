"""One small class for each service that messages are sent through."""
