import pytest

from ingest.extract.page import ExtractOptions, extract, extract_page

URL = "https://acme.example/page"
ARTICLE = (
    "<p>The server looks for the file, checks who may read it, and then writes a line to its log.</p>" * 20
)
SCRIPT = '<script src="/app.js"></script>'
PASSWORD = '<form><label>Password <input type="password"></label></form>'


def verdict(title, body):
    return extract_page(f"<title>{title}</title><body><main>{body}</main></body>", URL).verdict


@pytest.mark.parametrize(
    ("kind", "title", "body"),
    [
        ("challenge", "Just a moment...", "<p>Checking your browser before accessing the site.</p>"),
        ("challenge", "acme.example", "<script>window._cf_chl_opt = {}</script>"),
        ("challenge", "", '<iframe src="/_Incapsula_Resource?x=1"></iframe>'),
        (
            "challenge",
            "Access Denied",
            "<p>You don't have permission to access this server. Reference 18.2</p>",
        ),
        ("challenge", "安全验证", "<p>请完成下方验证后继续操作，向右拖动滑块。</p>"),
        ("not_found", "404 | Acme", '<p>Try the <a href="/">home page</a>.</p>'),
        ("not_found", "Acme", "<h1>Oops! Page not found</h1><p>It may have moved.</p>"),
        ("not_found", "Acme", "<p>Sorry, the page you’re looking for can’t be found.</p>"),
        ("not_found", "页面不存在", "<p>抱歉，您访问的页面不存在。</p>"),
        ("not_found", "某某公司", "<p>对不起，该商品不存在或已被删除。</p>"),
        ("maintenance", "Maintenance", "<h1>Maintenance</h1><p>Back soon.</p>"),
        (
            "maintenance",
            "Acme",
            "<p>Briefly unavailable for scheduled maintenance. Check back in a minute.</p>",
        ),
        ("maintenance", "提示", "<p>网站正在升级维护，请稍后访问。</p>"),
        ("login", "Sign in - Acme", PASSWORD),
        ("login", "Dealer prices", "<p>You must be logged in to view this page.</p>"),
        ("login", "资料下载", "<p>请先登录后查看。</p>"),
        (
            "placeholder",
            "Welcome to nginx!",
            "<p>If you see this page, the nginx web server is installed.</p>",
        ),
        ("placeholder", "Acme", "<h1>Coming soon</h1>"),
        ("script_shell", "Acme", f'<div id="root"></div>{SCRIPT}'),
        ("script_shell", "Acme", f"<div>Loading…</div>{SCRIPT}"),
        ("script_shell", "Acme", f"<p>You need to enable JavaScript to run this app.</p>{SCRIPT}"),
        ("empty", "Acme", "<p> </p>"),
        ("empty", "Moved", '<p>Redirecting</p><meta http-equiv="refresh" content="0; url=/new">'),
    ],
)
def test_what_is_not_the_page_is_named(kind, title, body):
    found = verdict(title, body)
    assert found and (found.kind, found.certain) == (kind, True)


@pytest.mark.parametrize(
    ("title", "body"),
    [
        ("How to fix a 404 Page Not Found error", ARTICLE),
        ("Maintenance", "<p>Wipe the screen once a month.</p>"),
        ("Sign in", "<p>Open the app, tap your picture and choose Sign in.</p>"),
        ("Contact", f'<p>Write to us.</p><div class="g-recaptcha"></div>{PASSWORD}{SCRIPT}'),
        ("Pump P1", "<p>It moves 30 litres a minute. Please log in to see the price.</p>"),
        ("水泵", "<p>每分钟三十升。登录后查看价格。</p>"),
        ("Pump P2", "<p>A larger model is coming soon.</p>"),
        ("Model 404", "<p>Our smallest pump.</p>"),
        ("Shop", f'<div id="app"></div>{ARTICLE}{SCRIPT}'),
    ],
)
def test_a_real_page_has_no_verdict(title, body):
    assert verdict(title, body) is None


@pytest.mark.parametrize(
    ("title", "body"),
    [
        ("404 Not Found", ARTICLE),
        ("Why is my link broken?", "<p>If the page does not exist, ask its owner.</p>"),
        ("Error 404", "<p>This code means that the filter is blocked. Rinse it.</p>"),
        ("Release notes", "<p>Search is twice as fast, and the old editor will be back soon.</p>"),
        ("Old valve", "<p>This product does not exist in brass. Choose nylon or steel.</p>"),
        (
            "Deleting an account",
            "<p>Enter your password to confirm that you are not a robot, then tap Delete.</p>",
        ),
    ],
)
def test_a_page_that_could_be_either_is_not_refused(title, body):
    found = verdict(title, body)
    assert found is None or not found.certain


def test_a_notice_in_plain_text_is_one_too():
    assert extract(b"Not Found\n", "text/plain", URL, ExtractOptions()).verdict.kind == "not_found"
