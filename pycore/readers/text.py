"""The text of a saved file."""


def decode(content: bytes, code_page: str = "cp1251") -> str:
    """`code_page` is for a file that is not Unicode."""
    try:
        return content.decode("utf-16" if content[:2] in {b"\xff\xfe", b"\xfe\xff"} else "utf-8-sig")
    except UnicodeDecodeError:
        return content.decode(code_page, errors="replace")
