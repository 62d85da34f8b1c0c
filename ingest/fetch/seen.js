// Run before a page's own scripts. Gives the page a function that returns its HTML with what the browser
// shows of it: the shadow roots as templates, and an attribute on each element whose style changes its meaning.
(() => {
  const closedRoots = new WeakMap();
  const attachShadow = Element.prototype.attachShadow;
  Element.prototype.attachShadow = function (options) {
    const root = attachShadow.call(this, options);
    closedRoots.set(this, root);
    return root;
  };

  const SKIPPED = new Set(["script", "style", "template", "noscript", "svg", "math", "select", "pre"]);
  const ANIMATED = /elementor-invisible|wow|anim|aos|reveal|waypoint/i;
  // The private-use characters are Font Awesome's.
  const DRAWN = { tick: /^"\s*[✓✔\uf00c\uf058]/, cross: /^"\s*[✗✘✕✖×\uf00d\uf057]/ };

  const hasText = (node) => /\S/.test(node?.textContent ?? "");

  function isHidden(element, style) {
    if (style.display === "none") return true;
    if (style.visibility !== "visible") {
      // What fades in when it is scrolled to is hidden until then.
      return style.opacity !== "0" && !ANIMATED.test(element.getAttribute("class") ?? "");
    }
    if (style.fontSize === "0px") return !element.childElementCount;
    return style.position === "absolute" && element.getBoundingClientRect().right < -4000;
  }

  function boxes(node) {
    const range = document.createRange();
    range.selectNodeContents(node);
    return [...range.getClientRects()].filter((box) => box.width);
  }

  // How two nodes that touch in the markup stand on the screen.
  function edge(left, right, fontSize) {
    if (!/\S$/.test(left?.textContent ?? "") || !/^\S/.test(right?.textContent ?? "")) return "";
    const [a, b] = [boxes(left).at(-1), boxes(right)[0]];
    if (!a || !b) return "";
    if (b.top < a.top + a.height * 0.8 && a.top < b.top + b.height * 0.8) {
      if (/^\d\d$/.test(right.textContent) && b.height < a.height * 0.75) return "raised";
      return Math.max(b.left - a.right, a.left - b.right) > fontSize * 0.15 ? "apart" : "joined";
    }
    // A line may also wrap between two pieces of one run of text.
    const isBox = (node) => node instanceof Element && !getComputedStyle(node).display.startsWith("inline");
    return isBox(left) || isBox(right) ? "apart" : "";
  }

  function look(element) {
    const style = getComputedStyle(element);
    if (isHidden(element, style)) return ["hidden"];
    const seen = [];
    if (style.textDecorationLine.includes("line-through")) seen.push("struck");
    if (element.matches("li, td")) {
      const drawn = getComputedStyle(element, "::before").content;
      seen.push(Object.keys(DRAWN).find((name) => DRAWN[name].test(drawn)));
    }
    if (element.matches("span, a, b, strong, i, em, small, label, font") && hasText(element)) {
      const [size, next] = [parseFloat(style.fontSize), element.nextSibling];
      seen.push(edge(element.previousSibling, element, size));
      if (next instanceof Text && edge(element, next, size) === "apart") seen.push("closed");
    }
    return seen.filter(Boolean);
  }

  function asSeen(attribute) {
    const shadowRoots = [];
    const found = new Map([[document.documentElement, []]]);
    const pending = document.body ? [[document.body, true]] : [];
    while (pending.length) {
      const [parent, isShown] = pending.pop();
      const root = parent.shadowRoot ?? closedRoots.get(parent);
      if (root) shadowRoots.push(root);
      for (const element of [...parent.children, ...(root?.children ?? [])]) {
        if (SKIPPED.has(element.localName)) continue;
        // In a closed panel nothing has a place yet, but its own style may hide a part even when it opens.
        const seen = isShown ? look(element) : getComputedStyle(element).display === "none" ? ["hidden"] : [];
        if (seen.length) found.set(element, seen);
        pending.push([element, isShown && seen[0] !== "hidden"]);
      }
    }
    // Written only now, since each write could have the page laid out again.
    for (const [element, seen] of found) element.setAttribute(attribute, seen.join(" "));
    const page = document.documentElement;
    const opening = page.cloneNode().outerHTML.replace(/<\/html>$/, "");
    const html = `<!DOCTYPE html>${opening}${page.getHTML({ shadowRoots })}</html>`;
    for (const element of found.keys()) element.removeAttribute(attribute);
    return html;
  }

  Object.defineProperty(window, "ingestAsSeen", { value: asSeen });
})();
