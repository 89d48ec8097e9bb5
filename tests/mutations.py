"""Seeded damage to good input, of the kinds that editors, downloads and typists do."""

import io
import re
import zipfile

ODD = [
    *("", " ", "0", "-1", "0.5", "1/0", "1e999", "nan", "9" * 20, "9" * 5000, "²", "٣", "½", "1,5"),
    *("\0", "\n", "\r", "\t", "\ufeff", "\u202e", "\x1b[2J", "é", "İ", "😀", "x" * 3000, "../x"),
    *"\"'`\\$%&*=|:;,.-+^_#@!?/<>()[]{}",
    *("{{", "}}", "null", "true", "[]", "{}", "P(", "=1+1", "<b>", "&#0;", "2027-13-45"),
]
_TOKEN = re.compile(r"\d+(?:\.\d+)?|\w+|\s+|.", re.DOTALL)


def of_text(text, chance, words=()):
    """A few words or signs are changed, lost, moved or repeated."""
    tokens = _TOKEN.findall(text) or [""]
    for _ in range(chance.choice((1, 1, 1, 2, 4))):
        at = chance.randrange(len(tokens))
        new = chance.choice(chance.choice((ODD, ODD, words or tokens, tokens)))
        span = slice(at, at + chance.randint(1, 8))
        match chance.randrange(8):
            case 0 | 1 | 2:
                tokens[at] = new
            case 3 | 4:
                tokens.insert(at, new)
            case 5:
                tokens[span] = [""]
            case 6:
                tokens[span] *= chance.choice((2, 3, 40, 400))
            case _:
                numbers = [n for n, each in enumerate(tokens) if each[:1].isdigit()] or [at]
                tokens[chance.choice(numbers)] = chance.choice(("0", "1", "70000", "2000000000"))
    return "".join(tokens)


def of_bytes(content, chance):
    changed = bytearray(content)
    for _ in range(chance.choice((1, 1, 2, 8))):
        # Most formats keep their structure at either end.
        at = chance.choice((1, -1)) * chance.randrange(chance.choice((64, 600, len(content))))
        at %= len(changed) or 1
        match chance.randrange(8):
            case 0:
                del changed[at:]
            case 1:
                del changed[at : at + chance.randint(1, 40)]
            case 2 | 3:
                changed[at : at + 4] = chance.choice((b"\0", b"\xff", b"\x7f")) * 4
            case _:
                changed[at : at + 1] = chance.randbytes(1)
    return bytes(changed)


def of_zipped_text(content, chance, names):
    """A sound zip, such as a workbook, in which one of the files that `names` finds is changed."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    name = chance.choice([each for each in files if re.search(names, each)])
    files[name] = of_text(files[name].decode(), chance).encode()
    return zipped(files)


def zipped(files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(saved := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, method)
    return saved.getvalue()
