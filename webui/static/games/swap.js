// Bringing a part of the page up to date without disturbing the player.

/**
 * Give `shown` the content of `fresh`. An element with an id and `data-keep` is left alone, with
 * all that was typed in it, for as long as that value stays the same. Its ancestors need ids.
 */
export function swap(shown, fresh) {
  const focused = shown.contains(document.activeElement) && document.activeElement;
  const opened = [...shown.querySelectorAll("details[id][open]")].map(({ id }) => id);
  update(shown, fresh);
  for (const id of opened) document.getElementById(id)?.setAttribute("open", "");
  if (focused && !focused.isConnected) {
    const heir = document.getElementById(focused.id) ?? shown.querySelector("h1");
    heir?.focus({ preventScroll: true });
  }
}

function update(shown, fresh) {
  for (const { name, value } of fresh.attributes) shown.setAttribute(name, value);
  if (fresh.dataset.keep) return;
  const children = [...fresh.childNodes].map((node) => {
    const twin = node.id && [...shown.children].find(({ id }) => id === node.id);
    const holdsKept = twin && node.matches("[data-keep], :has([data-keep])");
    if (!holdsKept || twin.dataset.keep !== node.dataset.keep) return node;
    update(twin, node);
    return twin;
  });
  for (const node of [...shown.childNodes]) if (!children.includes(node)) node.remove();
  children.forEach((node, place) => {
    if (shown.childNodes[place] !== node) shown.insertBefore(node, shown.childNodes[place] ?? null);
  });
}
