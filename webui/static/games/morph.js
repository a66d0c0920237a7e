// Bringing a part of the page up to date without disturbing the player.

import { Idiomorph } from "../vendor/idiomorph/idiomorph.esm.js";

const FIELDS = "input[name], select[name], textarea[name]";

const isTicked = (field) => field.type === "checkbox" || field.type === "radio";
const entry = (field) => (isTicked(field) ? field.checked : field.value);
const actionOf = (field) => field.form?.getAttribute("action");
const fieldsOf = (root) => [...root.querySelectorAll(FIELDS)].filter((field) => !field.parentElement.closest("[data-keep]"));

function asDrawn(field) {
  if (field.options) return ([...field.options].find((option) => option.defaultSelected) ?? field.options[0])?.value ?? "";
  return isTicked(field) ? field.defaultChecked : field.defaultValue;
}

/** Idiomorph tells elements apart by id, so that no field may be taken for its neighbour. */
function identify(fields) {
  const taken = new Set();
  for (const field of fields) {
    let id = [actionOf(field), field.name, isTicked(field) ? field.value : ""].join("|");
    while (taken.has(id)) id += "+";
    taken.add(id);
    field.id ||= id;
  }
}

/** The values to put back: what the player entered, and the revision that they entered it at. */
function entries(shown, fresh, renewed) {
  const twins = new Map(fieldsOf(fresh).map((field) => [field.id, field]));
  const staying = fieldsOf(shown).filter((field) => twins.has(field.id) && actionOf(twins.get(field.id)) === actionOf(field));
  const entered = staying.filter((field) => {
    const twin = twins.get(field.id);
    // Setting a hidden field changes its default too. One that is drawn empty is a script's.
    const touched = field.type === "hidden" ? !twin.hasAttribute("value") : entry(field) !== asDrawn(field);
    return touched && field.type !== "file" && entry(field) !== entry(twin);
  });
  const inUse = (form) => form?.querySelector("dialog[open]") || entered.some((field) => field.form === form && field.type !== "hidden");
  const afters = staying.filter(({ name, form }) => name === "after" && form !== renewed && inUse(form));
  return new Map([...entered, ...afters].map((field) => [field, entry(field)]));
}

function beforeNodeMorphed(node, fresh) {
  const key = node.dataset?.keep;
  if (key === undefined || key !== fresh.dataset.keep) return true;
  for (const { name, value } of fresh.attributes) node.setAttribute(name, value);
  return false;
}

/** What is open or shut is for the player to say. */
const beforeAttributeUpdated = (name) => name !== "open";

function replaceOutdated(shown, fresh) {
  for (const part of fresh.querySelectorAll("[id][data-keep]")) {
    const old = shown.querySelector(`#${CSS.escape(part.id)}`);
    if (old && old.dataset.keep !== part.dataset.keep) old.remove();
  }
}

/**
 * Make `shown` like `fresh`, but keep what the player has entered or opened.
 *
 * A form that is in use also keeps its `after`, so it is sent against the state that it was drawn
 * from, unless it is the one to be `renewed`. An element with an id and `data-keep` belongs to a
 * script: its children are left alone while that value is the same, and it is replaced when not.
 */
export function morph(shown, fresh, renewed = null) {
  const focused = shown.contains(document.activeElement) && document.activeElement;
  replaceOutdated(shown, fresh);
  for (const root of [shown, fresh]) identify(fieldsOf(root));
  const kept = entries(shown, fresh, renewed);
  Idiomorph.morph(shown, fresh, {
    ignoreActiveValue: kept.has(focused) && !focused.options,
    callbacks: { beforeNodeMorphed, beforeAttributeUpdated },
  });
  for (const [field, value] of kept) {
    if (entry(field) !== value) field[isTicked(field) ? "checked" : "value"] = value;
  }
  if (focused && !focused.isConnected) {
    const heir = document.getElementById(focused.id) ?? shown.querySelector("h1");
    heir?.focus({ preventScroll: true });
  }
}
