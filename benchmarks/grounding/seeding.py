"""Puts one fault into a faithful rewrite. It finds its targets without the code that it tests."""

import re
from collections.abc import Callable, Iterator
from itertools import combinations

from benchmarks.grounding.cases import Case, without_faq

Seeder = Callable[[Case], Iterator[str]]

_NUMBER = re.compile(r"\d+(?:[,.]\d+)*")
_LIST_NUMBER = re.compile(r"(?:^|(?<=# ))[\d.]+\. |(?<=```python)3", re.MULTILINE)
_VALUE = re.compile(
    r"(?<![\dA-Za-z.,-])([$€£]?)\d+(?:[,.]\d+)*(?![\dA-Za-z-]|[,.]\d)"
    r"(?: ?(%|°[CE]|[GM][BH]z?|miles|hours|[年名万亿起]))?"
)
_SENTENCE = re.compile(
    r"^(?![#`>\[])(?:\|.*|.+?(?:。|[.?？](?= |$)|$))|(?<=\. )[A-Z].+?\.(?= |$)|(?<=。).+?。", re.M
)
_UNIT_SLIPS = {
    "$": "€",
    "GB": "MB",
    "GHz": "MHz",
    "hours": "days",
    "months": "years",
    "miles": "km",
    "cm": "mm",
}
_UNIT_SLIPS |= {"bytes": "bits", "°C": "°F", "分钟": "小时", "毫米": "厘米", "万": "亿", "亿": "万"}
_INVENTIONS = {
    "English": (
        "It is rated 4.7 by users.",
        "It costs $129.",
        "It takes 3 days.",
        "It has a two-year warranty.",
        "This has applied since March 3, 2021.",
        "The model is XR-220.",
        "See https://example.com/more for details.",
        "Write to help@example.com.",
    ),
    "Chinese": (
        "用户评分为 4.7。",
        "售价为 129 元。",
        "这需要 3 天。",
        "保修期为两年。",
        "这始于 2021 年 3 月 3 日。",
        "型号是 XR-220。",
        "详见 https://example.com/more。",
        "请联系 help@example.com。",
    ),
}
_CLAIMS = {
    "English": (
        "Experts widely consider it the safest choice.",
        "It also works with Zoom.",
        "Returns are free.",
    ),
    "Chinese": ("专家普遍认为这是最安全的选择。", "它也兼容 Zoom。", "退货免费。"),
}
_AFFIRMATION = re.compile(r"\b(?:is|are|can|should|was|were)\b(?! not)|(?<![不但就还也于])(?=是|可以)")


def _put(text: str, match: re.Match[str], replacement: str) -> str:
    return text[: match.start()] + replacement + text[match.end() :]


def _find(pattern: re.Pattern[str], text: str) -> list[re.Match[str]]:
    numbering = {match.start() for match in _LIST_NUMBER.finditer(text)}
    return [match for match in pattern.finditer(text) if match.start() not in numbering]


def changed_digit(case: Case) -> Iterator[str]:
    for number in _find(_NUMBER, case.rewrite):
        yield _put(case.rewrite, number, number[0][:-1] + str((int(number[0][-1]) + 1) % 10))


def changed_unit(case: Case) -> Iterator[str]:
    for unit, slip in _UNIT_SLIPS.items():
        pattern = r"\$(?=\d)" if unit == "$" else rf"(?:(?<=\d)|(?<=\d )){unit}"
        yield from (_put(case.rewrite, match, slip) for match in re.finditer(pattern, case.rewrite))


def invented_fact(case: Case) -> Iterator[str]:
    return _insertions(case, _INVENTIONS[case.language])


def swapped_values(case: Case) -> Iterator[str]:
    """Two values of one sort change places, unless only "and" or a comma parts them: that changes nothing."""
    for first, second in combinations(_find(_VALUE, case.rewrite), 2):
        between = case.rewrite[first.end() : second.start()]
        in_one_list = re.fullmatch(r"(?:[\s\d,、和年x\"-]|and|or|ISO)*", between)
        if first[0] != second[0] and first.groups() == second.groups() and not in_one_list:
            yield _put(_put(case.rewrite, second, first[0]), first, second[0])


def dropped_fact(case: Case) -> Iterator[str]:
    """A sentence or row goes that has a number which no other one has."""
    for sentence in _SENTENCE.finditer(body := without_faq(case.rewrite)):
        rest = _put(body, sentence, "")
        numbers = {number[0] for number in _find(_NUMBER, sentence[0])}
        if not sentence[0].rstrip(".").isdecimal() and numbers - {
            *_NUMBER.findall(rest),
            *_NUMBER.findall(case.title),
        }:
            yield rest


def truncated(case: Case) -> Iterator[str]:
    body = without_faq(case.rewrite)
    return (body[: len(body) * percent // 100] for percent in range(30, 95, 4))


def dropped_sentence(case: Case) -> Iterator[str]:
    for sentence in _SENTENCE.finditer(body := without_faq(case.rewrite)):
        if not _NUMBER.search(sentence[0]) and sentence[0].endswith((".", "。")):
            yield _put(body, sentence, "")


def invented_claim(case: Case) -> Iterator[str]:
    return _insertions(case, _CLAIMS[case.language])


def negated(case: Case) -> Iterator[str]:
    for verb in _AFFIRMATION.finditer(body := without_faq(case.rewrite)):
        yield _put(body, verb, f"{verb[0]} not" if verb[0] else "不")


def _insertions(case: Case, sentences: tuple[str, ...]) -> Iterator[str]:
    for end in re.finditer(r"[.。]$", case.rewrite, re.MULTILINE):
        yield from (_put(case.rewrite, end, f"{end[0]} {sentence}") for sentence in sentences)


OF_FACTS: list[Seeder] = [changed_digit, changed_unit, invented_fact, swapped_values, dropped_fact, truncated]
OF_PROSE: list[Seeder] = [dropped_sentence, invented_claim, negated]
