"""`companion doctor`: one line for each part of the rig, and under it what to do."""

import argparse
from dataclasses import asdict

from companion.cli.output import print_json
from companion.doctor import Health, examine
from companion.settings import data_folder


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print one JSON object for each part")


def run(options: argparse.Namespace) -> int:
    faulty = False
    for part, verdict in examine(data_folder()):
        faulty |= verdict.health is Health.FAULT
        if options.json:
            print_json({"part": part} | asdict(verdict))
            continue
        health = verdict.health.upper() if verdict.health is Health.FAULT else verdict.health
        print(f"{health:<6}{part:<9}{verdict.found}", flush=True)
        if verdict.mend:
            print(f"{'':<15}{verdict.mend}", flush=True)
    return int(faulty)
