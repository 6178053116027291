// A double tap on a form's button sends it once. The pause is short because the page can stay, as
// it does after a download, and its form must then work again.
{
  const PAUSE_MS = 2000;
  let last = null;

  document.addEventListener("submit", (event) => {
    if (event.defaultPrevented || event.target.method !== "post") return;
    const { submitter: button, timeStamp: at } = event;
    const fields = `${new URLSearchParams(new FormData(event.target))}`;
    if (last?.button === button && last.fields === fields && at - last.at < PAUSE_MS) event.preventDefault();
    else last = { button, fields, at };
  });
  addEventListener("pageshow", () => (last = null));
}
