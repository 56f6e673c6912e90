"""The standard streams, and what Windows does differently with them."""

import errno
import re
import sys
from functools import cache

WINDOWS = sys.platform == "win32"

_BEYOND_ASCII = re.compile(r"[^\x00-\x7f]")
_VIRTUAL_TERMINAL_PROCESSING = 0x0004


def prepare_streams() -> None:
    """JSON and exports are UTF-8 whatever the locale; a terminal keeps its own encoding."""
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")


def may_be_recoded() -> bool:
    """PowerShell 5 reads our output in the console's code page, even for `>`. ASCII survives."""
    return WINDOWS and not sys.stdout.isatty()


def ascii_json(text: str) -> str:
    """The same JSON in ASCII. Other letters occur only in strings, where an escape is equal."""
    return _BEYOND_ASCII.sub(_escaped, text)


def _escaped(letter: re.Match[str]) -> str:
    return "\\u" + letter[0].encode("utf-16-be").hex(" ", 2).replace(" ", "\\u")


def reader_left(error: OSError) -> bool:
    """Whether a write failed because the pipe was closed, as by `more`."""
    return isinstance(error, BrokenPipeError) or (WINDOWS and error.errno == errno.EINVAL)


@cache
def obeys_escape_codes(descriptor: int) -> bool:
    """The console of cmd.exe prints them as they are until asked not to, and the oldest always."""
    if sys.platform == "win32":
        import msvcrt
        from ctypes import byref, c_ulong, c_void_p, windll

        handle, mode = c_void_p(msvcrt.get_osfhandle(descriptor)), c_ulong()
        # What is no console may still be a terminal, and click knows which.
        if windll.kernel32.GetConsoleMode(handle, byref(mode)):
            wanted = mode.value | _VIRTUAL_TERMINAL_PROCESSING
            return bool(windll.kernel32.SetConsoleMode(handle, wanted))
    return True
