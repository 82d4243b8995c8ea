"""Users' text, made safe for the places where Qt would read markup into it."""

from html import escape


def tooltip(text: str) -> str:
    """Markup that shows `text` as it is. Qt would take a bare `<b>` for a tag."""
    wrap = "pre" if max(map(len, text.splitlines()), default=0) < 70 else "pre-wrap"
    return f'<p style="white-space: {wrap}">{escape(text)}</p>' if text else ""


def no_mnemonic(text: str) -> str:
    """Text for a menu or a button, where a single & would underline the next letter."""
    return text.replace("&", "&&")
