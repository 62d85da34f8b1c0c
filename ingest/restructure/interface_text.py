"""Recognizes the labels of a page's controls: buttons, counters, vote tallies and loading notices.

Text counts only if it is made of known phrases from end to end. Unknown junk therefore stays in the index,
which costs less than a lost fact.
"""

import re
from functools import cache

_LONGEST = 160
_NUMBER = r"\d[\d,]{0,8}"
_MEDIA = r"(?:slide|image|photo|picture|media|video|page|item|thumbnail|gallery|review|result|product)s?"
_NETWORK = r"(?:facebook|twitter|x|linkedin|pinterest|whatsapp|instagram|youtube|tiktok|reddit|e-?mail)"
# These words make a link a condition of an offer, or a statement about the product.
_NOT_A_LINK = (
    r"terms|conditions|exclusions|restrictions|for|free|included|only|not?|without|with|up|from|at|in|on|and"
)
_TARGET = rf"(?: (?!(?:{_NOT_A_LINK})\b)[a-z'&-]+)"

_COUNTERS = (
    rf"(?:go to|open|load|play|show|view) {_MEDIA} {_NUMBER}(?: in (?:modal|gallery view))?",
    # "Item 204" and "09/30" are left alone: they may be a product's code and a date.
    rf"(?:go to )?{_MEDIA} {_NUMBER} ?(?:of|/) ?{_NUMBER}|(?:slide|image|photo|page|thumbnail) \d\d?",
    r"^(?:\d\d? ?/ ?of ?\d\d?|0\d / \d\d|1 (?:/|of) \d\d?)$",
    rf"(?:showing|viewing|displaying|loaded) (?:all )?{_NUMBER}(?: ?(?:[-–]|to) ?{_NUMBER})?"
    rf"(?: of {_NUMBER})?(?: {_MEDIA})?",
    rf"{_NUMBER}(?:[-–]{_NUMBER})? of {_NUMBER} {_MEDIA}",
    rf"{_NUMBER} (?:results?|comments?|likes?|views|min(?:ute)? read)",
    rf"(?:{_NUMBER}|one)(?: (?:out )?of {_NUMBER})?(?: (?:people|person|users?|customers?|readers?))?"
    r" found (?:this|it)(?: review| article| answer)? (?:helpful|useful)",
    rf"(?:not )?helpful ?\(?{_NUMBER}\)?|(?:cart|bag|compare|filters?|share|like|reply) ?\({_NUMBER}\)",
    r"(?:(?:was|is|did you find) this(?: [a-z]+)? (?:helpful|useful)(?: to you)?\??|helpful\?)"
    rf"(?:\W*(?:yes|no)\b(?: ?\(?{_NUMBER}\)?)?){{0,2}}",
)
_BUTTONS = (
    rf"(?:skip|jump|scroll)(?: down| up)? to{_TARGET}{{1,3}}|go (?:back|to top)",
    rf"back to(?: the)? (?:top|origin(?:page)?|list|overview|blog|shop|store|menu|all{_TARGET}|[a-z]+s$)",
    rf"(?:learn|read|find out|discover) more(?: about{_TARGET}{{1,3}})?",
    rf"(?:view|see|show|shop|browse|explore|load|expand|collapse) (?:all|more|less|full){_TARGET}{{0,3}}",
    rf"(?:view|shop|browse|explore)(?:{_TARGET}s|{_TARGET}? (?:collection|range|{_MEDIA}))(?=$| jump to)",
    r"(?:view|see|show|hide|more) (?:details|options|info)",
    r"(?:add(?:ed)? to|remove from|save to|view) (?:my |your )?"
    r"(?:cart|bag|basket|wish ?list|favou?rites|compare|list)",
    r"(?:buy|shop|order|book|apply|join|register|subscribe|enroll?|download|watch|try|start)(?: it)? now",
    rf"add [^$€£¥]{{1,80}} to compare|(?:\({_NUMBER}\) )?write a review|refine by [a-z ]+: [a-z ]+",
    r"quick (?:view|shop|add|buy)|(?:proceed to )?checkout|continue (?:shopping|reading)|get started",
    r"(?:choose|select) (?:an? |your )?(?:options?|size|colou?r|variant)",
    r"(?:open |view )?size (?:guide|chart)",
    r"(?:de|in)crease quantity|your (?:cart|bag) is empty|unit price / per|email (?:to )?(?:a )?friend",
    r"find a (?:store|showroom|dealer|retailer)|(?:please )?enter a valid e-?mail(?: address)?|[a-z]+ icon",
    r"(?:click|tap|hover|pinch|roll over|drag|swipe)(?: here| image)?"
    r"(?: to (?:zoom(?: in)?|enlarge|expand|play|view|rotate)|$)",  # not the step "Click Next."
    r"thank(?:s| you) for your feedback|your browser does not support (?:the )?(?:html5 )?video(?: tag)?",
    rf"(?:previous|prev|next|play|pause|watch|open|close|toggle|enlarge|zoom)(?: the)?"
    rf" (?:{_MEDIA}|slideshow|menu|navigation|modal|dialog|search|post|article)",
    rf"(?:share|follow us|pin|tweet)(?: this(?: [a-z]+)?| it)?(?: (?:on|via|by|to))?(?:,? {_NETWORK}\b)*",
    r"copy (?:link|code|to clipboard)|(?:link )?copied(?: to clipboard)?|print(?: this)? page",
    r"(?:sign|log) ?(?:in|up|out)|contact us|ask a question|report(?: abuse| review)?",
    r"(?:sort|filters?)(?: by| and (?:sort|filter))?(?:: (?:featured|relevance|newest|best match))?",
    r"(?:clear|reset|apply)(?: all)?(?: filters?)?|zoom (?:in|out)",
    r"(?:accept|reject|allow|manage)(?: all)? cookies|(?:accept|reject) all|cookie settings",
    r"please wait|opens in a new (?:tab|window)|show (?:translation|original)|(?:not )?helpful",
    r"previous|prev|next|back|close|cancel|menu|search|loading|submit|subscribe|compare|reply|print|play"
    r"|pause|zoom|more|expand|collapse|quantity|qty|advertisement|icon|logo|image|arrow|thumbnail",
)
_CHINESE = (
    rf"第 ?{_NUMBER} ?(?:/ ?{_NUMBER} ?)?[页张](?:\W*共 ?{_NUMBER} ?[页张])?",
    rf"共 ?{_NUMBER} ?条(?:结果|记录|评论)|感谢[你您]的反馈",
    rf"(?:幻灯片|图片) ?{_NUMBER}(?: ?/ ?{_NUMBER})?",
    rf"(?:{_NUMBER} ?人中有 ?)?{_NUMBER} ?(?:人|位用户)(?:觉得|认为)[\u4e00-\u9fff]{{0,5}}有(?:帮助|用)",
    rf"(?:[有没无]有?(?:帮助|用)|点?赞|收藏|分享(?![到至])|评论|回复|阅读量?|浏览量?|购物车)"
    rf"(?: ?[(:]? ?{_NUMBER}\)?)?",
    r"(?:这篇|本|此|以上)(?:文章|文档|文|页面?|内容|回答)(?:是否)?(?:对[你您])?(?:是否)?有(?:帮助|用)吗?",
    r"(?:点击)?(?:了解|查看|阅读|加载|展开|显示)(?:更多|详情|全部|全文|大图)|点击(?:放大|查看|这里|播放)$",
    r"(?:立即|马上)(?:购买|咨询|下载|体验|注册|订购|预约)|加入(?:购物车|收藏|对比)|在线咨询|联系我们",
    r"(?:返回|回到)(?:顶部|首页|列表|上一页)|跳[转至到]{1,2}(?:主要)?内容|[上下]一[页张篇个条]|[首尾末]页",
    r"分享[到至]:?(?:\W*(?:微信|微博|朋友圈|qq(?:空间)?))*|扫码(?:关注|分享)|复制(?:链接|代码)|打印本页",
    r"(?:正在)?加载中?|请稍[候等后]|播放视频|展开|收起|关闭|返回|菜单|搜索|筛选|排序|登录|注册|提交|取消|举报|更多",
)
_BETWEEN_PHRASES = re.compile(r"[\s|/·•,.:;!?&。、…()<>«»‹›←→↑↓-]*")


def is_interface_text(line: str) -> bool:
    """`line` is plain text, as `words.plain` gives it."""
    if len(line) > _LONGEST:
        return False
    rest, found = _phrases().subn(" ", " ".join(line.casefold().split()).strip(" <>«»‹›←→↑↓"))
    return bool(found) and _BETWEEN_PHRASES.fullmatch(rest) is not None


@cache
def _phrases() -> re.Pattern[str]:
    english = "|".join((*_COUNTERS, *_BUTTONS))
    return re.compile(rf"(?<![a-z0-9])(?:{english})(?![a-z0-9])|{'|'.join(_CHINESE)}")
