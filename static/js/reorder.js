// Drag a film onto another to take its place, or onto Previous or Next to change its page.
// The arrow buttons do the same without this script.
let dragged = null;

const dropTarget = (event) => dragged && event.target.closest?.(".list-item, #items .pager a");
const clearHint = () => document.querySelector(".drop-here")?.classList.remove("drop-here");

function numberAt(target) {
  const items = document.querySelectorAll(".list-item");
  if (target.rel === "prev") return Number(items[0].dataset.number) - 1;
  if (target.rel === "next") return Number(items[items.length - 1].dataset.number) + 1;
  return Number(target.dataset.number);
}

document.addEventListener("dragstart", (event) => {
  dragged = event.target.closest?.(".list-item");
  if (!dragged) return;
  event.dataTransfer.setData("text/plain", dragged.querySelector(".title").textContent);
  event.dataTransfer.setDragImage(dragged, 24, 24);
});

document.addEventListener("dragover", (event) => {
  const target = dropTarget(event);
  clearHint();
  if (!target) return;
  event.preventDefault();
  target.classList.add("drop-here");
});

document.addEventListener("drop", (event) => {
  const target = dropTarget(event);
  if (!target) return;
  event.preventDefault();
  const button = dragged.querySelector("[name=number]");
  const placeAbove = button.value;
  button.value = numberAt(target);
  button.click();
  button.value = placeAbove;
});

document.addEventListener("dragend", () => {
  dragged = null;
  clearHint();
});
