"""What runs inside gdb under `cradle debug`. It needs nothing else of the package.

The facts and the views come from the `cradle` process (host/tools/debug). This adds the commands
that ask for them, ties breakpoints to one RISC, and keeps the HAL's frames out of the way.
"""
