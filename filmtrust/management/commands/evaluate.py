import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from filmtrust.management.base import SiteCommand
from recommend.engine.dataset import Dataset, read_dataset
from recommend.engine.evaluation.report import evaluate
from recommend.engine.evaluation.tables import as_text
from recommend.refitting import site_tables


class Command(SiteCommand):
    help = "Reports how accurate the ratings and the forecast are, for DIR or for this site."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("folder", metavar="DIR", type=Path, nargs="?", help="A data set.")
        parser.add_argument("--json", action="store_true", help="Print JSON, not tables.")

    def execute(self, *args: Any, **options: Any) -> Any:
        self.needs_database = options["folder"] is None
        return super().execute(*args, **options)

    def handle(self, folder: Path | None, **options: Any) -> None:
        dataset = read_dataset(folder) if folder else Dataset.of(*site_tables(), [])
        report = evaluate(dataset, lambda step, done: self.stderr.write(f"{done:4.0%} {step}", str))
        self.stdout.write(
            json.dumps(report, indent=2) if options["json"] else "\n".join(as_text(report))
        )
