"""`python -m bot` is the `notchkeeper` command."""

from bot.cli import main

raise SystemExit(main())
