// Filling a form from a kept card.

document.addEventListener("change", ({ target }) => {
  const fill = target.matches("[data-kept]") && target.selectedOptions[0].dataset.fill;
  if (!fill) return;
  for (const input of target.closest(".quest")?.querySelectorAll("input") ?? []) input.value = "";
  for (const [name, value] of Object.entries(JSON.parse(fill))) target.form.elements[name].value = value;
});
