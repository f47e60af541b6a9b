"""`python -m explorer` is the `inline-explorer` command."""

from explorer.cli.main import main

main()
