// After Back, a form that was sent needs the key that it had, even if the browser has fetched it
// again, so that sending it corrects the first entry. It says so, and offers a second entry instead.
{
  const inputs = [...document.querySelectorAll("input[type=hidden][name=key]")];
  const element = (name, properties) => Object.assign(document.createElement(name), properties);
  const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

  function offerChoice(input, sentKey) {
    const { form, dataset } = input;
    const box = element("input", { type: "checkbox" });
    const label = element("label");
    const notice = element("div", { className: "notice stack tight sent-before" });
    label.append(box, ` ${dataset.another}`);
    notice.append(element("p", { textContent: dataset.sent }), label);
    box.addEventListener("change", () => (input.value = box.checked ? newKey() : sentKey));
    form.querySelector(".sent-before")?.remove();
    [...form.children].findLast((child) => child.matches("button, :has(button)")).before(notice);
  }

  document.addEventListener("submit", ({ target }) => {
    const index = inputs.findIndex((input) => input.form === target);
    if (index < 0) return;
    const sentKeys = { ...history.state?.sentKeys, [index]: inputs[index].value };
    history.replaceState({ ...history.state, sentKeys }, "");
    sessionStorage.removeItem(`refused ${inputs[index].value}`);
  });

  function restoreKeys() {
    inputs.forEach((input, index) => {
      const sentKey = history.state?.sentKeys?.[index];
      if (!sentKey) return;
      input.value = sentKey;
      if (input.dataset.sent && !sessionStorage.getItem(`refused ${sentKey}`)) offerChoice(input, sentKey);
    });
  }

  for (const { form, value } of inputs) {
    if (form.querySelector(".error, .errorlist")) sessionStorage.setItem(`refused ${value}`, "1");
  }
  if (performance.getEntriesByType("navigation")[0]?.type === "back_forward") restoreKeys();
  addEventListener("pageshow", (event) => event.persisted && restoreKeys());
}
