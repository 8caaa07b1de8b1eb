"""The `zh-address` command. A subcommand's module is imported only when it runs."""

import os
import signal
import sys
from collections.abc import Sequence
from importlib import import_module

from .arguments import build_arguments


def main(argv: Sequence[str] | None = None) -> int:
    options = build_arguments().parse_args(argv)
    # The matrices are small, so processes are the way to use more cores, and threads would only fight them.
    for variable in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"):
        os.environ.setdefault(variable, "1")
    # Leaving by an exception removes the unfinished output.
    for name in {"SIGTERM", "SIGHUP"} & set(dir(signal)):
        if signal.getsignal(getattr(signal, name)) == signal.SIG_DFL:
            signal.signal(getattr(signal, name), lambda number, _: sys.exit(128 + number))
    try:
        import_module(f".{options.command}", __name__).run(options)
        sys.stdout.flush()
    except BrokenPipeError:  # the reader, such as `head`, has all that it wants
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except KeyboardInterrupt:
        print("zh-address: interrupted.", file=sys.stderr)
        return 130
    except (ValueError, OSError, ModuleNotFoundError) as error:
        print(f"zh-address: {error}", file=sys.stderr)
        return 1
    return 0
