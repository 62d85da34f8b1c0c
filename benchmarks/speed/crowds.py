"""Whether the cost of a page stays the same among many failures, and that of a site among many sites."""

from contextlib import ExitStack

from benchmarks.generated_site import GeneratedSite
from benchmarks.speed.rig import Rig
from tests.servers.base import Answer

PAGES_PER_SITE = 100


def failing_pages(arguments):
    """A tenth of the site is new, and all of those pages answer with one status. The rest is indexed."""
    sound, new = arguments.site_size * 9 // 10, arguments.site_size // 10
    with GeneratedSite(sound) as site, Rig(site, site.sitemaps(), "#content") as rig:
        rig.run()
        site.pages += new
        rig.settings["start"] = site.sitemaps()
        cpu = {}
        for status in (404, 403, 500):
            site.intercept = lambda call, status=status: _refuse(call, sound, status)
            with rig.on_a_copy():
                usage, report = rig.run(exit_codes=(0, 1))
            assert report["pages"]["skipped" if status == 404 else "failed"] == new, report["pages"]
            cpu[status] = usage.cpu
        site.intercept, site.pages = None, sound
        idle = rig.run()[0].cpu
    print(f"{new:,} bad pages among {sound + new:,}, less the {idle:.1f} CPU s of an unchanged run:")
    for status, seconds in cpu.items():
        each, ratio = (seconds - idle) / new * 1000, (seconds - idle) / (cpu[404] - idle)
        print(f"HTTP {status}: {each:.1f} CPU ms a page, {ratio:.2f}x a 404")


def _refuse(call, first_bad, status):
    kind, _, name = call.path[1:].partition("/")
    return Answer("Not today", status) if kind == "page" and int(name) >= first_bad else None


def many_sites(arguments):
    cpu = {}
    for count in (10, 100):
        with ExitStack() as stack:
            hosts = (f"127.0.1.{number + 1}" for number in range(count))
            sites = [stack.enter_context(GeneratedSite(PAGES_PER_SITE, host)) for host in hosts]
            rig = stack.enter_context(Rig(sites[0], None, "#content"))
            usage, reports = rig.run_side_by_side([site.sitemaps() for site in sites])
        assert [report["pages"]["added"] for report in reports] == [PAGES_PER_SITE] * count
        cpu[count] = usage.cpu
        print(f"{count} sites of {PAGES_PER_SITE} pages: {usage.cpu:.1f} CPU s, {usage.megabytes:.0f} MB")
    print(f"Ten times the sites: {cpu[100] / cpu[10]:.1f}x the CPU")
