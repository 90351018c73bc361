"""Measure Minewise beside a peer or baseline in the same run, and print Markdown tables."""

import argparse
import importlib
import pkgutil

import benchmarks
from benchmarks.report import table


def main() -> None:
    known = [module.name for module in pkgutil.iter_modules(benchmarks.__path__) if module.name != "report"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"{', '.join(known)} (default: all)")
    parser.add_argument("--quick", action="store_true", help="few samples: shows that it runs, no more")
    args = parser.parse_args()
    if unknown := set(args.names) - set(known):
        parser.error(f"no benchmark is named {', '.join(sorted(unknown))}")
    for name in args.names or known:
        rows = importlib.import_module(f"benchmarks.{name}").run(args.quick)
        print(f"\n## {name}\n\n{table(rows)}", flush=True)


if __name__ == "__main__":
    main()
