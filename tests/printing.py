"""What the expander makes of some LaTeX, as text."""

import tempfile
from pathlib import Path

from occam_sym.reader.tex.sources import FILE_END, FILE_START, Sources
from occam_sym.reader.tex.tokens import fault_of


def folder_with(folder, files):
    """Gives the path of the first."""
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder / next(iter(files))


def printed_by(sources):
    """A fault is shown as `<its cause>`."""
    tokens = (token for token in sources.tokens() if token.text not in (FILE_START, FILE_END))
    return "".join(f"<{fault_of(token).cause}>" if fault_of(token) else token.text for token in tokens)


def printed(source, **files):
    """Without spaces. `a_sty=...` is the file a.sty."""
    with tempfile.TemporaryDirectory() as folder:
        named = {name.replace("_", "."): text for name, text in files.items()}
        return printed_by(Sources(folder_with(Path(folder), {"paper.tex": source, **named}))).replace(" ", "")
