def runtime_in_words(minutes: int) -> str:
    """Such as "2 h 4 min", with spaces that do not break."""
    hours, rest = divmod(minutes, 60)
    text = f"{hours} h {rest} min" if hours and rest else f"{hours} h" if hours else f"{rest} min"
    return text.replace(" ", "\N{NO-BREAK SPACE}")
