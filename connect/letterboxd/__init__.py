"""Following members' Letterboxd diaries through their public feeds."""
