"""The wording of the notices that servers send with status 200, in English and Chinese."""

import re
from dataclasses import dataclass

from ingest.core.text import Verdict


@dataclass(frozen=True, slots=True)
class Notice:
    verdict: Verdict
    headline: re.Pattern[str]
    """All of a title or heading that only such a notice would have."""
    sentence: re.Pattern[str]
    """Part of what such a notice tells the visitor."""


@dataclass(frozen=True, slots=True)
class Gate(Notice):
    """A notice that real pages have too, in a banner. Its `sentence` counts only beside a `button`."""

    button: re.Pattern[str]
    """All of the label that lets the visitor in."""
    demand: re.Pattern[str]
    """Part of a sentence which says that the visitor must answer in order to enter."""
    topic: re.Pattern[str]
    """A word that marks a line as part of the notice."""


def _any(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(patterns))


_PAGE = r"(?:page|url|article|post|product|content|file|resource|document)"
_SITE = r"(?:(?:web ?)?site|store|shop|server|service)"
_CANNOT = r"(?:can ?not|can't|could not|couldn't)"
_PAGE_ZH = "(?:页面|頁面|网页|網頁|内容|內容|文章|商品|产品|產品|资源|資源|链接|文件)"
_SITE_ZH = "(?:网站|網站|站点|站點|系统|系統|服务器|伺服器)"

CHALLENGE = Notice(
    Verdict(
        "challenge",
        "The site answered with a bot check. Allow this crawler's address or User-Agent in its firewall, "
        "or send a bypass token in `fetch.headers`.",
    ),
    _any(
        r"just a moment|one moment,? please|attention required|pardon our interruption|ddos-guard",
        r"(?:403 )?forbidden|access (?:to this page has been )?denied|request (?:rejected|blocked)",
        r"(?:robot|bot|browser) check|human verification|are you (?:a )?(?:robot|human)",
        r"(?:vercel )?security checkpoint|checking your browser|making sure you're not a bot",
        r"(?:429 )?too many requests|you have been blocked",
        r"请稍[候等后]|請稍[候等]|人机验证|人機驗證|滑动验证",
        r"访问验证|访问被拒绝|访问受限|禁止访问|网站防火墙",
    ),
    _any(
        r"checking (?:your browser|if the site connection is secure)",
        r"enable javascript and cookies to continue",
        r"(?:verify(?:ing)?|confirm|prove|sure)(?: that)? you(?: are|'re) (?:a |not a )?(?:human|robot|bot)",
        r"unusual traffic from your|you have been blocked",
        r"your request (?:has been|is being|was) (?:blocked|verified)",
        r"you don't have permission to access|the requested url was rejected|incapsula incident id",
        r"正在(?:检查|检测|验证)您的浏览器|请完成.{0,6}验证",
        r"[拖滑]动.{0,4}滑块|确认您是真人|(?:访问|请求)过于频繁",
        r"(?:访问|请求).{0,20}被.{0,8}(?:拦截|阻断)",
    ),
)
NOT_FOUND = Notice(
    Verdict(
        "not_found",
        "The page says that it does not exist, though its status is 200 (a soft 404). "
        "Restore it, or take it out of the sitemap.",
    ),
    _any(
        rf"(?:(?:http )?(?:error )?404(?: error)?\W*)?(?:(?:this |the )?{_PAGE} )?"
        rf"(?:(?:was )?not found|does(?: not|n't) exist|{_CANNOT} be found)(?:\W*404)?",
        r"(?:error )?404(?: error| page)?|nothing (?:was )?found",
        rf"(?:404\W*)?(?:[该此]?{_PAGE_ZH}(?:不存在|未找到|没有?找到|找不到了?|[走丢]失了?|不见了)",
        rf"(?:404\W*)?(?:找不到|未找到|无法找到)[该此]?{_PAGE_ZH})",
        r"404 ?(?:错误|錯誤|页面|頁面)",
    ),
    _any(
        rf"\b(?:th(?:e|is|at)|requested) {_PAGE}\b[^.!?]{{0,60}}?"
        rf"(?:{_CANNOT} be found|(?:was |is )not found|(?:does(?: not|n't)(?: seem to)?|no longer) exists?)"
        r"(?! (?:in|for|as|with)\b)",
        rf"\b{_PAGE} you(?: a|'| we)re looking for[^.!?]{{0,30}}(?:moved|deleted|isn't here|available)",
        rf"\bwe(?:'re| are)? (?:{_CANNOT}|unable to) (?:seem to )?find (?:th(?:e|is|at) {_PAGE}|what you)",
        r"nothing was found at this location",
        rf"(?:[您你].{{0,8}}的|该|此){_PAGE_ZH}.{{0,8}}(?:不存在|未找到|找不到|被删除|已删除|被移除|[走丢]失)",
        rf"(?:找不到|没有?找到|无法找到)[您你].{{0,8}}的{_PAGE_ZH}",
    ),
)
MAINTENANCE = Notice(
    Verdict("maintenance", "The site answered with an outage notice. Run again once it is back."),
    _any(
        rf"(?:{_SITE} (?:is )?)?"
        r"(?:(?:temporarily |currently )?(?:down for|under(?:going)?) maintenance|offline)",
        rf"(?:503 )?(?:{_SITE} (?:temporarily )?|temporarily )unavailable",
        r"we'll be (?:right )?back(?: soon| shortly)?",
        r"(?:500 )?internal server error|(?:502 )?bad gateway|(?:504 )?gateway time-?out|database error",
        r"error establishing a database connection|(?:be )?back soon|something went wrong",
        rf"{_SITE_ZH}?(?:正在(?:升级)?(?:维护|維護|升级)中?|(?:升级)?(?:维护|維護|升级|升級)中)",
        r"服务(?:暂时)?不可用|系统繁忙",
    ),
    _any(
        rf"(?:{_SITE} is|we are|we're) (?:currently |temporarily )?"
        r"(?:down for|under(?:going)?|performing|doing) (?:some |scheduled |routine |planned )*maintenance",
        r"unavailable for scheduled maintenance",
        rf"{_SITE} is (?:temporarily|currently) (?:unavailable|offline|down)",
        r"(?:we(?:'ll| will| should) be|^|[.!] )\s*back (?:online )?(?:soon|shortly)",
        r"error establishing a database connection|there has been a critical error on",
        rf"{_SITE_ZH}(?:正在(?:进行)?.{{0,4}}(?:维护|維護|升级|升級)|(?:维护|維護|升级)中|暂时(?:关闭|无法访问))",
        r"繁忙.{0,3}稍后",
    ),
)
LOGIN = Notice(
    Verdict("login", "The page asks the visitor to sign in. Exclude it, or send a token in `fetch.headers`."),
    _any(
        r"(?:login|sign[ -]?in|authentication|authorization|password) required|(?:401 )?unauthorized",
        r"please (?:log|sign) ?in|(?:log|sign) ?in to continue|请先?登录|請先?登入",
    ),
    _any(
        r"(?:please|must|need to)(?: be)? (?:log(?:ged)?|sign(?:ed)?)[ -]?in (?:or \w+ (?:up )?)?"
        r"to (?:continue|(?:view|access|see|read) th(?:is|e) (?:page|content|article|site))",
        r"this (?:content|page|post|store|site) is password[ -]protected",
        r"请先?登[录陆]后(?:再|继续)?(?:查看|访问|浏览)(?!价)",
        r"登[录陆]后(?:才能|方可)(?:查看|访问|浏览)(?!价)|請先?登入後",
    ),
)
PLACEHOLDER = Notice(
    Verdict("placeholder", "The page is a placeholder. Give it content, or exclude it."),
    _any(
        rf"(?:(?:{_SITE}|page) )?(?:coming soon|under construction)|opening soon|account suspended",
        r"welcome to (?:nginx|openresty)|it works|apache2? \w+ default page|iis windows server",
        rf"敬请期待|敬請期待|即将上线|(?:{_SITE_ZH}|{_PAGE_ZH})?(?:正在建设中?|建设中|建設中)|没有找到站点",
    ),
    _any(
        rf"this (?:page|{_SITE}) is (?:currently |still )?(?:under construction|coming soon)",
        r"this domain (?:is|may be) for sale|if you see this page, the \w+ web server|^lorem ipsum dolor",
        rf"(?:{_SITE_ZH}|{_PAGE_ZH}|栏目)正在(?:建设|建設|整理|更新)中|^暂无(?:内容|数据|资料|信息)",
    ),
)
NOTICES = (CHALLENGE, NOT_FOUND, MAINTENANCE, LOGIN, PLACEHOLDER)

_VISIT = rf"(?:enter|access|view|use|visit|browse) (?:th(?:is|e)|our) (?:{_SITE}|page|content)"
_GO_ON = f"to (?:continue|proceed|{_VISIT})"
_MUST_ACCEPT = r"(?:please|must|need to|have to) (?:accept|agree|allow|consent|enable)"
_AGE = r"(?:1[689]|2[01]|(?:of )?(?:the )?legal (?:\w+ )?age)"
_AGE_ZH = "(?:1[689]|2[01]|十八) ?(?:周岁|岁|歲)"
CONSENT_WALL = Gate(
    Verdict(
        "gate",
        "The site answered with a request for consent in place of the page. "
        "Send the cookie that accepting sets in `fetch.headers`, or exempt this crawler.",
    ),
    headline=_any(
        r"before you continue.{0,40}|we (?:value|respect|care about) your privacy",
        r"your privacy(?: choices| matters)?",
        r"(?:cookie|privacy) (?:consent|settings|preferences?|choices)|(?:manage )?consent(?: required)?",
        r"(?:we|this (?:web)?site) uses? cookies|cookies? required",
        r"在?[您你]?继续.{0,8}之?前|我[们們](?:非常)?(?:重[视視]|尊重)[您你]的[隐隱]私权?",
        r"(?:隐私|cookie) ?(?:设置|偏好|提示)",
    ),
    sentence=_any(
        r"\b(?:uses?|using|use of|sets?|stores?|accept|allow)\b[^.]{0,40}cookies",
        r"store and/or access information",
        r"(?:use|process)[^.]{0,20}(?:personal|your) data|your consent",
        r"(?:使用|同意|接受).{0,20}cookie|(?:阅读并)?同意.{0,12}[隐隱]私",
    ),
    button=_any(
        r"(?:yes,? )?(?:i )?(?:accept|agree|allow|consent)\b.{0,25}|ok(?:ay)?|got it|continue|i understand",
        r"我?(?:全部)?(?:同意|接受|允[许許]).{0,12}|我知道了|继续.{0,2}",
    ),
    demand=_any(
        rf"{_MUST_ACCEPT}[^.]{{0,40}}(?:cookies|privacy)[^.]{{0,30}}{_GO_ON}",
        rf"{_GO_ON}[^.]{{0,30}}{_MUST_ACCEPT}[^.]{{0,40}}cookies",
        r"(?:[请請]|必[须須]|需要)先?(?:同意|接受).{0,24}(?:cookie|[隐隱]私).{0,12}(?:继续|繼續|访问|浏览)",
    ),
    topic=_any(
        r"cookie|consent|privacy|partners|vendors|personali[sz]",
        r"personal data|your data|\bads\b|advertis|tracking",
        r"accept|reject|agree|your (?:choices?|preferences|settings)",
        r"legitimate interest|analytics|measure|necessary",
        r"[隐隱]私|同意|接受|拒[绝絕]|个性化|合作伙伴|个人信息|广告|偏好",
    ),
)
AGE_GATE = Gate(
    Verdict(
        "gate",
        "The site answered with an age check in place of the page. "
        "Send the cookie that confirming sets in `fetch.headers`, or exempt this crawler.",
    ),
    headline=_any(
        rf"age (?:verification|check|gate|confirmation)(?: required)?|are you .{{0,20}}{_AGE}.{{0,30}}",
        r"(?:please )?(?:verify|confirm) your age|are you old enough",
        r"[请請]?(?:验证|驗證|确认|確認)[您你]?的?年[龄齡]",
        rf"年[龄齡](?:验证|驗證|确认|確認)|[您你].{{0,6}}{_AGE_ZH}.{{0,4}}",
    ),
    sentence=_any(
        rf"(?:are you|you are|you're|must be|i am|i'm|aged)\b[^.]{{0,20}}\b{_AGE}\b",
        r"(?:verify|confirm) your age",
        r"(?:enter|confirm) your (?:date of birth|birth ?date|year of birth)",
        r"when were you born|are you old enough",
        rf"[满滿] ?{_AGE_ZH}|{_AGE_ZH}以上|法定.{{0,4}}年[龄齡]|是否已?成年|[输輸]入.{{0,4}}出生",
    ),
    button=_any(
        r"yes\b.{0,35}|i(?: a|')m .{1,30}|enter(?: (?:the )?\w+)?",
        r"confirm.{0,20}|verify.{0,20}|continue|i agree",
        r"是的?(?:[，,].{0,15})?|我?已年?[满滿].{0,12}|我?已成年|[进進]入.{0,4}|[确確][认認定].{0,4}",
    ),
    demand=_any(
        rf"\b{_AGE}\b[^.]{{0,40}}{_GO_ON}|(?:your age|your date of birth)[^.]{{0,20}}(?:{_GO_ON}|to enter)",
        rf"are you (?:over |at least |aged )?{_AGE}\b[^.?]{{0,30}}\?",
        rf"[您你](?:是否)?已?年?[满滿] ?{_AGE_ZH}了?[吗嗎]?[？?]",
        rf"{_AGE_ZH}.{{0,10}}(?:[进進]入|访问|浏览|瀏覽)本?(?:网站|網站|站)",
    ),
    topic=_any(
        rf"\b{_AGE}\b|\bage\b|birth|born|old enough|adults?\b",
        r"minors|responsibly|by entering|to enter|remember me",
        r"alcohol|nicotine|cannabis|^(?:day|month|year|dd|mm|yyyy)\b|cookie|privacy",
        r"年[龄齡]|[岁歲]|成年|出生|[饮飲]酒|[进進]入",
    ),
)
GATES = (AGE_GATE, CONSENT_WALL)
POLICY = _any(
    r"polic(?:y|ies)|(?:cookies?|privacy) (?:notice|statement|declaration)",
    r"(?:about|use of) cookies|^cookies$|\bterms\b",
    r"政策|[声聲]明|[条條]款|[协協][议議]",
)
"""In the title of a page whose subject is what a gate asks about."""
COPYRIGHT = re.compile(r"©|^copyright\b|rights reserved|版[权權]所有|ICP[备備证]", re.IGNORECASE)
ABOUT_TEMPLATES = _any(
    r"templat(?:e|ing)|placeholder|variable(?:s|\W*$| name)|syntax|interpolat",
    r"merge (?:tag|field)|expression|delimiter|\btags\b(?!:)",
    r"curly|braces|mustache|handlebars|jinja",
    r"\bliquid (?:tag|obj|filter)|javascript|typescript|floating.point",
    r"is replaced|returns\b(?! (?:policy|within|are|and)\b) (?:an?|the|if|when)\b|not a number",
    r"模板|模版|变量|變數|语法|語法|占位符|插值|表达式|返回值",
)
"""Marks a page whose subject is placeholders."""

SIGN_IN = _any(
    r"(?:(?:customer|member|user|account) )?(?:log|sign)[ -]?(?:in|on)(?: to .{1,40})?",
    r"(?:用户|会员|账号|會員)?(?:登[录陆入錄])",
)
"""A headline that blocks the visitor only above a password box, since a help page may have it too."""
_WAIT = r"(?:please wait|one moment(?: please)?|just a (?:moment|second|sec)|hang tight)"
_LOADING = r"(?:loading|fetching|initiali[sz]ing)"
_LOADING_ZH = "(?:加[载載]|[载載]入|读取)"
_WAIT_ZH = "[请請](?:稍[候等后後]|耐心等待)"
_WAITING = _any(
    rf"(?:{_WAIT}\W+)?(?:(?:the )?(?:page|app|content|data|now) (?:is )?)?{_LOADING}"
    rf"(?:\W+{_WAIT}|\W*\d+ ?%)?",
    rf"{_LOADING} (?:the |your |our )?(?:\w+ )?"
    rf"(?:page|app|content|data|details|products?|article|results|information)(?:\W+{_WAIT})?",
    rf"{_WAIT}(?:,? while (?:we|the|your) [\w ]{{1,40}})?",
    rf"\w{{0,6}}(?:正在\w{{0,2}}{_LOADING_ZH}\w{{0,6}}|{_LOADING_ZH}中)(?:\W*{_WAIT_ZH})?|{_WAIT_ZH}",
    rf"(?:正在)?{_LOADING_ZH}",
    r"[^.]{0,80}(?:enable|requires?|turn on) javascript.{0,80}",
    r"[^.]{0,80}javascript (?:is )?(?:enabled|required|disabled).{0,80}",
    r".{0,20}(?:启用|开启|啟用) ?javascript.{0,20}",
)
"""All that a page says before its script has run."""
EXPLAINS = _any(
    r"^(?:how|why|what|when|fix|troubleshoot)",
    r"\b(?:means|if you (?:see|get) (?!this page)|status code|error message)",
    r"如何|怎么|怎麼|为什么|為什麼|解决(?:方法|办法)|状态码|如果(?:出现|提示|看到)",
)
"""Marks a page that explains a notice, and is not one."""

_TRAILS_OFF = re.compile(rf"{_LOADING}\b[^.!?]{{0,40}}(?:\.\.\.|…)")
_APOLOGY = re.compile(r"^(?:\W*(?:(?:wh)?oo+ps|(?:we're )?sorry|uh.oh|很?抱歉|对不起|對不起|哎呀))*\W*")


def says_to_wait(text: str) -> bool:
    """`Loading your order…` does, and `Loading dock` does not."""
    return bool(_WAITING.fullmatch(bare(text)) or _TRAILS_OFF.fullmatch(text.lower()))


def folded(text: str) -> str:
    """As the patterns here expect it: in lower case, and with straight apostrophes."""
    return text.lower().replace("’", "'")


def bare(headline: str) -> str:
    """In lower case, without the apology before it and the marks around it."""
    return _APOLOGY.sub("", folded(headline[:600]).strip()).rstrip(" .!?…。！？~～)）:：")
