"""Turns an uploaded file into a `History`. Nothing here touches the database."""
