// A dialog that rises from the bottom of the screen, under the thumb.

import { el, focusKey, icon } from "./dom.js";
import { _ } from "./words.js";

/** Show `children` under `title`. The dialog that is returned removes itself on `close()`. */
export function openSheet(title, ...children) {
  const opener = document.activeElement;
  const close = el(
    "button",
    {
      type: "button",
      class: "icon-only quiet",
      "aria-label": _("Close"),
      onclick: () => sheet.close(),
    },
    icon("close"),
  );
  const sheet = el(
    "dialog",
    {
      class: "sheet",
      "aria-label": title,
      onclose() {
        sheet.remove();
        // The browser gives the focus back to the opener, unless that has been redrawn since.
        if (!opener.isConnected && opener.dataset.key) focusKey(document, opener.dataset.key);
      },
      onclick: (event) => event.target === sheet && sheet.close(),
    },
    el(
      "div",
      { class: "stack" },
      el("div", { class: "row spread" }, el("h2", {}, title), close),
      children,
    ),
  );
  document.body.append(sheet);
  sheet.showModal();
  return sheet;
}
