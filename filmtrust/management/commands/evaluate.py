import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from filmtrust.management.base import SiteCommand, add_reference_option
from recommend.datasets import read_with_knowledge
from recommend.engine.evaluation.report import evaluate
from recommend.evaluation_tables import as_text
from recommend.reference import read_reference_by_imdb
from recommend.refitting import site_dataset, site_knowledge


class Command(SiteCommand):
    help = "Reports how accurate the ratings and the forecast are, for DIR or for this site."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("folder", metavar="DIR", type=Path, nargs="?", help="A data set.")
        parser.add_argument("--json", action="store_true", help="Print JSON, not tables.")
        add_reference_option(parser)

    def execute(self, *args: Any, **options: Any) -> Any:
        self.needs_database = options["folder"] is None
        return super().execute(*args, **options)

    def handle(self, folder: Path | None, reference: Path | None, **options: Any) -> None:
        if folder:
            dataset, before = read_with_knowledge(folder, reference)
        else:
            before = site_knowledge(read_reference_by_imdb(reference) if reference else None)
            dataset = site_dataset()
        report = evaluate(
            dataset, lambda step, done: self.stderr.write(f"{done:4.0%} {step}", str), before
        )
        self.stdout.write(
            json.dumps(report, indent=2) if options["json"] else "\n".join(as_text(report))
        )
