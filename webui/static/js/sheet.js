// A dialog that rises from the bottom of the screen, under the thumb.

import { el, focusKey, icon } from "./dom.js";
import { _ } from "./words.js";

/** Safari before 15.4 has no dialogs. There the style sheet alone shows one that is `open`. */
function showImitation(sheet) {
  sheet.setAttribute("role", "dialog");
  sheet.setAttribute("open", "");
  sheet.close = () => {
    sheet.removeAttribute("open");
    sheet.dispatchEvent(new Event("close"));
  };
}

/** Open a `<dialog class="sheet">` that is in the page. */
export function showSheet(sheet) {
  // eslint-disable-next-line no-restricted-properties -- only where there are dialogs
  if ("HTMLDialogElement" in window) sheet.showModal();
  else showImitation(sheet);
}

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
  showSheet(sheet);
  return sheet;
}
