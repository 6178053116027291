// Sends one-click writes without leaving the page. A button inside an element with `data-in-place`
// and an id posts in the background, and that region takes its new state from the answer.
// Writes go one at a time, in the order of the clicks. Each ends in the stored state or a notice.
{
  const TIMEOUT_MS = 20_000;
  const MESSAGE_MS = 8000;
  const toast = document.getElementById("toast");
  const pending = [];
  let queue = Promise.resolve();

  const here = () => location.pathname + location.search;
  const hasFailed = () => Boolean(toast.querySelector(".error"));

  function showError(text) {
    const notice = document.createElement("p");
    toast.replaceChildren(Object.assign(notice, { className: "notice error", textContent: text }));
  }

  // Errors stay until they are dismissed.
  function showMessages(notices) {
    toast.replaceChildren(...notices);
    setTimeout(() => notices.forEach((notice) => notice.matches(".error") || notice.remove()), MESSAGE_MS);
  }

  const parse = (html) => new DOMParser().parseFromString(html, "text/html");
  // A proxy's error page has no explanation of ours.
  const explanation = (page) => page.querySelector("#main [role=alert]")?.textContent;

  async function load(url, options) {
    const response = await fetch(url, { ...options, signal: AbortSignal.timeout(TIMEOUT_MS) });
    return { response, page: parse(await response.text()) };
  }

  function update(regionId, page) {
    const notices = page.getElementById("messages");
    notices?.remove();
    if (notices && !hasFailed()) showMessages([...notices.children]);
    const id = page.getElementById(regionId) && document.getElementById(regionId) ? regionId : "main";
    const region = document.getElementById(id);
    const focused = document.activeElement;
    const focusedId = focused.id;
    const hadFocus = region.contains(focused);
    morph(region, page.getElementById(id));
    htmx.process(region);
    if (!hadFocus) return;
    const target = document.getElementById(focusedId) ?? (focused.isConnected ? focused : region);
    if (target === region) region.tabIndex = -1;
    target.focus({ preventScroll: true });
  }

  async function refresh(regionId) {
    const { response, page } = await load(here());
    if (response.ok && !response.redirected) update(regionId, page);
  }

  async function send({ url, body, regionId }) {
    const headers = { "X-Region": regionId };
    const { response, page } = await load(url, { method: "POST", body, headers, keepalive: true });
    if (!response.ok) {
      showError(explanation(page) ?? toast.dataset.unsaved);
      // The page may have been out of date, or the write stored before its answer was lost.
      return refresh(regionId).catch(() => {});
    }
    if (response.redirected) {
      if (new URL(response.url).pathname !== location.pathname) return location.assign(response.url);
      history.replaceState(history.state, "", response.url);
    }
    update(regionId, page);
  }

  function enqueue(form, button, regionId) {
    const url = button.getAttribute("formaction") ?? form.getAttribute("action") ?? here();
    const body = new URLSearchParams(new FormData(form, button));
    body.set("next", here());
    const write = { url, body, regionId, button };
    const last = pending.at(-1);
    if (last?.url === url && `${last.body}` === `${body}`) return; // A double click is one click.
    if (!last) toast.replaceChildren();
    pending.push(write);
    button.setAttribute("aria-busy", "true");
    queue = queue
      .then(() => send(write))
      .catch(() => showError(toast.dataset.unsaved))
      .finally(() => {
        pending.shift().button.removeAttribute("aria-busy");
        for (const waiting of pending) waiting.button.setAttribute("aria-busy", "true");
      });
  }

  // Leaving would drop the writes that wait, or hide that one failed.
  function leaveWhenSaved(event, leave) {
    if (!pending.length) return;
    event.preventDefault();
    queue.then(() => hasFailed() || leave());
  }

  document.addEventListener("submit", (event) => {
    if (event.defaultPrevented) return;
    const { target: form, submitter: button } = event;
    const region = form.method === "post" && button?.closest("[data-in-place]");
    if (!region || button.closest("[data-leaves-page]")) {
      return leaveWhenSaved(event, () => form.requestSubmit(button));
    }
    event.preventDefault();
    enqueue(form, button, region.id);
  });

  document.addEventListener("click", (event) => {
    if (toast.contains(event.target)) toast.replaceChildren();
    const link = event.target.closest("a[href]");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    const { href } = link;
    leaveWhenSaved(event, () => location.assign(href));
  });

  document.addEventListener("keydown", (event) => event.key === "Escape" && toast.replaceChildren());
  addEventListener("beforeunload", (event) => pending.length > 1 && event.preventDefault());

  // After Back, the browser may show the copy that it kept, from before the latest changes.
  addEventListener("pageshow", (event) => {
    const [arrival] = performance.getEntriesByType("navigation");
    const wasKept = event.persisted || (arrival?.type === "back_forward" && !arrival.transferSize);
    if (!wasKept || !document.querySelector("[data-in-place]")) return;
    toast.replaceChildren();
    queue = queue.then(() => refresh("main")).catch(() => {});
  });

  // htmx does the reads: search as you type, and progress. Their failures show in the same place.
  document.addEventListener("htmx:afterRequest", ({ detail }) => {
    if (detail.successful && toast.textContent === toast.dataset.unloaded) toast.replaceChildren();
  });
  document.addEventListener("htmx:sendError", () => showError(toast.dataset.unloaded));
  document.addEventListener("htmx:responseError", ({ detail }) => {
    showError(explanation(parse(detail.xhr.responseText)) ?? toast.dataset.unloaded);
  });
}
