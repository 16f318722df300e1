"""The commands that are written in Python. Importing a module enters its commands in `meanings.PRIMITIVES`."""
