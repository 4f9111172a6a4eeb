// What the tables give, on the page: the answer, its working, and the verdict on a throw.

const AND = new Intl.ListFormat("en");

// biome-ignore lint/correctness/noUnusedVariables: calculator.js uses it.
class Results {
  /**
   * @param {HTMLFormElement} form
   * @param {Fight} fight
   */
  constructor(form, fight) {
    this.form = form;
    this.data = fight.data;
    this.fight = fight;
    this.tables = tablesOf(fight.data);
  }

  /** @param {string} [path] a stage's, or else the answer's */
  lookup(path, values = { ...this.fight.values(), [DIE]: this.fight.die }) {
    return new Lookup(this.tables, values, path);
  }

  /**
   * @param {Element} place
   * @param {Omit<Entry, "result">} entry
   */
  fill(place, { value, detail, rule = "" }) {
    setText(partOf(place, "strong"), value);
    setText(partOf(place, "small"), detail);
    const link = place.querySelector("a") ?? place;
    const address = this.data.rules[rule]?.address;
    if (address) link.setAttribute("href", address);
    else link.removeAttribute("href");
  }

  /**
   * @param {Lookup} answer
   * @param {Omit<Entry, "result">} [instead] why there is no answer, if there is none
   */
  showAnswer({ entry }, instead) {
    const { form, fight } = this;
    const place = partOf(form, ".answer");
    place.classList.toggle("waiting", Boolean(instead));
    place.classList.toggle("long", ((instead ?? entry)?.value?.length ?? 0) > 20);
    // A tab on another page sets the edition too, and its control is a screen down.
    const field = this.data.fields.find(({ name }) => name === EDITION);
    const edition = fight.values()[EDITION];
    const note = field && edition !== field.default ? `, in the ${edition} edition` : "";
    this.fill(place, instead ?? { ...entry, detail: entry?.detail?.replace(/$/m, note) });
    setText(partOf(place, ".sentence"), this.sentence(instead ? undefined : entry));
    for (const button of partsOf(form, ".compared button")) {
      const other = this.lookup(undefined, { ...fight.values(button.value), [DIE]: "" });
      setText(partOf(button, "small"), other.entry?.brief ?? "–");
      button.setAttribute("aria-pressed", String(fight.compared === button.value));
    }
  }

  /** @param {Entry} [odds] Without them, it stops at its first comma. */
  sentence(odds) {
    const { fight, data } = this;
    const whole = data.sentences[fight.compared];
    const own = (odds ? whole : whole.split(",")[0]).replace(/{(.*?)}/g, (_, name) =>
      data.sides.includes(name) ? fight.on(name).name : (this.lookup(name).result ?? "?"),
    );
    if (own) return own.replace(/^(You \w+)s\b/, "$1");
    const names = data.sides.map((side) => fight.on(side).name).join(" against ");
    const numbers = odds?.brief ? this.total(this.lookup("(dice)").entry?.value ?? "", odds) : "";
    return [names, numbers].filter(Boolean).join(", ");
  }

  /**
   * "2d6 + 3 against 9", or once they are thrown, "7 + 3 = 10 against 9".
   * @param {string | number} dice
   * @param {Entry} odds
   */
  total(dice, { against }) {
    const bonus = Number(this.lookup("(bonus)").result);
    if (Number.isNaN(bonus)) return String(dice);
    let words = bonus ? `${dice} ${bonus < 0 ? "-" : "+"} ${Math.abs(bonus)}` : String(dice);
    if (bonus && typeof dice === "number") words += ` = ${dice + bonus}`;
    return typeof against === "number" ? `${words} against ${against}` : words;
  }

  /**
   * @param {Entry | undefined} odds
   * @param {boolean} dieRefused
   */
  showThrow(odds, dieRefused) {
    const { form, fight } = this;
    const place = partOf(form, ".verdict");
    const { value: name, throws = [] } = (odds && this.lookup("(dice)").entry) ?? {};
    const verdict = fight.die ? this.lookup("(verdict)").entry : undefined;
    if (odds && verdict?.value) {
      this.fill(place, { ...verdict, detail: `Total ${this.total(Number(fight.die), odds)}` });
    } else this.fill(place, { detail: `Type a whole number from ${throws[0]} to ${throws.at(-1)}` });
    place.hidden = !verdict && !dieRefused;
    place.dataset.success = String(verdict?.success ?? "");
    partOf(form, ".throw").hidden = !throws.length;
    // One tap says that the next throw is for another roll, if anything would ride along.
    const isSpent = fight.die && this.data.sides.length && fight.hasCircumstances;
    const button = partOf(form, ".throw button");
    button.dataset.do = isSpent ? "next" : "roll";
    setText(button, isSpent ? "Next roll" : `Roll ${name}`);
  }

  /**
   * A stage has a row if the answer went by it, or if it is there only to be shown.
   * @param {Lookup} answer
   * @param {boolean} isRefused
   * @returns {Lookup[]} those of the rows
   */
  showRows(answer, isRefused) {
    return this.data.stages.flatMap(({ path, rule, last, called }) => {
      const row = partOf(this.form, `[data-row="${CSS.escape(path)}"]`);
      if (!row) return [];
      const followsThrow = Boolean(row.closest(".throw"));
      const isWanted = followsThrow ? this.fight.die : last || answer.read.has(path);
      const lookup = this.lookup(path);
      const isUnknown = (called || last) && lookup.missing.length;
      const entry = isUnknown ? { result: 0, value: "?" } : lookup.entry;
      row.hidden = !isWanted || entry?.value === undefined || entry.result < 0;
      row.style.visibility = isRefused ? "hidden" : "";
      const decidedBy = entry?.rule || rule;
      const status = followsThrow && this.data.rules[decidedBy]?.status;
      const detail = status ? `${entry?.detail} (${status})` : entry?.detail;
      this.fill(row, { value: entry?.value, detail, rule: decidedBy });
      return isWanted ? [lookup] : [];
    });
  }

  /**
   * @param {Lookup} answer one that lacks some numbers
   * @param {Field[]} wanted the empty fields on the main screen
   */
  asking({ missing }, wanted) {
    const deeper = missing.filter((field) => !wanted.includes(field));
    const labels = new Set(deeper.map((field) => field.label));
    return {
      value: `Needs ${AND.format(wanted.map((field) => field.label))}`,
      detail: labels.size ? `Or give ${AND.format(labels)}, under Edit` : "",
    };
  }
}
