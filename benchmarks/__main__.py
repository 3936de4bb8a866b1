import sys
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.harness import report

PARTS = ["speed", "pages", "streams", "club", "faults", "limits", "pdfs", "forecast", "adventures"]

if unknown := set(sys.argv[1:]) - set(PARTS):
    sys.exit(f"There is no benchmark called {unknown.pop()}. Choose from: {', '.join(PARTS)}.")
for part in sys.argv[1:] or PARTS:
    print(f"\n{part}")
    with TemporaryDirectory() as folder:
        import_module(f"benchmarks.{part}").run(Path(folder))
sys.exit(bool(report.missed))
