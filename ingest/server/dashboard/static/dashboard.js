// Keeps the parts marked data-live current, and runs the chat box. Replies are only ever set as text.

const BUSY_MS = 1000;
const IDLE_MS = 15000;
const PATIENCE_MS = 15000;
const UNREACHABLE = "The server cannot be reached, so this page may be out of date. Trying again…";
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const banner = document.getElementById("connection");

let timer;

// Null if no answer came. If the sign-in has expired, loading the page again leads to the form and back here.
async function request(url, options = {}) {
  try {
    const reply = await fetch(url, { ...options, signal: AbortSignal.timeout(PATIENCE_MS) });
    const text = await reply.text();
    if (reply.status === 401) {
      location.reload();
      await new Promise(() => {});
    }
    return { ok: reply.ok, status: reply.status, text };
  } catch {
    return null;
  }
}

// Why the server refused. A proxy's error page, in place of the server's JSON, says that the server is down.
function refusal(reply) {
  try {
    return JSON.parse(reply.text).detail;
  } catch {
    return null;
  }
}

function refreshLater() {
  clearTimeout(timer);
  timer = setTimeout(refresh, document.querySelector("[data-busy]") ? BUSY_MS : IDLE_MS);
}

async function refresh() {
  if (!document.hidden) {
    const parts = document.querySelectorAll("[data-live]");
    const reply = await request(parts.length ? location.href : "/healthz");
    banner.hidden = Boolean(reply?.ok);
    if (reply?.ok) update(new DOMParser().parseFromString(reply.text, "text/html"));
    else banner.textContent = refusal(reply) ? `This page may be out of date. ${refusal(reply)}` : UNREACHABLE;
  }
  refreshLater();
}

function update(fresh) {
  for (const part of document.querySelectorAll("[data-live]")) {
    const newer = fresh.getElementById(part.id);
    if (!newer || newer.isEqualNode(part)) continue;
    // Accept must not come to cover more between the reading and the click.
    if (Number(newer.dataset.upTo) > Number(part.dataset.upTo)) part.querySelector("[data-outdated]").hidden = false;
    else part.replaceWith(newer);
  }
}

function say(pieces, className = "said", line = document.createElement("p")) {
  const log = document.getElementById("chat-log");
  const node = ([kind, text]) =>
    kind === "text" ? text : Object.assign(document.createElement("code"), { className: kind, textContent: text });
  line.replaceChildren(...(typeof pieces === "string" ? [pieces] : pieces.map(node)));
  line.className = className;
  if (!line.isConnected) log.append(line);
  log.scrollTop = log.scrollHeight;
  return line;
}

async function follow(runId, chinese) {
  const line = say("…");
  for (; ; await sleep(BUSY_MS)) {
    const reply = await request(`/ask/${encodeURIComponent(runId)}?chinese=${chinese}`);
    if (!reply || reply.status === 429 || reply.status >= 500) continue;
    if (!reply.ok) return say(refusal(reply) ?? UNREACHABLE, "said bad", line);
    const run = JSON.parse(reply.text);
    say(run.pieces, `said ${run.tone}`, line);
    if (run.ended) return refresh();
  }
}

async function send(event) {
  event.preventDefault();
  const form = event.target;
  const body = new URLSearchParams(new FormData(form));
  say(body.get("message"), "asked");
  const reply = await request(form.action, { method: "POST", body });
  if (reply?.ok) {
    const answer = JSON.parse(reply.text);
    form.reset();
    for (const pieces of answer.pieces) say(pieces);
    for (const { title, url, text } of answer.excerpts) {
      const source = Object.assign(document.createElement(url ? "a" : "b"), { href: url, textContent: title });
      say(text).prepend(source, document.createElement("br"));
    }
    for (const runId of answer.run_ids) follow(runId, answer.chinese);
  } else {
    say(refusal(reply) ?? "The server did not answer. Send it again.", "said bad");
  }
  refresh();
}

document.getElementById("chat")?.addEventListener("submit", send);
document.addEventListener("visibilitychange", refresh);
refreshLater();
