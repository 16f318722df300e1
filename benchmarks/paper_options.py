"""The command-line options that the benchmarks on real papers share."""

import argparse
from pathlib import Path


def paper_parser(description, listed):
    """`listed` says what `--list` prints."""
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--half", choices=("build", "aside"), default="build")
    parser.add_argument("--source", default="", help="only the repositories with this in their name")
    parser.add_argument("--list", action="store_true", help=f"print {listed}; for the build half only")
    return parser


def parse_options(parser):
    options = parser.parse_args()
    if options.list and options.half == "aside":
        parser.error("the half that is set aside gives only a score")
    return options


def is_chosen(row, options):
    return row["aside"] == (options.half == "aside") and options.source in row["repo"]
