"""Text as comparable words, in scripts with spaces and without."""

import html
import re
import unicodedata

HAN = "\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
"""Chinese characters, and the Japanese and Korean syllables that are best read the same way."""

_DECORATION = re.compile(
    r"\\(?=[!-/:-@\[-`{}~])|\*+|`+|~~|[\u200b-\u200d\ufe0f\xad]|</?(?:br|b|i|sup|sub) ?/?>"
)
_STRUCK_NUMBER_END = re.compile(r"(?<=\d)\**~~\**(?=\d)")
_TRADEMARK = re.compile("[™℠]")
_LOOKALIKES = str.maketrans("’‘−‐‑", "''---")
_WORD = re.compile(rf"([{HAN}]+)|[^\W_{HAN}]+(?:'[a-z]+)?")
_NOT_A_LETTER = re.compile(r"[\W_]+")
_SUFFIX = re.compile(
    r"(?<=...)(?:ations?|ments?|ions?|ings?|ities|ity|ies|ied|able|ers?|ed|ly|es|(?<!s)s|e|y|t)$"
)
_LETTER_AS_NAME = re.compile(r"(?<=[a-z] )A\b|[AI](?![A-Za-z0-9']| [A-Za-z0-9])|[B-HJ-Z](?![A-Za-z0-9'])")
"""A single capital that is a name, as in "Plan A" or "Model S"."""
_STEM_LENGTH = 6
CLAUSE_END = re.compile(
    r"[;。!?、]|,(?!\d{3})|\.(?=\s)|(?=但|而|[和与及] ?\d)|——|\((?=[^()]{0,80}\bnot?\b)"
    r"|\s(?=(?:and|but|while|whereas|versus|vs|although|though|unlike|without)\s)"
)
_NOT_ONLY = r" (?:only|just|merely|simply)\b"
_NEGATION = re.compile(
    rf"\b(?:(?<!or )not(?!{_NOT_ONLY})|no|never|none|neither|nor|without|cannot|lacks?|lacking|nobody"
    r"|out of stock|sold out|unable|unsupported|unavailable|exclud(?:e[ds]?|ing))\b"
    rf"|n't\b(?!{_NOT_ONLY})|[✗✘✕❌]|勿|禁止"
    r"|(?<!而)不(?![同仅但过断少错管论久锈等一到])能?|没能?|无(?![线论缝限])法?|未(?!来)能?|并非|缺货",
    re.IGNORECASE,
)
_IMPLICIT_NEGATION = re.compile(
    r"\b(?:rather than|instead|only|avoid|prevent|fail|except|regardless|free|[a-z]*less\b|fewer|under\b"
    r"|up to|at most|at least|m(?:ax|in)imum|non|un(?!der|it|til|iq|iver)|im[mp]oss|in(?:compat|valid|access)"
    r"|dis(?:abl|allow)|optional|otherwise|nothing|or not|hardly|rarely|seldom|omit|ignor|miss"
    r"|minus|sans\b|w/o|n/a\b|zero|excl|eliminat|skip|forget|goodbye|separately)[a-z]*"
    r"|[不未无非免仅只难缺].?|最[多少高低]|至[多少]|以[上下内]|否则|代替|取代|尽管|\bdespite",
    re.IGNORECASE,
)
_YES = re.compile(
    r"[✓✔✅☑√●]|yes|true|supported|included|available|in ?stock|是的?|有货?|支持|包含|可以|现货", re.I
)
_NO = re.compile(
    r"[✗✘✕❌×—–-]|no|false|none|n/a|not (?:supported|included|available)|un(?:supported|available)"
    r"|out ?of ?stock|sold ?out|否|无货?|没有|不(?:支持|包含|可以|是|能)|缺货",
    re.IGNORECASE,
)
_FUNCTION_WORDS = frozenset(
    re.findall(
        r"\w+",
        """a about all also am an and any are as at be because been being both but by can cannot could did do
        does each either for from had has have he her here his how however i if in into is it its itself just
        may me might more most much must my neither no nor not of on once one only onto or other our out own
        per s shall she should so some such than that the their them then there therefore these they this
        those though through thus to too up upon us very via was we well were what when where whereas whether
        which while who whose why will with within without would yes yet you your doesn don isn aren
        won didn""",
    )
)
_FUNCTION_CHARACTERS = re.compile(
    "[的了是在和与及或也都就而且并为把被这那其该此之你您我们它他个吗呢着所则等将会有可以一不于]"
)


def plain(markdown: str) -> str:
    """The text without emphasis, escapes or full-width forms."""
    text = html.unescape(markdown) if ";" in markdown else markdown
    text = unicodedata.normalize("NFKC", _TRADEMARK.sub("", text))  # or "24™" would become the code 24TM
    text = _STRUCK_NUMBER_END.sub(" ", text)
    return _DECORATION.sub(lambda mark: " " if mark[0].startswith("<") else "", text).translate(_LOOKALIKES)


def name_of(text: str) -> str:
    """The text's letters and digits in lower case, so that two spellings of a heading or term are equal."""
    return _NOT_A_LETTER.sub("", text).casefold()


def words_of(text: str) -> list[str]:
    """The words that carry meaning: stems, and for Chinese each pair of neighbouring characters."""
    words = []
    for match in _WORD.finditer(text):
        if match[1]:
            for run in filter(None, _FUNCTION_CHARACTERS.split(match[1])):
                words += [run[i : i + 2] for i in range(max(len(run) - 1, 1))]
        elif _LETTER_AS_NAME.match(text, match.start()):
            words.append(match[0])
        elif (word := match[0].casefold().partition("'")[0]) not in _FUNCTION_WORDS:
            words.append(_stem(word))
    return words


def is_han(word: str) -> bool:
    return "\u3040" <= word[0] <= "\ud7af"


def size_of(term: str) -> float:
    """How many words a term counts as. Pairs of Chinese characters overlap, so each is less than one."""
    return 0.6 if is_han(term) else 1


def clauses_of(sentence: str) -> list[str]:
    return [clause for clause in CLAUSE_END.split(sentence) if clause.strip()]


def is_negated(clause: str) -> bool:
    return _NEGATION.search(clause) is not None


def after_negations(clause: str) -> list[list[str]]:
    """For each negation, the words that follow it."""
    return [words_of(clause[negation.end() :]) for negation in _NEGATION.finditer(clause)]


def implicit_negations(text: str) -> set[str]:
    """The words that a negation can be respelled as: "free of", "instead of", "wireless"."""
    return {word.casefold() for word in _IMPLICIT_NEGATION.findall(text)}


def yes_or_no(text: str) -> bool | None:
    """True for a bare tick or yes, False for a cross or no, and None for anything else."""
    bare = text.strip(" .!。\ufe0f")
    return True if _YES.fullmatch(bare) else False if _NO.fullmatch(bare) else None


def _stem(word: str) -> str:
    """Crude on purpose: both texts are cut alike, and a rare collision only makes a check more lenient."""
    if not word.isalpha():
        return word
    stem = _SUFFIX.sub("", _SUFFIX.sub("", word))[:_STEM_LENGTH]
    return stem[:-1] if len(stem) > 3 and stem[-1] == stem[-2] else stem


CONNECTING = frozenset(
    words_of(
        """include feature offer provide come use make follow list describe section page table show give
        available detail key main overview support allow let need mean call name set get take several various
        according information example note addition specification item option step answer question FAQ
        包括 包含 提供 如下 下列 下面 使用 支持 具有 采用 配备 介绍 说明 用于 需要 通过 进行 其中 常见问题"""
    )
)
"""The words with which a rewrite makes sentences of a table or a list."""
