"""The command line. Each command is one module, which imports the rest of the package only when it runs.

Start reading at `main.py`, which lists the commands, and then at `prove.py`. `options.py` has the shared options.
"""
