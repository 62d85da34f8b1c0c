import pytest

from ingest.server.chat.intent import SITE, intent_of

MESSAGES = {
    "refresh": """
        acme | acme? | acme please | the acme site | acme and acme | refresh | please update the site
        Can you refresh acme? | Could you please re-crawl acme? | would you mind updating acme?
        update acme | acme update | reindex acme now | index acme | sync the acme website, thanks
        acme needs a refresh | I'd like you to update acme | Hi! Can we get acme refreshed?
        We changed the prices, please update acme | prices changed so refresh acme | acme changed, refresh it
        prices changed can you update acme | refresh acme with the new prices | re-crawl acme's help pages
        update acme when you get a chance | Can I refresh acme? | bring acme up to date
        更新acme | 请更新 acme | 能帮我更新一下 acme 吗？ | 可以刷新acme吗 | 把 acme 重新抓取一遍
        acme 网站改版了，麻烦同步一下 | 請重新整理 acme | 更新一下acme的内容，谢谢
        <@U024> *refresh* acme | please <b>update</b> acme | acme 需要更新
        重新索引 acme | update acme with the latest content | update the acme docs | update acme tonight
        sync acme with the live site | Could you pull the latest from acme? | 帮我更新acme的文档
        给acme做一次全量更新 | I changed the prices, refresh acme | I need acme refreshed
    """,
    "question": """
        acme warranty length | How long is the acme warranty? | How do I update the acme firmware?
        update acme firmware | acme refresh rate | refresh rate of acme | What is acme? | acme updates
        Does acme sync? | Can acme sync? | Can I update acme? | sync acme with Google Calendar
        Can you tell me how to update acme? | What happens when you refresh acme? | Don't refresh acme
        To update acme, what do I need? | I want to update acme, is there a guide? | do not update acme
        When was acme last updated? | What does the acme status light mean? | acme order status
        My board froze, can you update it? | warranty | Can you update my acme firmware? | tell me about acme
        acme data sync | acme latest changes | acme help | acme 数据同步
        acme 保修多久 | acme 怎么更新固件 | 如何更新 acme | acme 刷新率 | 更新 acme 固件 | acme 能同步吗
        不要更新 acme | 请问 acme 可以更新吗 | acme 订单状态怎么查 | 刷新 acme 要多久 | acme 是什么 | 保修期
        Can it sync? | Can it be updated? | Will it run? | 可以更新吗？ | 能同步吗 | latest acme update?
        I updated acme, now the screen is black | I refreshed acme but the screen is still blank
        The board is frozen, I refreshed it, nothing happens with acme
    """,
    "status": """
        status | acme status? | What's the status of acme? | is the refresh done? | how is it going
        status of the last run | 现在什么状态 | acme 更新进度 | acme 更新完了吗 | 查看狀態
    """,
    "help": "hello | help | thanks! | ? | 你好 | 谢谢 | What can you do?",
}


@pytest.mark.parametrize("intent", MESSAGES)
def test_the_words_tell_what_is_asked_for(intent):
    messages = [each.strip() for line in MESSAGES[intent].strip().splitlines() for each in line.split("|")]
    found = {message: intent_of(message.replace("acme", SITE)) for message in messages}
    assert {message: other for message, other in found.items() if other != intent} == {}
