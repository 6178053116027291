// The account menu is a plain <details>; this only closes it as people expect.
const closeMenu = () => document.querySelector(".menu[open]")?.removeAttribute("open");
document.addEventListener("click", (event) => event.target.closest(".menu") || closeMenu());
document.addEventListener("keydown", (event) => event.key === "Escape" && closeMenu());
