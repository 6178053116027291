// Makes an element look like a newer copy of itself, changing only what differs. Elements that stay
// keep their focus and typed text, and a click that has begun on one still lands.

// A form's key must outlive a refresh (see form-keys.js), what loads itself is not in the copy,
// and only a script shows the Copy button.
const LEFT_ALONE = "form:has([name=key]), [hx-trigger^=load], .copy-link";

function morph(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  if (old.matches(LEFT_ALONE) && fresh.matches(LEFT_ALONE)) return;
  morphAttributes(old, fresh);
  morphChildren(old, fresh);
}

function morphAttributes(old, fresh) {
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (name === "open" || value === old.getAttribute(name)) continue; // The reader opens <details>.
    if (value === null) old.removeAttribute(name);
    else old.setAttribute(name, value);
  }
}

function morphChildren(old, fresh) {
  const kind = (node) => `${node.nodeName}#${node.getAttribute?.("id") ?? ""}`;
  const spare = [...old.childNodes];
  const wanted = [...fresh.childNodes].map((child) => {
    const index = spare.findIndex((node) => kind(node) === kind(child));
    if (index < 0) return child;
    const [kept] = spare.splice(index, 1);
    morph(kept, child);
    return kept;
  });
  for (const node of spare) node.remove();
  wanted.forEach((node, index) => {
    if (old.childNodes[index] !== node) old.insertBefore(node, old.childNodes[index] ?? null);
  });
}
