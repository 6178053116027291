"""Set well above a heavy user's 10,000 films, which come to 40,000 rows and 5 MB."""

MEGABYTE = 1_000_000

UPLOAD_BYTES = 25 * MEGABYTE  # also the limit for each file in a ZIP
UNPACKED_BYTES = 100 * MEGABYTE
FILES = 2_000
ROWS = 200_000
JSON_DEPTH = 20
ROWS_FOR_ONE_TITLE = 2_000
FILMS_WITH_ONE_TITLE = 100

# These bound the memory that a small but hostile file can claim.
LINES = 2_000_000
SEPARATORS = 5_000_000
HTML_TAGS = 2_000  # in one text
HTML_PARTS = 500_000  # tags and line breaks, in all the texts that have a tag
