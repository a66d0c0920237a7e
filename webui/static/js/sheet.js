// A dialog that rises from the bottom of the screen, under the thumb.

import { el, icon } from "./dom.js";
import { _ } from "./words.js";

/** Show `children` under `title`. The dialog that is returned removes itself on `close()`. */
export function openSheet(title, ...children) {
  const close = el(
    "button",
    { type: "button", class: "icon-only quiet", "aria-label": _("Close"), onclick: () => sheet.close() },
    icon("close"),
  );
  const sheet = el(
    "dialog",
    {
      class: "sheet",
      "aria-label": title,
      onclose: () => sheet.remove(),
      onclick: (event) => event.target === sheet && sheet.close(),
    },
    el("div", { class: "stack" }, el("div", { class: "row spread" }, el("h2", {}, title), close), children),
  );
  document.body.append(sheet);
  sheet.showModal();
  return sheet;
}
