// Keeps the parts marked data-live current, and runs the chat box. Replies are only ever set as text.

const BUSY_MS = 1000;
const IDLE_MS = 15000;
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

let timer;

function refreshLater() {
  clearTimeout(timer);
  timer = setTimeout(refresh, document.querySelector("[data-busy]") ? BUSY_MS : IDLE_MS);
}

async function refresh() {
  try {
    if (document.hidden) return;
    const reply = await fetch(location.href, { headers: { Accept: "text/html" } });
    if (reply.redirected) return location.reload(); // the session has ended
    const fresh = new DOMParser().parseFromString(await reply.text(), "text/html");
    for (const part of document.querySelectorAll("[data-live]")) {
      const update = fresh.getElementById(part.id);
      if (update && !update.isEqualNode(part)) part.replaceWith(update);
    }
  } catch {
    // The server may be restarting.
  } finally {
    refreshLater();
  }
}

function say(text, kind = "said") {
  const log = document.getElementById("chat-log");
  const line = Object.assign(document.createElement("p"), { className: kind, textContent: text });
  log.append(line);
  log.scrollTop = log.scrollHeight;
  return line;
}

async function follow(runId, chinese) {
  const line = say("…");
  for (; ; await sleep(BUSY_MS)) {
    const reply = await fetch(`/ask/${encodeURIComponent(runId)}?chinese=${chinese}`).catch(() => null);
    if (!reply || reply.status === 429 || reply.status >= 500) continue;
    const run = await reply.json();
    line.textContent = run.line ?? run.detail;
    line.className = `said ${run.status ?? "stopped"}`;
    line.parentNode.scrollTop = line.parentNode.scrollHeight;
    if (run.ended || !reply.ok) return refresh();
  }
}

async function send(event) {
  event.preventDefault();
  const form = event.target;
  const body = new URLSearchParams(new FormData(form));
  say(body.get("message"), "asked");
  try {
    const answer = await (await fetch(form.action, { method: "POST", body })).json();
    if (!answer.lines) return say(answer.detail, "said stopped");
    form.reset();
    say(answer.lines.join("\n"));
    for (const runId of answer.run_ids) follow(runId, answer.chinese);
    refresh();
  } catch {
    say("The server did not answer. Send it again.", "said stopped");
  }
}

document.getElementById("chat")?.addEventListener("submit", send);
if (document.querySelector("[data-live]")) {
  document.addEventListener("visibilitychange", refresh);
  refreshLater();
}
