// The set-up form: naming an empty seat fills it, and a pond is either ours or from a file.

const form = document.querySelector("form[data-move]");
const ownPond = form.elements["own-pond"];

form.addEventListener("input", ({ target }) => {
  const player = target.closest(".line-up > div")?.querySelector("select");
  if (player && target !== player && player.value === "nobody") player.value = "person";
  player?.parentElement.classList.toggle("nobody", player.value === "nobody");
  if (target.name === "pond") ownPond.value = "";
  if (target === ownPond && ownPond.files.length) {
    for (const pond of form.elements.pond) pond.checked = false;
  }
});
