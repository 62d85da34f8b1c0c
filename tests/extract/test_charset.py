import pytest

from ingest.extract.page import ExtractOptions, extract

TEXTS = {
    "gbk": "本公司生产的镕体泵适用于高温管道，整机保修两年，欢迎来电咨询价格和交货时间。",
    "cp950": "說明書裏列出了保固期限與退貨方式，如有任何問題，歡迎與我們的客服人員聯絡。",
    "cp932": "この製品は①高温の配管に対応しています。保証期間はお買い上げの日から二年間です。",
    "euc_jp": "この製品は高温の配管に対応しています。保証期間はお買い上げの日から二年間です。",
    "cp949": "이 제품은 고온 배관에 사용할 수 있으며 보증 기간은 구입한 날부터 이 년입니다.",
    "cp1251": "Этот насос подходит для горячих трубопроводов, а гарантия на него составляет два года.",
    "cp1252": "La pompe coûte 120 € et convient à l’eau très chaude. Elle est garantie « deux années ».",
}
LABELS = {
    "gbk": "gb2312",
    "cp950": "big5",
    "cp932": "Shift_JIS",
    "euc_jp": "EUC-JP",
    "cp949": "euc-kr",
    "cp1251": "windows-1251",
    "cp1252": "iso-8859-1",
}


def read(text, codec, *, meta="", header=""):
    html = f"{meta and f'<meta charset={meta}>'}<p>{text}</p>"
    media_type = f"text/html; charset={header}" if header else "text/html"
    return extract(html.encode(codec), media_type, "https://acme.example/", ExtractOptions()).markdown


@pytest.mark.parametrize("codec", TEXTS)
def test_a_label_means_what_it_means_to_a_browser(codec):
    assert read(TEXTS[codec], codec, meta=LABELS[codec]) == TEXTS[codec]
    assert read(TEXTS[codec], codec, header=LABELS[codec]) == TEXTS[codec]


@pytest.mark.parametrize("text", ["专业", "联通", "魑魅魍魉"])
def test_a_right_label_holds_even_where_the_bytes_are_also_utf8(text):
    assert read(text, "gbk", header="gbk") == read(text, "gbk", meta="gb2312") == text


@pytest.mark.parametrize("label", ["", "no-such-charset", "base64"])
@pytest.mark.parametrize("codec", TEXTS)
def test_a_missing_or_unknown_label_is_replaced_by_detection(codec, label):
    assert read(TEXTS[codec], codec, header=label) == TEXTS[codec]


@pytest.mark.parametrize("codec", ["utf-8-sig", "utf-16"])
def test_a_byte_order_mark_outranks_a_label(codec):
    assert read(TEXTS["gbk"], codec, header="big5") == TEXTS["gbk"]


def test_a_wrong_label_garbles_the_page_as_it_does_for_visitors():
    assert read("Café", "utf-8", meta="utf-8", header="iso-8859-1") == "CafÃ©"
