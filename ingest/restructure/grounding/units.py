"""Units and currencies, each with the spellings that mean it. Nothing is ever converted."""

import re

# Symbols are read in their exact case (5G is no weight, and Mb is not MB). Words are read in any.
_CURRENCIES = """
$ US$ USD dollar 美元 美金; € EUR euro 欧元; £ GBP 英镑; ¥ CNY RMB JPY yuan yen 元 人民币 日元; ₹ INR rupee;
HK$ HKD 港元 港币; CA$ C$ CAD; AU$ A$ AUD; NT$ TWD; CHF; ₩ KRW; ¢ cent"""
_MEASURES = """
% percent; °C celsius degrees_celsius degrees_C 摄氏度; °F fahrenheit degrees_fahrenheit degrees_F 华氏度;
° degree 度; nm; mm millimeter millimetre 毫米; cm centimeter centimetre 厘米; m meter metre 米;
km kilometer kilometre 公里 千米; m2 square_meter square_metre 平方米; km2 square_kilometer square_kilometre
平方公里; square_mile 平方英里; sq_ft square_foot square_feet 平方英尺;
inch inches " ” ′′ 英寸 寸; ft foot feet 英尺; mile 英里;
mg milligram 毫克; g gram 克; kg KG Kg kilogram kilo 千克 公斤; lb lbs pound 磅; oz ounce 盎司;
ton tonne 吨; 斤; ml mL milliliter millilitre 毫升; L liter litre 升;
ms millisecond 毫秒; μs microsecond 微秒; s sec second 秒 秒钟; min minute 分钟; h hr hrs hour 小时 个小时;
day 天 日 business_day working_day 个工作日 工作日; week 周 星期 个星期;
month mo 个月; year yr yrs 年 岁; century 世纪; 年代;
bit 比特; byte 字节; kB KB kilobyte; MB megabyte; GB gigabyte; TB terabyte;
KiB; MiB; GiB; TiB; kbps Kbps; Mbps Mbit/s Mb/s; Gbps Gbit/s Gb/s; Hz hertz 赫兹; kHz KHz kilohertz;
MHz megahertz; GHz gigahertz; W watt 瓦; kW kilowatt 千瓦; Wh; kWh; V volt 伏; A amp ampere; mA; mAh 毫安时;
Ω ohm 欧姆; dB dBA decibel 分贝; fps FPS frames_per_second 帧; MP megapixel; px pixel 像素; nit cd/m2 尼特;
lm lumen 流明; rpm; dpi; km/h; mph"""


def _table(groups: str) -> dict[str, str]:
    spellings = [group.split() for group in groups.split(";")]
    return {spelling.replace("_", " "): group[0] for group in spellings for spelling in group}


def _is_word(spelling: str) -> bool:
    return len(spelling) > 2 and spelling.isascii() and spelling.split()[0].isalpha() and spelling.islower()


def _pattern(table: dict[str, str]) -> str:
    def one(spelling: str) -> str:
        text = f"(?i:{spelling.replace(' ', '[ -]')}s?)" if _is_word(spelling) else re.escape(spelling)
        return text + ("(?![A-Za-z])" if spelling[-1].isascii() and spelling[-1].isalpha() else "")

    return "|".join(map(one, sorted(table, key=len, reverse=True)))


_MONEY = _table(_CURRENCIES)
_UNITS = _MONEY | _table(_MEASURES)

CURRENCIES = frozenset(_MONEY.values())
CURRENCY = _pattern({s: unit for s, unit in _MONEY.items() if not s.islower() and s != "元"})
"""A pattern for the currencies that can stand before a number."""
UNIT = _pattern(_UNITS) + r"|in(?=[.,;)]|$| [x×(])"

_MENTION = re.compile(rf"(?<![A-Za-z'])(?:{UNIT})")


def read_unit(text: str) -> str:
    """The one name for a match of `UNIT` or `CURRENCY`."""
    word = text.casefold().replace("-", " ")
    return _UNITS.get(text) or _UNITS.get(word) or _UNITS.get(word.removesuffix("s"), "inch")


def units_in(text: str) -> set[str]:
    """Every unit that is named, with a number or without, as in the column header "Weight (kg)"."""
    return {read_unit(mention[0]) for mention in _MENTION.finditer(text)}
