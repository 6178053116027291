"""How each language writes dates. Django supplies the formats that are not named here."""
