"""What every command prints: results on standard output, causes and progress on standard error."""

import json
import sys
from collections.abc import Mapping

from companion.errors import CompanionError

# These packages know nothing of `companion.errors`. One that was never imported can't have raised.
OTHER_ROOTS = {"hardware.errors": "HardwareError", "companion.rules.errors": "RulesError"}


def expected_errors() -> tuple[type[Exception], ...]:
    """The errors whose text names a cause that the user can mend."""
    others = [
        getattr(sys.modules[module], root) for module, root in OTHER_ROOTS.items() if module in sys.modules
    ]
    return (CompanionError, OSError, *others)


def print_json(line: Mapping[str, object]) -> None:
    print(json.dumps(line), flush=True)


def complain(cause: Exception | str) -> None:
    """Name a cause in one line on standard error."""
    if isinstance(cause, OSError) and cause.strerror:
        cause = f"{cause.filename}: {cause.strerror}" if cause.filename else cause.strerror
    print("companion:", " ".join(str(cause).splitlines()), file=sys.stderr, flush=True)
