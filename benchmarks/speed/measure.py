"""The CPU, wall time and peak memory of a command and all that it starts."""

import json
import resource
import subprocess
import sys
import time
from typing import NamedTuple


class Usage(NamedTuple):
    cpu: float
    wall: float
    megabytes: float
    output: str


def measure(command, exit_codes=(0,), **options):
    """Through a small process in between: a child's peak memory starts at its parent's."""
    done = subprocess.run(
        [sys.executable, __file__, *map(str, command)], capture_output=True, text=True, **options
    )
    if done.returncode not in exit_codes:
        sys.exit(f"{command[:6]} failed:\n{done.stdout[-2000:]}{done.stderr[-2000:]}")
    return Usage(*json.loads(done.stderr.splitlines()[-1]), done.stdout)


if __name__ == "__main__":
    started = time.perf_counter()
    code = subprocess.call(sys.argv[1:])
    wall, used = time.perf_counter() - started, resource.getrusage(resource.RUSAGE_CHILDREN)
    print("\n" + json.dumps([used.ru_utime + used.ru_stime, wall, used.ru_maxrss / 1024]), file=sys.stderr)
    sys.exit(code)
