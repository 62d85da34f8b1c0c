"""What the chat says, in English or Chinese to match the user's message."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from ingest.app.status import RunProgress

HAN = "\u3400-\u9fff"
_PHRASES = {
    "site": ("Refreshing {site}.", "正在更新 {site}。"),
    "url": ("Ingesting {url} into {site}.", "正在将 {url} 收录到 {site}。"),
    "follow": ('Say "status" to see how it goes.', "发送“状态”可查看进度。"),
    "help": (
        "Ask a question, or send a page's URL to ingest it, a site's name to refresh it, or \"status\". "
        "The sites: {sites}.",
        "可以直接提问。发送页面网址可收录该页，发送站点名称可更新整站，发送“状态”可查看进度。站点：{sites}。",
    ),
    # A question's answer.
    "found": ("The closest passages in {site}:", "{site} 中最相关的内容："),
    "not_found": ("Nothing was found in {site}.", "在 {site} 中没有找到相关内容。"),
    "which_site": (
        "Ask again with the site's name in the question. The sites: {sites}.",
        "请在问题中写明站点名称后再问一次。站点：{sites}。",
    ),
    "slow": (
        "The search of {site} is taking long. Ask again in a moment.",
        "{site} 的搜索耗时较长，请稍后再问一次。",
    ),
    "unsearchable": (
        "{site} cannot be searched now. The dashboard's search page shows why.",
        "{site} 暂时无法搜索，原因见控制台的搜索页。",
    ),
    "unindexed": (
        'Nothing of {site} is indexed yet. Say "refresh {site}" to index it.',
        "{site} 还没有收录任何内容。发送“更新 {site}”即可收录。",
    ),
    "too_many": ("Send at most {most} addresses at a time.", "每次最多发送 {most} 个网址。"),
    "no_run": ("No run has been started in this conversation.", "本次对话还没有启动过任务。"),
    "never_run": ("{site} has not been run yet.", "{site} 还没有运行过。"),
    # Why a trigger was refused.
    "invalid": ("{subject} is not a web address that can be ingested.", "{subject} 不是可收录的网址。"),
    "unknown": ("{subject} is not a host of any site here.", "{subject} 不属于这里的任何站点。"),
    "left_out": ("The site's filters leave out {subject}", "站点的过滤规则排除了 {subject}"),
    "paused": ("{subject} is paused in its site file.", "{subject} 已在站点文件中暂停。"),
    "broken": (
        "The site file of {subject} has an error, which the dashboard shows.",
        "{subject} 的站点文件有错误，详情见控制台。",
    ),
    "crowded": (
        "Too many runs of {subject} wait. Try again later.",
        "{subject} 排队的任务太多，请稍后再试。",
    ),
    # A run's status.
    "queued": ("{subject} is waiting for its turn.", "{subject} 正在排队。"),
    "running": ("{subject} is running: {counts}.", "{subject} 正在运行：{counts}。"),
    "ok": ("{subject} is done: {counts}.", "{subject} 已完成：{counts}。"),
    "attention": (
        "{subject} is done, and needs attention: {counts}.",
        "{subject} 已完成，但需要处理：{counts}。",
    ),
    "stopped": ("{subject} has stopped: {counts}.", "{subject} 已停止：{counts}。"),
    "interrupted": ("{subject} was interrupted.", "{subject} 已中断。"),
    # A site's verdict.
    "site running": ("{site} is being updated.", "{site} 正在更新。"),
    "site queued": ("{site} waits for its next run.", "{site} 正在等待下一次运行。"),
    "site stopped": ("A run of {site} has stopped early.", "{site} 的任务已中途停止。"),
    "site attention": ("{site} needs attention.", "{site} 需要处理。"),
    "site partial": ("{site} is not all done yet.", "{site} 尚未全部同步。"),
    "site in_sync": ("{site} is in sync.", "{site} 已同步。"),
    "site never_run": ("Nothing of {site} is indexed yet.", "{site} 还没有收录任何内容。"),
    # What became of its pages.
    "nothing": ("no pages", "没有页面"),
    "starting": ("getting ready", "正在准备"),
    "added": ("{n:,} added", "新增 {n:,} 页"),
    "updated": ("{n:,} updated", "更新 {n:,} 页"),
    "unchanged": ("{n:,} unchanged", "未变 {n:,} 页"),
    "removed": ("{n:,} removed", "移除 {n:,} 页"),
    "skipped": ("{n:,} skipped", "跳过 {n:,} 页"),
    "failed": ("{n:,} failed", "失败 {n:,} 页"),
    "held": ("{n:,} held", "暂缓 {n:,} 页"),
    "leaving": ("{n:,} to be removed", "待移除 {n:,} 页"),
    "left": ("{n:,} left", "剩余 {n:,} 页"),
    ",": (", ", "，"),
}
_LONGEST_REASON = 400


@dataclass(frozen=True, slots=True)
class Messages:
    chinese: bool = False

    @classmethod
    def in_language_of(cls, words: str) -> "Messages":
        return cls(bool(re.search(f"[{HAN}]", words)))

    def say(self, phrase: str, **values: object) -> str:
        return _PHRASES[phrase][self.chinese].format(**values)

    def describe(self, run: RunProgress) -> str:
        counts = self.say(",").join(self.say(result, n=n) for result, n in run.counts.items())
        counts = counts or self.say("nothing" if run.ended else "starting")
        subject = next(iter(run.row.request.get("urls", ())), run.report["site"])
        return _with_reason(self.say(run.row.status, subject=subject, counts=counts), run.explanation)

    def verdict(self, site: str, verdict: str, concerns: Sequence[str]) -> str:
        return _with_reason(self.say(f"site {verdict}", site=site), next(iter(concerns), None))

    def outcome(self, run: RunProgress) -> str:
        """Describes the run. If it went well and the site is still not in sync, says that too."""
        site, verdict, concerns = (run.report[key] for key in ("site", "verdict", "concerns"))
        if run.row.status != "ok" or verdict in ("in_sync", "running"):
            return self.describe(run)
        return f"{self.describe(run)} {self.verdict(site, verdict, concerns)}"


def _with_reason(sentence: str, reason: str | None) -> str:
    return f"{sentence} {' '.join(reason.split())[:_LONGEST_REASON]}" if reason else sentence
