import pytest
from hypothesis import given
from hypothesis import strategies as st

from ingest.extract.charset import as_utf8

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
MARKUP = '<div class="row"><a href="/products/index.html">Products</a></div>\n' * 200


def page(text, label=""):
    return (
        f"<html><head>{label and f'<meta charset={label}>'}</head><body>{MARKUP}<p>{text}</p></body></html>"
    )


@pytest.mark.parametrize("codec", TEXTS)
def test_a_label_means_what_it_means_to_a_browser(codec):
    labelled, bare = page(TEXTS[codec], LABELS[codec]), page(TEXTS[codec])
    assert as_utf8(labelled.encode(codec)).decode() == labelled
    assert as_utf8(bare.encode(codec), f'text/html; Charset="{LABELS[codec]}"').decode() == bare


@pytest.mark.parametrize("label", ["", "utf-8", "utf-16", "no-such-charset", "iso-8859-1", "base64"])
@pytest.mark.parametrize("codec", TEXTS)
def test_a_missing_unknown_or_wrong_label_is_replaced_by_detection(codec, label):
    html = page(TEXTS[codec], label)
    assert TEXTS[codec] in as_utf8(html.encode(codec)).decode()


@pytest.mark.parametrize(("codec", "label"), [("cp950", "gb2312"), ("gbk", "big5"), ("cp1252", "gbk")])
def test_a_wrong_label_is_noticed_even_where_the_bytes_decode(codec, label):
    assert TEXTS[codec] in as_utf8(page(TEXTS[codec], label).encode(codec)).decode()


@pytest.mark.parametrize("text", ["联通", "魑魅魍魉", "薰衣草"])
def test_a_right_label_holds_for_a_few_unusual_characters(text):
    assert as_utf8(text.encode("gbk"), "text/html; charset=gb2312").decode() == text


def test_a_meta_tag_far_down_beats_the_servers_default():
    html = f'{MARKUP}<meta http-equiv="Content-Type" content="text/html; charset=iso-8859-2"><p>Łódź</p>'
    assert "Łódź" in as_utf8(html.encode("iso-8859-2"), "text/html; charset=ISO-8859-1").decode()


@pytest.mark.parametrize("codec", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "iso2022_jp"])
def test_charsets_that_need_no_label(codec):
    html = page(TEXTS["euc_jp"], "gb2312")
    assert as_utf8(html.encode(codec)).decode() == html


def test_valid_utf8_is_never_second_guessed():
    body = page("价格 Ã© Küçük", "gbk").encode()
    assert as_utf8(body, "text/html; charset=big5") == body


def test_a_few_bad_bytes_do_not_spoil_a_utf8_page():
    body = "保修两年，欢迎咨询".encode()[:-1] + b"... \xa9 Acme"
    assert as_utf8(body, "text/html; charset=gbk").decode() == "保修两年，欢迎咨\ufffd... © Acme"


def test_the_euro_sign_of_windows_is_read_in_chinese_pages():
    assert as_utf8(TEXTS["gbk"].encode("gbk") + b"\x8099", "text/html;charset=gbk").decode().endswith("€99")
    assert as_utf8(f"{TEXTS['cp950']}€99".encode("cp950"), "text/html;charset=big5").decode().endswith("€99")


@given(st.binary(max_size=200), st.sampled_from(["", "gbk", "big5", "utf-7", "idna", "rot13"]))
def test_any_bytes_become_utf8(body, label):
    converted = as_utf8(body, f"text/html; charset={label}")
    assert converted.decode().encode() == converted
