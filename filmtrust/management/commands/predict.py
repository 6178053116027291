from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from filmtrust.management.base import SiteCommand
from recommend.engine.dataset import read_dataset, read_pairs
from recommend.engine.predictions import predictions_csv


class Command(SiteCommand):
    help = "Prints the average, the recommended rating and the forecast for pairs, as CSV."
    needs_database = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("folder", metavar="DIR", type=Path, help="A data set.")
        parser.add_argument("pairs", metavar="PAIRS", type=Path, help="Lines of 'member film'.")

    def handle(self, folder: Path, pairs: Path, **options: Any) -> None:
        dataset, asked = read_dataset(folder), read_pairs(pairs)
        for line in predictions_csv(dataset, *asked):
            self.stdout.write(line)
