"""Finding the web addresses in a sentence. Chinese puts no space around them."""

import re

HAN = "\u3400-\u9fff"
_BODY = r"[^\s<>\"`|\u2014-\u2026\u3000-\u303f\uff01-\uff65]"
_HOST = r"(?:(?:[a-z0-9-]{1,63}\.){1,8}[a-z]{2,24}|\d{1,3}(?:\.\d{1,3}){3})(?::\d{1,5})?"
_ADDRESS = re.compile(
    rf"(?P<label>\[[^\[\]\n]{{0,300}}\]\((?=https?://)|\|[^|<>\n]{{0,300}}>)"  # of a Markdown or Slack link
    rf"|(?P<mail>(?<![a-z0-9._+-])[a-z0-9._+-]{{1,64}}@{_HOST})"
    rf"|(?<![a-z0-9])[a-z]{{2,10}}://(?:(?![,;{HAN}]https?://){_BODY})+"
    rf"|(?<![a-z0-9.-]){_HOST}(?![a-z0-9-])(?:[/?]{_BODY}*)?",
    re.IGNORECASE,
)
# Chinese belongs to a path where it starts a segment or a word, or where more of the path follows it.
_SENTENCE_GOES_ON = re.compile(
    rf"^(\w+://[^/{HAN}]*[a-z0-9])[{HAN}]|^([^{HAN}]*[a-z0-9])[{HAN}](?!.*(?:/|\.[a-z]))|^(.*\.[a-z]{{3,4}})[{HAN}]",
    re.IGNORECASE,
)
_OPENERS = {")": "(", "]": "[", "}": "{"}


def find_addresses(message: str) -> tuple[list[str], str]:
    """The addresses, with or without a scheme, and the words around them."""
    addresses, words, position = [], [], 0
    while match := _ADDRESS.search(message, position):
        words.append(message[position : match.start()])
        position = match.end()
        if not (match["label"] or match["mail"]):
            addresses.append(_trimmed(match[0]))
            position = match.start() + len(addresses[-1])
    return list(dict.fromkeys(addresses)), " ".join([*words, message[position:]])


def _trimmed(address: str) -> str:
    if cut := _SENTENCE_GOES_ON.match(address):
        address = cut[1] or cut[2] or cut[3]
    while True:
        last = address[-1]
        unopened = last in _OPENERS and address.count(last) > address.count(_OPENERS[last])
        if not unopened and last not in ".,;:!?'*":
            return address
        address = address[:-1]
