"""What a message without a URL asks for, told by its words. A question mark decides nothing.

Each word is reduced to a letter for its role, so that one pattern covers English and Chinese. A run needs a
clause that is a request and no more: "update acme" is one, and "update the acme firmware" is not.
"""

import re
import unicodedata
from typing import Literal

from ingest.server.chat.messages import HAN

Intent = Literal["refresh", "status", "question", "help"]
SITE = "\ue000"
"""The placeholder that callers put in a message for each word that names a site."""

_ROLES = {
    # s: a site. n: another word for it. o: what it holds.
    "s": SITE,
    "n": r"(?:web ?)?sites?|sitemap|index|knowledge ?base|kb|[网網]站|站[点點]|[整全]站|官[网網]"
    r"|知[识識][库庫]|索引",
    "o": r"pages|contents?|data|everything|changes|new|latest|docs|documentation|articles|blog"
    r"|[页頁]面|[网網][页頁]|[内內]容|[数數][据據]|最新|文[档檔章]",
    # c: a verb that can only mean a run. v: one that products share.
    "c": r"refresh(?:ed|ing)?|(?:re-?)?(?:crawl|ingest|scrap)(?:e|ed|ing)?"
    r"|re-?(?:index|sync|scan|fetch|run)(?:ed|ing)?|刷新|[抓爬]取?|收[录錄]|[采採]集|重建|重跑|重新(?:整理|索引)",
    "v": r"updat(?:e|ed|ing)|sync(?:ed|ing|hroni[sz]e)?|reload|rebuild|run|fetch|pull|add|up to date"
    r"|更新|同步|[运運]行|跑|添加",
    # p: please. y: the one who is asked. i: the one who asks. m: what makes a request polite, or a question.
    "p": r"please|pls|plz|kindly|[请請]|麻[烦煩]|[帮幫][我忙]?",
    "y": r"you|u|你|您|一?下",
    "i": r"i|我",
    "m": r"can|could|would|will|is it possible|能不能|能否|可不可以|可否|[吗嗎]",
    # t: a run's status. r: words that only go with that.
    "t": r"status|progress|done|finished|going|[状狀][态態]|[进進][度展]|完成|[完好]了",
    "r": r"show|check|tell|give|last|current|job|yet|on|about"
    r"|查[看询詢]?|看|任[务務]|[当當]前|目前|上次|了",
    # q: asks for something to be told. a: does so at the start of a clause.
    "q": r"how|what|why|where|which|who|[请請][问問]|怎[么麼][样樣]?|怎[样樣]|如何|[为為]?什[么麼]|多[久少]"
    r"|哪|是否|方法|步[骤驟]|教程",
    "a": r"is|are|was|do|does|did|has|should",
    # w: starts a reason or a time, which says nothing of what is asked. h: a greeting.
    "w": r"because|since|as|after|before|when(?:ever)?|if|once|因[为為]",
    "h": r"hi|hello|hey|thanks|thank you|thx|ok(?:ay)?|[你您]好|[谢謝]{2}|好的|好[吗嗎]",
    # d: may stand beside a bare name, as a tag or a mention may. f: fills a request out.
    "d": r"the|and|now|again|[和与與及]|</?[a-z]+>|@[a-z0-9_]+",
    "f": r"help|[帮幫]助|an?|our|this|that|it|its|them|all|both|whole|entire|full|fresh|of|for|to|from"
    r"|with|me|us|we|right|away|today|tonight|tomorrow|later|live|asap|just|also|then|too"
    r"|quick(?:ly)?|go(?: ahead)?|let|lets"
    r"|time|wants?|needs?|like|mind|be|start|trigger|kick off|do an?|scratch|bring|get|'(?:s|d|ll)|re"
    r"|[把将將给給对對的都再吧呢啊呀]|重新|[现現]在|立[即刻]|[马馬]上|[尽盡]快|今天"
    r"|一[次遍]|[这這整][个個]|全部|所有|我[们們]|可以|能[够夠]?|需?要|想|[开開]始"
    r"|[启啟][动動]|[进進]行|[执執]行|做|全量|今晚",
    ",": r"[,.;:!?\n。、—]|- |so|but|所以",
    # x: any other word, and what the one who asks has done already.
    "x": r"i(?:'ve| have| had)?(?: just| already)? (?!need)[a-z-]+ed"
    rf"|申[请請]|邀[请請]|[{HAN}]|[^\W{HAN}]+",
}
_ENDS = rf"(?:(?<![a-z])|(?![^\W{HAN}]))"
_PATTERNS = {role: re.compile(rf"(?:{words}){_ENDS}") for role, words in _ROLES.items()}

_ONLY_A_NAME = re.compile(r"[sndph,]*s[sndph,]*")
_STATUS = re.compile(r"[^x]*t[^x]*")
_REQUEST = re.compile(r"[snofpyimh]*[cv][cvsnofpyimh]*")
_COMMAND = re.compile(r"[fpyimh]*c[fyno]*s[^q]*")
_ABOUT_A_PRODUCT = re.compile(r"(?=.*m)(?:.*[si].*v.*|[fm]*v[fm]*)|.*so+v.*|f*o+sv")
"""A question about what a product does, such as "Can acme sync?", "Can it sync?" or "acme data sync"."""


def intent_of(message: str) -> Intent:
    roles = _roles(message)
    if not roles.strip("hpydfmqa,"):
        return "help"
    if _STATUS.fullmatch(roles):
        return "status"
    return "refresh" if _ONLY_A_NAME.fullmatch(roles) or _asks_for_a_run(roles) else "question"


def _asks_for_a_run(roles: str) -> bool:
    roles = roles.replace("d", "f")
    roles = re.sub(r"(?<![^,pyh])n(?=[fy]*s)", "v", roles)  # "index acme"
    if "s" not in roles:
        return _is_request(roles.replace(",", ""))
    clauses = [clause.partition("w")[0] for clause in re.split(r",|(?<=x)(?=p|my)", roles)]
    # Beside a question, as in "To update acme, what do I need?", only an outright request counts.
    has_question = any(re.search(r"^a|q", clause) for clause in clauses)
    return any(_is_request(c) and (not has_question or (_is_addressed(c) and "s" in c)) for c in clauses)


def _is_request(clause: str) -> bool:
    if _ABOUT_A_PRODUCT.fullmatch(clause) and not _is_addressed(clause):
        return False
    return bool(_REQUEST.fullmatch(clause) or _COMMAND.fullmatch(clause))


def _is_addressed(clause: str) -> bool:
    """Whether the clause says "please" or "you", and so asks the reader to act."""
    return "p" in clause or "y" in clause


def _roles(message: str) -> str:
    """The message as one role letter for each word.

    The longest match wins, and then the first in `_ROLES`.
    """
    text = unicodedata.normalize("NFKC", message).casefold().replace("’", "'")
    roles, position = "", 0
    while position < len(text):
        found = [(m.end(), role) for role, words in _PATTERNS.items() if (m := words.match(text, position))]
        position, role = max(found, key=lambda word: word[0], default=(position + 1, ""))
        roles += role
    return roles
