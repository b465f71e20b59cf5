"""Runs every benchmark, or those named: `python -m benchmarks [NAME...]`. Prints Markdown."""

import compileall
import os
import pkgutil
import sys
import sysconfig
import tempfile
from importlib import import_module

from benchmarks.timing import ROOT


def main():
    found = [module.name for module in pkgutil.iter_modules([str(ROOT / "benchmarks")])]
    known = [name.removeprefix("time_") for name in found if name.startswith("time_")]
    if unknown := set(sys.argv[1:]) - set(known):
        sys.exit(f"No benchmark is called {', '.join(unknown)}. Choose from: {', '.join(known)}.")
    # Where bytecode is not written, every start would otherwise pay for compiling.
    for folder in (ROOT / "src", sysconfig.get_path("purelib")):
        compileall.compile_dir(folder, quiet=2, workers=0)
    for name in sys.argv[1:] or known:
        print(f"\n## {name}\n\n| what | measured | peer | target | met |\n{'| --- ' * 5}|")
        with tempfile.TemporaryDirectory() as home:
            os.environ["HANDSCORE_HOME"] = home
            for figure in import_module(f"benchmarks.time_{name}").measure():
                met = {None: "", True: "yes", False: "**no**"}[figure.met]
                cells = (figure.what, figure.measured, figure.peer, figure.target, met)
                print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
