// Building elements. Strings always become text, never markup.

const SVG = "http://www.w3.org/2000/svg";

const present = (children) =>
  children
    .flat(Infinity)
    .filter((child) => child !== false && child !== null && child !== undefined);

function furnish(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (value === null || value === undefined) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("aria-")) element.setAttribute(name, value);
    else if (value !== false) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...present(children));
  return element;
}

export function el(tag, attributes, ...children) {
  return furnish(document.createElement(tag), attributes, children);
}

export function svg(tag, attributes, ...children) {
  return furnish(document.createElementNS(SVG, tag), attributes, children);
}

function sprite(family, name) {
  return svg(
    "svg",
    { class: family, "aria-hidden": true },
    svg("use", { href: `#${family}-${name}` }),
  );
}

export const glyph = (kind) => sprite("glyph", kind);
export const icon = (name) => sprite("icon", name);

/** Replace `parent`'s children, and keep the focus on the control with the same `data-key`. */
export function redraw(parent, ...children) {
  const key = parent.contains(document.activeElement) && document.activeElement.dataset.key;
  parent.replaceChildren(...present(children));
  if (key) focusKey(parent, key);
}

export function focusKey(parent, key) {
  parent.querySelector(`[data-key="${CSS.escape(key)}"]`)?.focus({ preventScroll: true });
}
