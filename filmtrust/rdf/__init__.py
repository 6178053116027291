"""FOAF and film documents for the Semantic Web."""
