// Conveniences for the pages about people, which all work without them.
const timeZone = document.querySelector("input[name=time_zone]");
if (timeZone) timeZone.value = Intl.DateTimeFormat().resolvedOptions().timeZone;

for (const { children: [link, button] } of document.querySelectorAll(".copy-link")) {
  link.addEventListener("focus", () => link.select());
  button.hidden = !navigator.clipboard;
  button.addEventListener("click", async () => {
    await navigator.clipboard.writeText(link.value);
    button.textContent = document.getElementById("toast").dataset.copied;
  });
}

document.addEventListener("allauth.error", () => {
  document.getElementById("passkey-failed").hidden = false;
});

const picture = document.querySelector(".network .scrolls");
if (picture) picture.scrollLeft = (picture.scrollWidth - picture.clientWidth) / 2;
