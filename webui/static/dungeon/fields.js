// The plus and minus buttons of the game's forms, and filling a form from a kept card.

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-step]");
  if (!button) return;
  const input = button.parentElement.querySelector("input");
  const stepped = Number(input.value) + Number(button.dataset.step);
  input.value = Math.min(Math.max(stepped, input.min), input.max);
  input.dispatchEvent(new Event("change", { bubbles: true }));
});

document.addEventListener("change", ({ target }) => {
  const fill = target.matches("[data-kept]") && target.selectedOptions[0].dataset.fill;
  if (!fill) return;
  for (const input of target.closest(".quest")?.querySelectorAll("input") ?? []) input.value = "";
  for (const [name, value] of Object.entries(JSON.parse(fill))) target.form.elements[name].value = value;
});
