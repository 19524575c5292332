"""Count the GoogleTest cases in Meson's testlog.json."""

import json
import re
import sys
from pathlib import Path


def count(verdict: str, printed: str) -> int:
    """A case's own line ends with its time; its line in the summary does not."""
    return len(re.findall(rf"\[ +{verdict} +\] .* \(\d+ ms\)$", printed, re.MULTILINE))


def main() -> None:
    passed = failed = skipped = 0
    for line in Path(sys.argv[1]).read_text().splitlines():
        program = json.loads(line)
        printed = program.get("stdout", "")
        passed += count("OK", printed)
        skipped += count("SKIPPED", printed)
        # A program that crashed or hung has no line for the case it was in.
        failed += max(count("FAILED", printed), program["result"] not in ("OK", "SKIP"))
    if skipped:
        print(f"{skipped} skipped: the reasons are in build/meson-logs/testlog.txt")
    print(f"{passed} passed, {failed} failed")


if __name__ == "__main__":
    main()
