"""An invented MovieLens: forty people in two camps, who love the odd films or the even ones."""

FILMS = range(1, 21)


def write_movielens(folder):
    """Film 1 is Jaws, which the starter catalogue knows. Nobody likes film 20."""
    folder.mkdir()
    titles = {film: f"Invented {film} (1999)" for film in FILMS} | {1: "Jaws (1975)"}
    imdb = {film: 9_900_000 + film for film in FILMS} | {1: 73195}
    ratings = [
        f"{person},{film},{0.5 if film == 20 else 5.0 if (person + film) % 2 else 2.0},0"
        for person in range(1, 41)
        for film in FILMS
        if (person + film) % 2 or (person + film) % 3
    ]
    files = {
        "movies.csv": ["movieId,title,genres", *(f"{f},{titles[f]},Drama" for f in FILMS)],
        "links.csv": ["movieId,imdbId,tmdbId", *(f"{f},{imdb[f]:07}," for f in FILMS)],
        "ratings.csv": ["userId,movieId,rating,timestamp", *ratings],
    }
    for name, lines in files.items():
        (folder / name).write_text("\n".join(lines) + "\n")
    return folder
