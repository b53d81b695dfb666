"""The `ttt` command, and `python -m ttt_cli`."""

import gc
import sys


def main() -> None:
    # Most calls last a few milliseconds, of which a good part would go on sweeping the imported
    # modules for garbage, while they load and again at exit.
    gc.disable()
    try:
        from ttt_cli.cli.app import run

        status = run(sys.argv[1:])
    except KeyboardInterrupt:
        status = 130
    gc.freeze()
    sys.exit(status)


if __name__ == "__main__":
    main()
