"""Prints the table of docs/figures.md: `python -m benchmarks [MODULE...]`. BENCHMARK_SCALE=0.01 is a quick trial."""

import pkgutil
import sys
import tempfile
from importlib import import_module
from pathlib import Path


def seconds(value):
    return "" if value is None else f"{value:.3g} s"


def row(each):
    floor = f"{seconds(each.floor)} ({each.floor_is})" if each.floor else ""
    ratio = f"{each.seconds / each.floor:.1f}" if each.floor else ""
    target = seconds(each.target) + ", missed" * bool(each.target and each.seconds > each.target)
    return f"| {each.name} | {seconds(each.seconds)} | {floor} | {ratio} | {target} | {each.note} |"


def main():
    names = [module.name for module in pkgutil.iter_modules([str(Path(__file__).parent)]) if module.name != "__main__"]
    print("| Work | Time | Floor | Times the floor | Target | Note |\n|---|---|---|---|---|---|")
    for name in sys.argv[1:] or names:
        if measurements := getattr(import_module(f"benchmarks.{name}"), "measurements", None):
            with tempfile.TemporaryDirectory() as folder:
                for each in measurements(Path(folder)):
                    print(row(each), flush=True)


if __name__ == "__main__":
    main()
