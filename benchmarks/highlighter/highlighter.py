"""Make n pages of source code, scan each a character at a time, and build its highlighted HTML."""
import sys

KEYWORDS = ["if", "else", "while", "return"]
PIECES = [
    "if ", "else ", "while ", "return ", "total ", "index", "row_count ", "x1 ", " < ", " > ", " & ", " = ", "(", ")",
    " + 1", " * 60", " 1024 ", ", ", "'a < b'", "'plain text'", "\n", "\n    ", "  # checked & found right\n",
]


class Random:
    def __init__(self, state: int) -> None:
        self.state = state

    def below(self, bound: int) -> int:
        self.state = (self.state * 1103515245 + 12345) % 2147483648
        return (self.state >> 8) % bound


def escape(text: str) -> str:
    result = ""
    for char in text:
        if char == "<":
            result += "&lt;"
        elif char == ">":
            result += "&gt;"
        elif char == "&":
            result += "&amp;"
        else:
            result += char
    return result


def span(kind: str, text: str) -> str:
    return f"<span class={kind}>{escape(text)}</span>"


def highlight(source: str) -> str:
    parts: list[str] = []
    i = 0
    while i < len(source):
        start = i
        char = source[i]
        i += 1
        if char.isalpha():
            while i < len(source) and (source[i].isalnum() or source[i] == "_"):
                i += 1
            word = source[start:i]
            parts.append(span("keyword", word.upper()) if word in KEYWORDS else word)
        elif char.isdigit():
            while i < len(source) and source[i].isdigit():
                i += 1
            parts.append(span("number", source[start:i]))
        elif char == "'":
            i = source.index("'", i) + 1
            parts.append(span("string", source[start:i]))
        elif char == "#":
            while i < len(source) and source[i] != "\n":
                i += 1
            parts.append(span("comment", source[start:i]))
        else:
            parts.append(escape(char))
    return "".join(parts)


def main() -> None:
    rng = Random(42)
    length = 0
    spans = 0
    html = ""
    for _ in range(int(sys.argv[1])):
        source = "".join(PIECES[rng.below(len(PIECES))] for _ in range(1000))
        html = highlight(source)
        length += len(html)
        spans += html.count("</span>")
    print(f"length {length} spans {spans}")
    print(html[:400])


if __name__ == "__main__":
    main()
