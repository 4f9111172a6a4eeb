// What the tables give, on the page: the odds, the verdict on a throw, and the working.

/**
 * @param {Element} place
 * @param {string} value
 * @param {string} detail
 */
function setText(place, value = "", detail = "") {
  for (const [tag, text] of Object.entries({ strong: value, small: detail })) {
    const part = place.querySelector(tag);
    const typeset = String(text).replace(/(^| )-/g, "$1−");
    // A screen reader says again whatever is written again.
    if (part && part.textContent !== typeset) part.textContent = typeset;
  }
}

// biome-ignore lint/correctness/noUnusedVariables: calculator.js uses it.
class Results {
  /**
   * @param {HTMLFormElement} form
   * @param {CalculatorData} data
   * @param {Fight} fight
   */
  constructor(form, data, fight) {
    this.form = form;
    this.data = data;
    this.fight = fight;
    this.tables = new Tables(data);
  }

  /** @returns {[count: number, sides: number]} */
  get dice() {
    return this.tables.odds(this.fight.values())?.dice ?? [0, 0];
  }

  /**
   * @param {Control | undefined} refused while there is one, nothing is answered
   * @param {boolean} dieRefused
   * @returns {Set<string>} the path of each field and stage that decided anything
   */
  show(refused, dieRefused) {
    const values = { ...this.fight.values(), [DIE]: this.fight.die };
    /** @type {Set<string>} */
    const read = new Set();
    const odds = this.tables.odds(values, read);
    this.showOdds(odds, refused);
    this.showVerdict(refused ? {} : values, odds, dieRefused);
    this.showRows(refused ? {} : values, read);
    return read;
  }

  /**
   * @param {Element} link
   * @param {string} rule
   */
  aim(link, rule = "") {
    const address = this.data.rules[rule]?.address;
    if (address) link.setAttribute("href", address);
    else link.removeAttribute("href");
  }

  /**
   * @param {Odds | undefined} odds
   * @param {Control | undefined} refused
   */
  showOdds(odds, refused) {
    const { form, fight } = this;
    const answer = partOf(form, ".answer");
    answer.classList.toggle("refused", Boolean(refused));
    if (refused) setText(answer, refused.field.label, refused.advice);
    else setText(answer, odds?.value, [odds?.detail, ...(odds?.spread ?? [])].join("\n"));
    const { compare } = this.data;
    for (const button of partsOf(form, ".compared button")) {
      const other = this.tables.odds(fight.values({ [compare]: button.value }));
      setText(button, "", refused ? "–" : other?.brief);
      button.setAttribute("aria-pressed", String(fight.values()[compare] === button.value));
    }
    partOf(form, "[data-do=roll]").textContent = `Roll ${this.dice.join("d")}`;
    for (const button of partsOf(form, "[data-do=roll], [data-do=share]")) {
      button.disabled = Boolean(refused);
    }
  }

  /**
   * @param {Values} values
   * @param {Odds | undefined} odds
   * @param {boolean} dieRefused
   */
  showVerdict(values, odds, dieRefused) {
    const place = partOf(this.form, ".verdict");
    /** @type {Verdict | undefined} */
    const verdict = values[DIE] ? this.tables.entry("(verdict)", values) : undefined;
    if (verdict?.value === undefined) {
      const [count, sides] = this.dice;
      setText(place, "", `Type a whole number from ${count} to ${count * sides}`);
    } else {
      const total = this.tables.entry("(total)", values)?.value;
      const against = typeof odds?.against === "number" ? ` against ${odds.against}` : "";
      setText(place, verdict.value, `Total ${total}${against}`);
    }
    place.hidden = !verdict && !dieRefused;
    place.dataset.success = String(verdict?.success ?? "");
    this.aim(place, verdict?.rule);
  }

  /**
   * A stage has a row if the odds went by it, or if it is there only to be shown.
   * @param {Values} values
   * @param {Set<string>} read what the odds went by. It gains what the rows go by.
   */
  showRows(values, read) {
    const used = new Set(read);
    for (const { path, rule, last } of this.data.stages) {
      const row = partOf(this.form, `[data-row="${CSS.escape(path)}"]`);
      if (!row) continue;
      const followsThrow = Boolean(row.closest(".thrown"));
      const wanted = followsThrow ? Boolean(values[DIE]) : last || used.has(path);
      const entry = wanted ? this.tables.entry(path, values, read) : undefined;
      const decidedBy = entry?.rule || rule;
      const status = followsThrow && this.data.rules[decidedBy]?.status;
      row.hidden = entry?.value === undefined;
      setText(row, entry?.value, status ? `${entry?.detail ?? ""} (${status})` : entry?.detail);
      this.aim(row, decidedBy);
    }
  }
}
