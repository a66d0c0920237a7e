// Words in the reader's language. Pass plain string literals, so that Babel can extract them.

import catalogue from "/catalogue.js";

const language = document.documentElement.lang;
const plurals = new Intl.PluralRules(language);
const numbers = new Intl.NumberFormat(language, { maximumFractionDigits: 1 });

function fill(pattern, values) {
  return pattern.replace(/%%|%\((\w+)\)[sd]/g, (gap, name) => {
    if (!name) return "%";
    return typeof values[name] === "number" ? numbers.format(values[name]) : values[name];
  });
}

export function _(message, values = {}) {
  const found = catalogue[message];
  return fill((Array.isArray(found) ? found[0] : found) || message, values);
}

export function ngettext(singular, plural, num, values = {}) {
  const form = plurals.select(num) === "one" ? 0 : 1;
  const found = catalogue[singular];
  return fill((Array.isArray(found) && found[form]) || [singular, plural][form], {
    num,
    ...values,
  });
}

const KIND_NAMES = {
  pillar: _("Pillar"),
  gold: _("Gold"),
  key: _("Key"),
  chest: _("Chest"),
  clear_gem: _("Clear gem"),
  blue_gem: _("Blue gem"),
  red_gem: _("Red gem"),
  potion: _("Potion"),
  shield: _("Shield"),
  goblin: _("Goblin"),
  troll: _("Troll"),
  dragon: _("Dragon"),
  unknown: _("Unknown cube"),
};

export const kindName = (kind) => KIND_NAMES[kind];
