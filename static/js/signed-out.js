// Back can show a page that the browser kept without asking the site. If its member has signed out
// since, that page is blanked and loaded again. Every page that does come from the site notes who is here.
addEventListener("pageshow", (event) => {
  const { member } = document.body.dataset;
  const wentBack = event.persisted || performance.getEntriesByType("navigation")[0]?.type === "back_forward";
  if (!wentBack) return localStorage.setItem("member", member);
  if (member === (localStorage.getItem("member") ?? member)) return;
  document.body.hidden = true;
  location.reload();
});
