"""The `/crawl` API of a Crawl4AI 0.9 server, with its habit of hiding why a page failed."""

from tests.servers.base import Answer, LoopbackServer

TOKEN = "crawl4ai-test-token"
_SETTINGS = {
    "browser_config": ("BrowserConfig", {"user_agent", "headless", "text_mode"}),
    "crawler_config": (
        "CrawlerRunConfig",
        {
            "page_timeout",
            "wait_until",
            "wait_for",
            "scan_full_page",
            "max_scroll_steps",
            "delay_before_return_html",
        },
    ),
}


class Crawl4aiServer(LoopbackServer):
    """Requests nothing: a test says in `show` what a URL renders as."""

    def __init__(self):
        self.results = {}
        super().__init__()

    def show(self, url, html, **fields):
        self.results[url] = {
            "url": url,
            "html": html,
            "success": True,
            "status_code": 200,
            "redirected_url": url,
            "redirected_status_code": fields.get("status_code", 200),
            "error_message": "",
            "response_headers": {"content-type": "text/html"},
            "markdown": {"raw_markdown": ""},
        } | fields

    def respond(self, call):
        if call.headers.get("Authorization") != f"Bearer {TOKEN}":
            return Answer({"detail": "Authentication required"}, 401)
        if (call.method, call.path) != ("POST", "/crawl"):
            return Answer({"detail": "Not Found"}, 404)
        request = call.json()
        if not 1 <= len(request.get("urls", [])) <= 100 or set(request) - {"urls", *_SETTINGS}:
            return Answer({"detail": "Invalid request"}, 422)
        for key, (kind, allowed) in _SETTINGS.items():
            config = request.get(key, {})
            params = config["params"] if config.get("type") == kind else config
            if refused := set(params) - allowed:
                return Answer({"detail": f"Not permitted: {sorted(refused)}"}, 400)
        results = [self.results.get(url, {"url": url, "success": False}) for url in request["urls"]]
        if not any(result["success"] for result in results):
            return Answer({"error": "Internal server error", "correlation_id": "c0ffee"}, 500)
        return Answer({"success": True, "results": results, "server_processing_time_s": 0.1})
