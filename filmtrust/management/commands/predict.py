from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from filmtrust.management.base import SiteCommand, add_reference_option
from recommend.datasets import read_with_knowledge
from recommend.engine.dataset import read_pairs
from recommend.engine.predictions import predictions_csv


class Command(SiteCommand):
    help = "Prints the average, the recommended rating and the forecast for pairs, as CSV."
    needs_database = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("folder", metavar="DIR", type=Path, help="A data set.")
        parser.add_argument("pairs", metavar="PAIRS", type=Path, help="Lines of 'member film'.")
        add_reference_option(parser)

    def handle(self, folder: Path, pairs: Path, reference: Path | None, **options: Any) -> None:
        asked = read_pairs(pairs)
        for line in predictions_csv(*read_with_knowledge(folder, reference), *asked):
            self.stdout.write(line)
